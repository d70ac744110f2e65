import { InputError } from "../../../shared/errors.ts";
import { quote } from "../bytes/text.ts";
import type { Context } from "../context.ts";
import { label, type Profile, type Sheet } from "./table.ts";

export type CountReader = (cell: string | undefined, column: Profile, line: number) => number;

/** Reads counts as spreadsheets write them: blank, 3.0, 3,0, 1e+05, 1 200 or 1,200. */
export function countReader(sheet: Sheet, columns: Profile[], context: Context): CountReader {
  const sample = columns.slice(0, 500).flatMap((column) => column.values);
  const marks: Record<string, string> = { comma: ",", point: ".", none: "" };
  // A mark is decimal if any cell has it where no thousands mark could stand.
  const decimal = (mark: string): boolean =>
    sample.some((cell) =>
      new RegExp(`^(0|\\d{4,})?[${mark}]\\d+$|[${mark}](\\d{1,2}|\\d{4,})$`).test(cell),
    );
  const asked = context.heed("thousands");
  let thousands: string | null = asked === null ? null : marks[asked];
  if (thousands === null) {
    if (decimal(",")) thousands = ".";
    else if (decimal(".") || sheet.separator === "," || sheet.separator === "") thousands = ",";
  }

  return (cell, column, line) => {
    if (cell === "0" || cell === undefined) return 0;
    if (/^\d+$/.test(cell)) return Number(cell);
    let text = cell.normalize("NFKC").trim();
    if (/^[-–]?$/.test(text)) return 0;
    const refuse = (cause: string, ...marks: string[]): InputError =>
      new InputError(`${quote(text)} in column ${quote(label(column))} ${cause}`, {
        file: sheet.file,
        line,
        cures: marks.map((value) => ({ option: "thousands", value })),
      });
    const grouped = /^[1-9]\d{0,2}([.,'’\s])\d{3}(\1\d{3})*([.,]\d+)?$/.exec(text);
    if (grouped) {
      const [, mark, more, fraction] = grouped;
      const sure = !".,".includes(mark) || more || fraction;
      if (!sure && thousands === null) {
        throw refuse(
          "may be in the thousands or have decimals. Say which the thousands mark is.",
          mark === "," ? "comma" : "point",
          "none",
        );
      }
      if (sure || mark === thousands) text = text.replaceAll(mark, "");
    }
    if (/^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text))
      return Number(text.replace(",", "."));
    if (/^(true|false)$/i.test(text)) return /^t/i.test(text) ? 1 : 0;
    throw refuse(
      /^(#?n\/?a|nan|null|none|\?)$/i.test(text)
        ? "is a missing value, not a count. Replace it with 0 or the true count."
        : "is not a count. Mend the cell, or name the column as metadata.",
    );
  };
}
