import type { Column } from "../../../shared/corpus.ts";
import { InputError } from "../../../shared/errors.ts";
import { checkLimit } from "../../../shared/limits.ts";
import { NONE } from "../../../shared/read-options.ts";
import { holdsDates } from "../../base/dates.ts";
import type { Context, Matrix } from "../context.ts";
import { Entries } from "../matrix/entries.ts";
import { countReader } from "./count-cell.ts";
import { featureColumn } from "./features.ts";
import { figuresAmong, positionsAmong } from "./figures.ts";
import { ID_NAME, TITLE_NAME, TOTAL, WORD_NAME } from "./names.ts";
import {
  chooseColumn,
  findColumns,
  isNumber,
  key,
  label,
  type Profile,
  type Row,
  type Sheet,
} from "./table.ts";

/** The rows in which HTSeq and STAR count the reads that belong to no gene. */
const UNASSIGNED =
  /^(__(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)|N_(unmapped|multimapping|noFeature|ambiguous))$/;

/** A first column of numbers may be ids, row numbers or the counts of a word such as "document". */
function isMargin(column: Profile, sheet: Sheet): boolean {
  if (!sheet.header) return column.rowNumbers && sheet.sampled > 3;
  if (/^(unnamed: ?\d+|\.\.\.\d+)?$/i.test(column.name)) return true;
  const unique = column.distinct === sheet.sampled;
  if (/^(id|docid|documentid|rowid)$/.test(key(column.name))) return unique && sheet.sampled > 1;
  return sheet.sampled > 3 && (column.rowNumbers || (ID_NAME.test(key(column.name)) && unique));
}

/** Whether the sample's cells are those of a count column, perhaps with some faults. */
function isCounts(column: Profile): boolean {
  const years =
    column.values.length > 0 && column.values.every((value) => /^(1[0-9]|20)\d\d$/.test(value));
  if (years && /^(year|date)$/.test(key(column.name))) return false;
  if (
    column.meanLength > 7 &&
    holdsDates({ name: column.name, values: column.values.slice(0, 10) })
  )
    return false;
  const plain = (value: string): boolean =>
    isNumber(value) || /^(#?n\/?a|nan|-|true|false)$/i.test(value);
  return column.numeric || column.values.every(plain);
}

/** A spreadsheet's column of row sums. */
function isTotal(column: Profile, others: Profile[]): boolean {
  const sum = (values: string[]): number =>
    values.reduce((total, value) => total + Number(value), 0);
  return sum(column.values) === sum(others.flatMap((other) => other.values));
}

/** COSMIC gives a mutation as "C>A" and, in the next column, "ACA". Together they are A[C>A]A. */
function withContext(names: string[], metadata: Column[]): string[] {
  const at = metadata.findIndex(({ values }) => values.every((value) => /^[ACGT]{3}$/.test(value)));
  if (at < 0 || !names.every((name) => /^[ACGT]>[ACGT]$/.test(name))) return names;
  const [{ values }] = metadata.splice(at, 1);
  return names.map((name, i) => `${values[i][0]}[${name}]${values[i][2]}`);
}

/** A row for each document and a column for each word, or the other way round. */
export async function readWide(sheet: Sheet, context: Context): Promise<Matrix> {
  const { file, columns } = sheet;
  const margins = columns
    .slice(0, 2)
    .filter(
      (column, i) =>
        isCounts(column) && isMargin(column, sheet) && (i === 0 || isMargin(columns[0], sheet)),
    );
  const texts = columns.filter((column) => !isCounts(column));
  const features = featureColumn(sheet);
  const likely =
    features ??
    texts.find((column) => column === columns[0] && WORD_NAME.test(key(column.name))) ??
    texts.find((column) => ID_NAME.test(key(column.name))) ??
    texts.find(
      (column) =>
        !column.numeric &&
        !holdsDates(column) &&
        (column.index <= columns[0].index + 1 || column.name === "") &&
        column.distinct === column.values.length,
    );
  const id = chooseColumn(sheet, context, "idColumn", likely ?? margins.at(-1), {
    why: "By its name or its place; it does not hold counts.",
    optional: true,
  });
  const asked = context.heed("metadataColumns");
  const byWord = id !== undefined && (id === features || WORD_NAME.test(key(id.name)));
  const unnamed =
    context.options.idColumn === NONE ? margins.filter(({ name }) => name === "") : margins;
  const counts = columns.filter((column) => column !== id && !unnamed.includes(column));
  const numeric = counts.filter((column) => isCounts(column));
  const totals = [numeric[0], numeric.at(-1)].filter((column) => column && TOTAL.test(column.name));
  const flipped = (context.options.rows ?? (byWord ? "words" : "documents")) === "words";
  const candidates = numeric.filter((column) => !totals.includes(column));
  const figures = flipped
    ? positionsAmong(candidates)
    : sheet.header
      ? figuresAmong(candidates, sheet.sampled)
      : [];
  const guessed = new Set([...texts, ...figures]);
  const extra = (
    asked === null
      ? columns.filter((column) => guessed.has(column))
      : asked === NONE
        ? []
        : findColumns(sheet, asked)
  ).filter((column) => column !== id);
  if (asked === null && extra.length > 0 && !flipped)
    context.note({ code: "metadata-columns", names: extra.map(label) });
  const aside = new Set(extra);
  const all = counts.filter((column) => !aside.has(column));
  const total = totals.find(
    (column) =>
      column &&
      all.length > 2 &&
      isTotal(
        column,
        all.filter((other) => other !== column),
      ),
  );
  const words =
    total && !context.takesIn("totals", { file, names: [total.name] })
      ? all.filter((column) => column !== total)
      : all;

  const count = countReader(sheet, words, context);
  const entries = new Entries(file, context.options.presence);
  const metadata = extra.map((column) => ({ name: label(column), values: [] as string[] }));
  const ids: string[] = [];
  const sumOf = ({ cells, line }: Row): number =>
    words.reduce((sum, word) => sum + count(cells[word.index], word, line), 0);
  // A total above the rows can be checked only by adding them all up first.
  let everything = 0;
  if (id && TOTAL.test(id.values[0] ?? ""))
    await sheet.each((row) => {
      everything += sumOf(row);
    });
  let tokens = 0;
  let note: Row | undefined;
  const short = ({ cells, line }: Row): InputError =>
    new InputError(
      `This row has ${cells.length} cells, but the table has ${sheet.width} columns. Complete or remove it.`,
      { file, line },
    );
  await sheet.each((row) => {
    const { cells, line } = row;
    if (cells.length === 1 && sheet.width > 2 && !isNumber(cells[0])) {
      note ??= row;
      context.leaveOut("closing-notes", { file });
      return;
    }
    // Text alone on a line is a note if it comes last, and a broken row if not.
    if (note || cells.length < sheet.width) throw short(note ?? row);
    const name = id ? cells[id.index].trim() : "";
    if (
      TOTAL.test(name) &&
      sumOf(row) === (ids.length === 0 ? everything / 2 : tokens) &&
      !context.takesIn("totals", { file, names: [name] })
    )
      return;
    if (byWord && UNASSIGNED.test(name) && !context.takesIn("unassigned", { file, names: [name] }))
      return;
    for (let w = 0; w < words.length; w++) {
      const value = count(cells[words[w].index], words[w], line);
      entries.add(ids.length, w, value, line);
      tokens += value;
    }
    for (const [i, column] of extra.entries()) metadata[i].values.push(cells[column.index].trim());
    checkLimit("documents", ids.push(name), { file, line });
  });

  // Dates that differ in every row also name the rows.
  const dated = metadata.find(
    (column, i) => extra[i] === columns[0] && new Set(column.values).size === ids.length,
  );
  const numbered = words.every((word, i) => word.name === String(i));
  return {
    entries,
    rows: ids.length,
    columns: words.length,
    rowNames: id
      ? byWord
        ? withContext(ids, metadata)
        : ids
      : context.options.idColumn === null
        ? dated?.values
        : undefined,
    columnNames: sheet.header && !numbered ? words.map(label) : undefined,
    metadata,
    titles: metadata.find((column) => TITLE_NAME.test(key(column.name)))?.values,
    rowsAre: byWord ? "words" : undefined,
  };
}
