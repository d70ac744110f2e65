import type { Category } from "../../shared/changes.ts";
import type { Answer, CodeCount, CodeCounts, Coding } from "../../shared/codes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import type { Project } from "../../shared/project.ts";
import { categoriesOf, verdict, verdicts } from "../codes/coding.ts";
import { codeColumns, requireCodes } from "../codes/columns.ts";
import { basisOf, countCodes, countCoding, MISCOUNTS, miscountOf, RATES } from "../codes/counts.ts";
import { EXPORTED, headingOf, ID, listOf, REVIEWED, TEXT } from "../codes/sheet.ts";
import { commonestWords } from "../documents/documents.ts";
import { sameName } from "../editing/annotate.ts";
import { codebookOf } from "../editing/codebook.ts";
import type { Topics } from "../topics/topics.ts";
import { type Cell, csv } from "./csv.ts";
import type { Worksheet } from "./workbook.ts";

/** The library is large, so a page leaves this to its worker. */
export type WorkbookWriter = (sheets: Worksheet[]) => Promise<Blob>;

/** The one codebook: the themes of the user's own, and the codes that guide none. */
export function wholeCodebook(topics: Topics, project: Project | null): Category[] {
  const codes = project?.coding ? categoriesOf(project.coding) : [];
  const themes = codebookOf(topics, true).map((theme, i) => {
    const names = [theme.name, topics.source.mine.themes[i].name];
    return { theme, code: codes.find((code) => names.some((name) => sameName(name, code.name))) };
  });
  return [
    ...themes.map(({ theme, code }) => ({
      ...theme,
      seeds: code?.seeds.length ? code.seeds : theme.seeds,
    })),
    ...codes.filter((code) => !themes.some((one) => one.code === code)),
  ];
}

/** A matrix's documents show their commonest words. A copy without either shows nothing. */
const textOf = (corpus: Corpus, d: number): string =>
  corpus.texts?.[d] ??
  commonestWords(corpus, d, 50)
    .map(({ word }) => word)
    .join(" ");

/** A row for each document, with a 0 or a 1 for each code. */
function* codedRows(corpus: Corpus, { codes, answers }: Coding): Iterable<Cell[]> {
  const last = [EXPORTED, TEXT, ...codes.map(({ name }) => headingOf(name)), REVIEWED];
  const columns = [
    ...(corpus.titles ? [{ name: "title", values: corpus.titles }] : []),
    ...corpus.metadata,
  ];
  const headings = columns.map(({ name }, i) =>
    [ID, ...last, ...columns.slice(0, i).map((one) => one.name)].includes(name)
      ? `${name} (metadata)`
      : name,
  );
  yield [ID, ...headings, ...last];
  // A row with one code answered still holds guesses, which must not come back as answers.
  const answered = new Set(
    answers
      .filter((answer) => codes.every(({ name }) => verdict(answer, name) !== null))
      .map(({ document }) => document),
  );
  for (const [d, id] of corpus.documentIds.entries()) {
    yield [
      id,
      ...columns.map(({ values }) => values[d]),
      listOf(codes.filter(({ has }) => has[d]).map(({ name }) => name)),
      textOf(corpus, d),
      ...codes.map(({ has }) => has[d]),
      Number(answered.has(d)),
    ];
  }
}

/** Some documents for a person to code, with no sign of the machine's codes. */
function blankRows(corpus: Corpus, { codes }: Coding, documents: number[]): Cell[][] {
  return [
    [ID, TEXT, ...codes.map(({ name }) => headingOf(name))],
    ...documents.map((d) => [corpus.documentIds[d], textOf(corpus, d), ...codes.map(() => null)]),
  ];
}

export interface CodeRecord extends Omit<CodeCount, "accuracy" | "state"> {
  /** Of all the documents. */
  share: number;
  check: CodeCount["state"];
  /** These are null unless it is checked. */
  estimate: number | null;
  low: number | null;
  high: number | null;
  precision: number | null;
  recall: number | null;
  sample: number | null;
}

export function codeRecords(counts: CodeCounts): CodeRecord[] {
  return counts.codes.map(({ name, documents, texts, state, accuracy, kappa }) => ({
    name,
    documents,
    share: documents / Math.max(1, counts.documents),
    texts,
    check: state,
    estimate: accuracy?.estimate ?? null,
    low: accuracy?.low ?? null,
    high: accuracy?.high ?? null,
    precision: accuracy?.precision ?? null,
    recall: accuracy?.recall ?? null,
    sample: accuracy?.sample ?? null,
    kappa,
  }));
}

export interface CodesRecord extends Omit<CodeCounts, "codes"> {
  codes: CodeRecord[];
  documentIds: string[];
  /** For each document, the names of its codes. */
  coded: string[][];
}

export function codesRecord(project: Project): CodesRecord {
  const counts = countCodes(project) as CodeCounts;
  const codes = counts ? codeColumns(project) : requireCodes(project);
  const documentIds = project.corpus?.documentIds ?? [];
  const coded = documentIds.map((_, d) =>
    codes.filter(({ has }) => has[d]).map(({ name }) => name),
  );
  return { ...counts, codes: codeRecords(counts), documentIds, coded };
}

/** A row for each code, less the columns that none has a figure for. */
export function countRows(counts: CodeCounts): Cell[][] {
  const records = codeRecords(counts).map(
    ({ name, documents, ...rest }, i): Record<string, Cell> => {
      const { accuracy } = counts.codes[i];
      const bases = RATES.map((rate) => [
        `${rate} from`,
        accuracy?.[rate] == null ? null : basisOf(accuracy, rate),
      ]);
      return {
        name,
        documents,
        warning: miscountOf(counts.codes[i]),
        ...rest,
        ...Object.fromEntries(bases),
      };
    },
  );
  const keys = Object.keys(records[0]).filter((key) =>
    records.some((record) => record[key] !== null),
  );
  const rounded = (cell: Cell): Cell => (typeof cell === "number" ? Number(cell.toFixed(4)) : cell);
  return [keys, ...records.map((record) => keys.map((key) => rounded(record[key])))];
}

/** Numbers in the metadata become numbers, where nothing is lost by it. */
const typed = (cell: Cell): Cell =>
  typeof cell === "string" && /^-?[\d.]{1,15}$/.test(cell) && String(Number(cell)) === cell
    ? Number(cell)
    : cell;

/** The blind answers beside the codes. No column is headed as one of answers, so none is ever read as one. */
function checkRows(corpus: Corpus, { codes, check }: Coding): Cell[][] {
  const columns = codes.flatMap(({ name, has }) => {
    const said = (who: string, answers: Answer[] = []): [string, (d: number) => Cell] => {
      const given = verdicts(answers, name);
      return [`${name}: ${who}`, (d) => (given.has(d) ? Number(given.get(d)) : null)];
    };
    return [
      said("blind", check?.answers),
      ...(check?.second.length ? [said("second coder", check.second)] : []),
      [`${name}: coded`, (d: number): Cell => has[d]] as const,
    ];
  });
  const sampled = (check?.answers ?? []).map(({ document }) => document).sort((a, b) => a - b);
  return [
    ["sampled document", TEXT, ...columns.map(([heading]) => heading)],
    ...sampled.map((d) => [
      corpus.documentIds[d],
      textOf(corpus, d),
      ...columns.map(([, cell]) => cell(d)),
    ]),
  ];
}

const NOTES: Record<string, Record<string, string>> = {
  Documents: {
    "each code":
      "1 if the document has the code, by a person's answer or else by the machine. The blind check changes none of these.",
    [REVIEWED]: "1 if a person has answered for every code. Put 1 here to confirm a row.",
    [EXPORTED]:
      "The row's codes when this file was saved. Leave it as it is: if you give the file back, Espalier tells from it which cells you changed.",
  },
  Codes: {
    documents: "How many have the code in the sheet Documents.",
    warning: `The count lies outside the interval of the true count, so quote the estimate. Undercounted: ${MISCOUNTS.undercounted}. Overcounted: ${MISCOUNTS.overcounted}.`,
    estimate:
      "The true count, estimated from the blind check. Its 95% interval is from low to high.",
    precision:
      "Of the sampled documents that the machine gave the code, the share that the coder did too. “precision from” gives the two counts.",
    recall:
      "Of the sampled documents that the coder gave the code, the share that the machine did too. “recall from” gives the two counts.",
    kappa: "Cohen's kappa between the two coders.",
  },
  Check: {
    blind:
      "The coder's answer for a document of the random sample, given without sight of the machine's. Nothing is learned from it.",
    coded: "The same document's 0 or 1 in the sheet Documents.",
  },
};

/** What the columns of these sheets mean. */
function notesOn(sheets: Worksheet[]): Worksheet {
  const rows = sheets.flatMap(({ name, rows: [top] }) =>
    Object.entries(NOTES[name])
      .filter(([column]) => name !== "Codes" || top.includes(column))
      .map((note) => [name, ...note]),
  );
  return { name: "Notes", rows: [["sheet", "column", "meaning"], ...rows] };
}

function codedSheets(corpus: Corpus, coding: Coding): Worksheet[] {
  const [headings, ...counts] = countRows(countCoding(corpus, coding));
  const [top, ...rows] = codedRows(corpus, coding);
  const end = top.indexOf(EXPORTED);
  const sheets = [
    {
      name: "Documents",
      rows: [
        top,
        ...rows.map((row) => row.map((cell, i) => (i > 0 && i < end ? typed(cell) : cell))),
      ],
    },
    {
      name: "Codes",
      rows: [
        [...headings, "words"],
        ...counts.map((row, i) => [...row, coding.codes[i].seeds.join(", ")]),
      ],
    },
    ...(coding.check?.answers.length ? [{ name: "Check", rows: checkRows(corpus, coding) }] : []),
  ];
  return [...sheets, notesOn(sheets)];
}

/** With no writer of workbooks, a CSV. */
export async function codedFile(project: Project, workbook?: WorkbookWriter): Promise<Blob> {
  requireCodes(project);
  const [corpus, coding] = [project.corpus as Corpus, project.coding as Coding];
  return workbook ? workbook(codedSheets(corpus, coding)) : csv(codedRows(corpus, coding));
}

export async function blankFile(
  project: Project,
  documents: number[],
  workbook?: WorkbookWriter,
): Promise<Blob> {
  const rows = blankRows(project.corpus as Corpus, project.coding as Coding, documents);
  return workbook ? workbook([{ name: "Documents", rows }]) : csv(rows);
}
