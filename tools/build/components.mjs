const SWEEPS = 10;

/** @type {(a: Float64Array, b: Float64Array) => number} */
function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/**
 * The eigenvectors of a positive definite matrix, largest eigenvalue first, by one-sided Jacobi:
 * pairs of rows are rotated until all are orthogonal, and each is then an eigenvector times its value.
 * @param {Float64Array[]} rows
 */
function eigenvectors(rows) {
  for (let sweep = 0; sweep < SWEEPS; sweep++)
    for (const [i, a] of rows.entries())
      for (const b of rows.slice(i + 1)) {
        const angle = Math.atan2(2 * dot(a, b), dot(a, a) - dot(b, b)) / 2;
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        for (let k = 0; k < a.length; k++) {
          const first = a[k];
          a[k] = cos * first + sin * b[k];
          b[k] = cos * b[k] - sin * first;
        }
      }
  return rows
    .map((row) => ({ row, length: Math.hypot(...row) }))
    .sort((a, b) => b.length - a.length)
    .map(({ row, length }) => row.map((value) => value / length));
}

/**
 * Each row, less the mean of all, along the directions in which the rows vary most.
 * @param {ArrayLike<number>[]} rows
 * @param {number} count
 * @returns {Float64Array[]}
 */
export function principalComponents(rows, count) {
  const columns = Array.from(rows[0], (_, k) => {
    const column = Float64Array.from(rows, (row) => row[k]);
    const mean = column.reduce((sum, value) => sum + value) / rows.length;
    return column.map((value) => value - mean);
  });
  const scatter = columns.map(() => new Float64Array(columns.length));
  for (const [i, column] of columns.entries())
    for (let j = 0; j <= i; j++) scatter[i][j] = scatter[j][i] = dot(column, columns[j]);
  const axes = eigenvectors(scatter).slice(0, count);
  return rows.map((_, row) => {
    const centred = Float64Array.from(columns, (column) => column[row]);
    return Float64Array.from(axes, (axis) => dot(axis, centred));
  });
}
