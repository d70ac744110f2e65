import { InputError } from "../../../shared/errors.ts";
import { resolveOptions } from "../../../shared/option.ts";
import { READ_OPTIONS } from "../../../shared/read-options.ts";
import type { Input, Source } from "../bytes/input.ts";
import { chooseEncoding, headLines } from "../bytes/text.ts";
import { unpack } from "../bytes/unpack.ts";
import { Context } from "../context.ts";
import { cutLines, delimitedTable } from "./delimited.ts";
import type { Row, Table } from "./table.ts";

type IsHeader = (cells: string[]) => boolean;

async function tableIn(input: Input, isHeader: IsHeader): Promise<Table> {
  if (input.members) {
    const { openWorkbook } = await import("./xlsx.ts");
    const open = (sheet: string | null): Promise<Table> =>
      openWorkbook(input, new Context(resolveOptions(READ_OPTIONS, { sheet })));
    const first = await open("1");
    return first.sample.some(({ cells }) => isHeader(cells)) ? first : open(null);
  }
  await chooseEncoding(input, null);
  const lines = headLines(input);
  const separator = [",", ";", "\t"].find((sign) =>
    cutLines(lines, sign, 10).some(({ cells }) => cells.length > 1 && isHeader(cells)),
  );
  return delimitedTable(input, lines, separator ?? ",");
}

/** The rows that are not blank, from the header on, of a workbook or of delimited text whose header is known. */
export async function readRows(source: Source, isHeader: IsHeader): Promise<Row[]> {
  const [input, ...more] = await unpack([source], () => undefined);
  if (!input || more.length > 0)
    throw new InputError("This is not one table. Give a .csv or an .xlsx file.", {
      file: source.name,
    });
  const rows: Row[] = [];
  await (await tableIn(input, isHeader)).each(({ cells, line }) => {
    if (cells.some((cell) => cell.trim())) rows.push({ cells: [...cells], line });
  });
  if (rows.length === 0) throw new InputError("The file is empty.", { file: source.name });
  return rows.slice(
    Math.max(
      0,
      rows.findIndex(({ cells }) => isHeader(cells)),
    ),
  );
}
