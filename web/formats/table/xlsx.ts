import { InputError } from "../../../shared/errors.ts";
import type { Input } from "../bytes/input.ts";
import { walkXml } from "../bytes/xml.ts";
import { Context } from "../context.ts";
import { layOut } from "./sheet.ts";
import { label, type Row, type Sheet, splitNames, type Table } from "./table.ts";
import { type Book, readBook, type Walk } from "./xlsx-book.ts";
import { outlineOf, rowVisitor, Unread } from "./xlsx-sheet.ts";

const SAMPLE = 300;

interface Tab {
  name: string;
  hidden: boolean;
  table: Table;
  /** About how much it holds. */
  size: number;
}

function reportUnread(unread: Unread, file: string, context: Context): void {
  const { hiddenRows, hiddenColumns, uncalculated, firstUncalculated } = unread;
  if (hiddenRows > 0) context.takesIn("hidden-rows", { file, count: hiddenRows });
  if (hiddenColumns.size > 0)
    context.takesIn("hidden-columns", { file, names: [...hiddenColumns.values()] });
  if (uncalculated > 0)
    context.leaveOut("uncalculated", { file, count: uncalculated, names: [firstUncalculated] });
}

async function openTab(
  { name, part, hidden }: Book["sheets"][number],
  book: Book,
  { name: file, members }: Input,
  context: Context,
): Promise<Tab> {
  const chunks = members?.get(part);
  const outline = await outlineOf(chunks, file);
  const how = {
    file,
    book,
    outline,
    rows: context.includes("hidden-rows"),
    columns: context.includes("hidden-columns"),
  };
  const rows: Row[] = [];
  const early = new Unread();
  await walkXml(file, chunks, {
    ...rowVisitor(how, (row) => rows.length < SAMPLE && rows.push(row), early),
    enough: () => rows.length >= SAMPLE,
  });
  // A cell of prose counts for several of figures or codes.
  let [filled, weight] = [0, 0];
  for (const { cells } of rows)
    for (const cell of cells)
      if (cell)
        [filled, weight] = [filled + 1, weight + 1 + Math.min(5, Math.floor(cell.length / 30))];
  // A sheet leaves out the blank cells at the end of a row.
  const width = Math.max(0, ...rows.map((row) => row.cells.length));
  const padded = ({ cells, line }: Row): Row => ({
    cells: cells.concat(Array(Math.max(0, width - cells.length)).fill("")),
    line,
  });
  let reported = false;
  const each: Table["each"] = async (visit) => {
    const unread = new Unread();
    await walkXml(
      file,
      chunks,
      rowVisitor(how, (row) => visit(padded(row)), unread),
    );
    if (!reported) reportUnread(unread, file, context);
    reported = true;
  };
  const size = rows.length < SAMPLE ? weight : (weight * outline.values) / filled;
  return { name, hidden, size, table: { file, sample: rows.map(padded), separator: "", each } };
}

/** The sheets that go on with the same table: they have its columns, and are no copy of it. */
function continuing(fullest: Tab, tabs: Tab[], { options }: Context): Tab[] {
  const sheets = new Map(tabs.map((tab) => [tab, layOut(tab.table, new Context(options))]));
  const heading = (tab: Tab): string => {
    const sheet = sheets.get(tab);
    return sheet?.header
      ? JSON.stringify(sheet.columns.map(({ name }) => name.toLowerCase()).sort())
      : "";
  };
  const wanted = heading(fullest);
  const seen = new Set<string>();
  const alike = [
    fullest,
    ...tabs.filter((tab) => tab !== fullest && wanted && heading(tab) === wanted),
  ].filter((tab) => {
    const rows = sheets.get(tab)?.sample.map(({ cells }) => cells.join("\t")) ?? [];
    const fresh = rows.filter((row) => !seen.has(row)).length;
    for (const row of rows) seen.add(row);
    return tab === fullest || fresh > rows.length / 2;
  });
  return tabs.filter((tab) => alike.includes(tab));
}

/** Several sheets as one table, with their columns matched by name and a last one for the sheet's. */
function joined(tabs: Tab[], file: string, context: Context): Table {
  const parts = tabs.flatMap(({ name, table }) => {
    const sheet = layOut(table, context);
    return sheet ? [{ name, sheet }] : [];
  });
  // A heading may come twice in one sheet.
  const keysOf = ({ columns }: Sheet): string[] => {
    const times = new Map<string, number>();
    return columns.map((column) => {
      const name = label(column).toLowerCase();
      times.set(name, (times.get(name) ?? 0) + 1);
      return `${times.get(name)} ${name}`;
    });
  };
  const columns = new Map(
    parts.flatMap(({ sheet }) => keysOf(sheet).map((key, i) => [key, sheet.columns[i]] as const)),
  );
  const placers = parts.map(({ name, sheet }) => {
    const own = new Map(keysOf(sheet).map((key, i) => [key, sheet.columns[i].index]));
    const places = Array.from(columns.keys(), (key) => own.get(key) ?? -1);
    return ({ cells, line }: Row): Row => ({
      cells: [...places.map((at) => cells[at] ?? ""), name],
      line,
    });
  });
  const names = [
    ...Array.from(columns.values(), ({ name }) => name),
    columns.has("1 sheet") ? "sheet name" : "sheet",
  ];
  const share = Math.ceil(SAMPLE / parts.length);
  return {
    file,
    sample: [
      { cells: names, line: 0 },
      ...parts.flatMap(({ sheet }, i) => sheet.sample.slice(0, share).map(placers[i])),
    ],
    separator: "",
    named: true,
    wordings: Array.from(columns.values(), ({ wording }) => wording),
    async each(visit) {
      for (const [i, { sheet }] of parts.entries())
        await sheet.each((row) => visit(placers[i](row)));
    },
  };
}

export async function openWorkbook(input: Input, context: Context): Promise<Table> {
  const file = input.name;
  const walk: Walk = (part, visitor) => walkXml(file, input.members?.get(part), visitor);
  const book = await readBook(walk, file);
  const tabs: Tab[] = [];
  for (const sheet of book.sheets) tabs.push(await openTab(sheet, book, input, context));
  const names = tabs.map(({ name }) => name);
  const noSuchSheet = new InputError(
    `There is no such sheet. The workbook has: ${names.join(", ") || "none"}.`,
    { file },
  );
  const shown = tabs.some(({ hidden }) => !hidden) ? tabs.filter(({ hidden }) => !hidden) : tabs;
  const [fullest] = shown.toSorted((a, b) => b.size - a.size);
  if (!fullest) throw noSuchSheet;
  const guess = continuing(fullest, shown, context);
  const asked = context.options.sheet;
  const chosen =
    asked === null
      ? guess
      : [
          ...new Set(
            splitNames(asked, new Set(names)).map(
              (name) => tabs[names.includes(name) ? names.indexOf(name) : Number(name) - 1],
            ),
          ),
        ];
  if (chosen.some((tab) => !tab)) throw noSuchSheet;
  const namesOf = (some: Tab[]): string[] => some.map(({ name }) => name);
  if (tabs.length > 1 || asked !== null) {
    const why =
      guess.length > 1
        ? "They have the same columns."
        : "It is the fullest sheet that is not hidden.";
    context.decide("sheet", namesOf(guess).join(), names, why, namesOf(chosen));
  }
  for (const hidden of [false, true]) {
    const others = namesOf(
      tabs.filter((tab) => tab.hidden === hidden && tab.size > 0 && !chosen.includes(tab)),
    );
    if (others.length > 0)
      context.leaveOut(
        hidden ? "hidden-sheets" : "sheets",
        { file, names: others },
        { option: "sheet", value: [...namesOf(chosen), ...others].join() },
      );
  }
  return chosen.length > 1 ? joined(chosen, file, context) : chosen[0].table;
}
