/** Those of 0 up to `count` that pass a test. Filtering a typed array's keys takes several times as long. */
export function indicesWhere(count: number, test: (i: number) => unknown): Int32Array {
  const all = new Int32Array(count);
  let found = 0;
  for (let i = 0; i < count; i++) if (test(i)) all[found++] = i;
  return all.subarray(0, found);
}
