import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import type { Context, Texts } from "../context.ts";
import { textColumn } from "../table/kind.ts";
import { ID_NAME, TITLE_NAME } from "../table/names.ts";
import { chooseColumn, key, label, type Profile, type Sheet } from "../table/table.ts";

/** Every column's cells. Rows may end early. */
export async function readColumns(sheet: Sheet): Promise<Map<Profile, string[]>> {
  const cells = new Map(sheet.columns.map((column) => [column, [] as string[]]));
  let [rows, characters] = [0, 0];
  await sheet.each((row) => {
    for (const [column, values] of cells) {
      const cell = row.cells[column.index]?.trim() ?? "";
      characters += cell.length + 1;
      values.push(cell);
    }
    checkLimit("documents", ++rows, { file: sheet.file });
    checkLimit("characters of text", characters, { file: sheet.file });
  });
  return cells;
}

/** Without a header, a column is named for what it seems to hold. */
export function columnName(column: Profile, sheet: Sheet): string {
  if (sheet.header) return label(column);
  const kind = ({ values, distinct, meanLength }: Profile): string => {
    if (values.every((value) => /^(1[0-9]|20)\d\d$/.test(value))) return "year";
    if (values.every((value) => /^(train|test|val|valid|dev)$/.test(value))) return "split";
    return distinct < values.length && meanLength < 40 ? "label" : "";
  };
  const first = sheet.columns.find((other) => kind(other) === kind(column));
  return (first === column && kind(column)) || label(column);
}

/** A text column, and others for the id, the title and the metadata. */
export async function readTextTable(sheet: Sheet, context: Context): Promise<Texts> {
  const text = chooseColumn(sheet, context, "textColumn", textColumn(sheet), {
    why: "It has the longest texts.",
    optional: false,
  });
  if (!text)
    throw new InputError("No column holds text. Name one with --text-column.", {
      file: sheet.file,
    });
  const others = sheet.columns.filter((column) => column !== text);
  const unique = others.filter(
    (column) => column.distinct === sheet.sampled && !TITLE_NAME.test(key(column.name)),
  );
  const likelyId =
    unique.find((column) => ID_NAME.test(key(column.name)) || /[_. -]id$/i.test(column.name)) ??
    unique.find(
      (column) => column === sheet.columns[0] && (column.name === "" || !column.numeric),
    ) ??
    unique.find(
      (column) =>
        !sheet.header &&
        !column.numeric &&
        column.values.every((value) => /^\S*\d\S*$/.test(value)),
    );
  const id = chooseColumn(sheet, context, "idColumn", likelyId, {
    why: likelyId ? "It is different in every row." : "No column looks like an id.",
    optional: true,
  });
  const likelyTitle = others.find((column) => TITLE_NAME.test(key(column.name)));
  const title = sheet.header
    ? chooseColumn(sheet, context, "titleColumn", likelyTitle, {
        why: "By the columns' names.",
        optional: true,
      })
    : context.options.titleColumn === null
      ? undefined
      : chooseColumn(sheet, context, "titleColumn", undefined, { why: "", optional: true });

  const cells = await readColumns(sheet);
  const of = (column: Profile): string[] => cells.get(column) as string[];
  const numbering = (column: Profile): boolean =>
    column.rowNumbers && column.name === "" && sheet.header;
  return {
    texts: of(text),
    ids: id ? of(id) : null,
    titles: title ? of(title) : null,
    metadata: others
      .filter((column) => column !== id && column !== title && !numbering(column))
      .map((column) => ({ name: columnName(column, sheet), values: of(column) })),
  };
}
