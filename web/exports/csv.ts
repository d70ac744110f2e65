/** Null, for what is not known, is an empty cell. */
export type Cell = string | number | null;

function field(cell: Cell): string {
  if (cell === null) return "";
  if (typeof cell === "number")
    return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(6)));
  // A spreadsheet would run text that starts like a formula; the apostrophe keeps it text.
  const text = /^\s*[=+\-@]|^[\t\r]/.test(cell) && !/^-\d+(\.\d+)?$/.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A heading that came before is numbered, as in "main (2)". `own` are the ones that keep their names. */
export function distinct(headings: string[], own: string[] = []): string[] {
  const taken = new Set(own);
  return headings.map((heading) => {
    let name = heading;
    for (let n = 2; taken.has(name); n++) name = `${heading} (${n})`;
    taken.add(name);
    return name;
  });
}

export function csv(rows: Iterable<Cell[]>): Blob {
  const parts: Blob[] = [];
  let text = "";
  let plain = true;
  const flush = (): void => {
    plain &&= !/[\u0080-\uffff]/.test(text);
    parts.push(new Blob([text]));
    text = "";
  };
  for (const row of rows) {
    text += `${row.map(field).join(",")}\r\n`;
    if (text.length > 1 << 22) flush();
  }
  flush();
  // Without the mark, Excel reads UTF-8 as the local code page.
  return new Blob(plain ? parts : ["\ufeff", ...parts], { type: "text/csv" });
}
