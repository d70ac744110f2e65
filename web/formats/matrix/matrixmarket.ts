import { InputError } from "../../../shared/errors.ts";
import type { Input } from "../bytes/input.ts";
import { headLines } from "../bytes/text.ts";
import type { Context, Matrix } from "../context.ts";
import { Promised, wrongWidth } from "./coordinates.ts";
import { Entries } from "./entries.ts";
import { eachNumberLine } from "./numbers.ts";

const BANNER =
  /^\s*%%?MatrixMarket\s+matrix\s+(coordinate|array)\s+(integer|unsigned-integer|real|double|pattern)\s+(general|symmetric)\s*$/i;

export function looksLikeMatrixMarket(lines: string[]): boolean {
  return lines.slice(0, 5).some((line) => /^\s*%%?MatrixMarket/i.test(line));
}

export async function readMatrixMarket(input: Input, context: Context): Promise<Matrix> {
  const file = input.name;
  const banner = headLines(input).find((line) => BANNER.test(line));
  if (!banner) {
    throw new InputError(
      'The first line must be like "%%MatrixMarket matrix coordinate integer general". ' +
        "Complex and skew-symmetric matrices do not hold counts.",
      { file, line: 1 },
    );
  }
  const [dense, pattern, symmetric] = [/array/i, /pattern/i, /symmetric/i].map((word) =>
    word.test(banner),
  );
  const width = dense ? 1 : pattern ? 2 : 3;
  const entries = new Entries(file, context.options.presence);
  let promised: Promised | undefined;
  let [row, column] = [0, 1];
  const visit = (numbers: Float64Array, count: number, line: number): void => {
    if (!promised) {
      const wanted = dense ? "a size line of 2 numbers" : "a size line of 3 numbers";
      if (count !== (dense ? 2 : 3)) throw wrongWidth(wanted, count, { file, line });
      const [rows, columns, listed] = numbers;
      if (symmetric && rows !== columns) {
        throw new InputError("A symmetric matrix must be square. Mend the header.", { file, line });
      }
      const cells = symmetric ? (rows * (rows + 1)) / 2 : rows * columns;
      promised = new Promised([rows, columns, dense ? cells : listed], { file, line }, dense);
      return;
    }
    if (count !== width) throw wrongWidth(`${width} numbers`, count, { file, line });
    if (!dense) {
      row = numbers[0];
      column = numbers[1];
    } else if (++row > promised.rows) [row, column] = [symmetric ? column + 1 : 1, column + 1];
    promised.admit(row, column, line);
    const value = pattern ? 1 : numbers[width - 1];
    entries.add(row - 1, column - 1, value, line);
    if (symmetric && row !== column) entries.add(column - 1, row - 1, value, line);
  };
  const last = await eachNumberLine(input, visit, (triples, line) => {
    if (!promised || width !== 3 || symmetric) return false;
    promised.addAll(triples, line, entries);
    return true;
  });
  if (!promised) throw new InputError("There is no size line. Export the file again.", { file });
  promised.finish(last);
  return { entries, rows: promised.rows, columns: promised.columns };
}
