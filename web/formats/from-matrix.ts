import type { Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { NONE } from "../../shared/read-options.ts";
import { formatCount, plural } from "../base/wording.ts";
import { fitList, type List, readList } from "./companions.ts";
import type { Context, Matrix } from "./context.ts";
import type { Roles } from "./roles.ts";
import { areBarcodes, areFeatures } from "./table/features.ts";

/** A corpus whose documents may still lack ids. */
export type Collected = Omit<Corpus, "documentIds"> & { ids: string[] | null };

function wordiness({ file, names, indexed }: List): number {
  const base = file.replace(/.*\//, "");
  const spaced =
    names.slice(0, 500).filter((name) => /\s/.test(name)).length / Math.min(500, names.length || 1);
  if (areBarcodes(names)) return -4;
  const byName =
    /title|label|barcode|sample|docs?[._-]|ids?\./i.test(base) && !/vocab/i.test(base)
      ? -2
      : /vocab|dict|word|term|feature|gene/i.test(base)
        ? 2
        : 0;
  return (indexed ? 4 : 0) + byName + 0.5 - spaced;
}

/** A long table may give word ids where the words would be. */
function namedByIds({ columnNames }: Matrix, roles: Roles): boolean {
  return (
    roles.main[0].format === "long-table" &&
    (columnNames?.every((name) => /^(0|[1-9]\d*)$/.test(name)) ?? false)
  );
}

function lookUp({ columnNames = [] }: Matrix, { names, file }: List, context: Context): string[] {
  const base = Number(
    context.decide(
      "indexBase",
      columnNames.includes("0") ? "0" : "1",
      ["0", "1"],
      "By whether id 0 occurs.",
    ),
  );
  return columnNames.map((id) => {
    const word = names[Number(id) - base];
    if (word !== undefined) return word;
    throw new InputError(
      `The vocabulary has ${plural(names.length, "word")}, and none with the id ${id}. Give the one that was saved with the table.`,
      { file },
    );
  });
}

/** Tells the vocabulary from the titles among the lists that the user did not name. */
async function sortLists(
  matrix: Matrix,
  roles: Roles,
  context: Context,
): Promise<{ vocab?: List; titles?: List }> {
  const { companions } = roles;
  const sizes = [matrix.rows, matrix.columns];
  const read = async (seen: Roles["lists"][number]) => ({
    seen,
    list: fitList(await readList(seen), sizes),
  });
  const free = await Promise.all(roles.lists.map(read));
  const score = ({ list }: (typeof free)[number]): number =>
    wordiness(list) + (list.names.length === matrix.columns ? 0.4 : 0);
  free.sort((a, b) => score(b) - score(a));
  const names = [...free.map(({ list }) => list.file), NONE];
  const found: { vocab?: List; titles?: List } = {};
  for (const role of ["vocab", "titles"] as const) {
    const wanted =
      role === "titles" ||
      ((!matrix.columnNames || namedByIds(matrix, roles)) && free.length > 0 && score(free[0]) > 0);
    const named = companions[role];
    const at =
      role === "vocab"
        ? 0
        : Math.max(
            0,
            free.findIndex(({ list }) => sizes.includes(list.names.length)),
          );
    const chosen = named ? await read(named) : wanted ? free.splice(at, 1)[0] : undefined;
    if (!chosen) continue;
    // A list that is turned down takes no other part, and stays on offer.
    if (context.options[role] === NONE) roles.unused.push(chosen.list.file);
    else [companions[role], found[role]] = [chosen.seen, chosen.list];
    context.decide(
      role,
      chosen.list.file,
      [...new Set([chosen.list.file, ...names])],
      "By its length, its name and its lines.",
    );
  }
  roles.unused.push(...free.map(({ list }) => list.file));
  return found;
}

function guessRows(matrix: Matrix, words?: number, documents?: number): [string, string] {
  const { rows, columns } = matrix;
  if (matrix.rowsAre) return [matrix.rowsAre, "The file's own layout says so."];
  if (words === rows && words !== columns)
    return ["words", "The vocabulary has a word for each row."];
  if (words === columns && words !== rows)
    return ["documents", "The vocabulary has a word for each column."];
  if (areBarcodes(matrix.columnNames) || (areFeatures(matrix.rowNames) && !matrix.metadata?.length))
    return [
      "words",
      "The rows are named as genes, microbes or mutations are, or the columns as cells.",
    ];
  if (matrix.columnMetadata) return ["words", "The metadata has a row for each column."];
  if (documents === columns && documents !== rows)
    return ["words", "There is a title for each column."];
  return ["documents", "That is the usual way."];
}

/** Makes repeated names distinct, as spreadsheets and R do. */
function distinct(names: string[], context: Context): string[] {
  const taken = new Set<string>();
  let repeats = 0;
  const result = names.map((name, i) => {
    const gap = name === "" || name === "---";
    if (taken.has(name) && !gap) repeats++;
    let unique = gap ? `word ${i + 1}` : name;
    while (taken.has(unique)) unique = `${unique} (${i + 1})`;
    taken.add(unique);
    return unique;
  });
  if (repeats > 0) context.note({ code: "repeated-words", count: repeats });
  return result;
}

/** Joins a matrix to its vocabulary and titles. `known` are vocabularies to try where it has none. */
export async function fromMatrix(
  matrix: Matrix,
  roles: Roles,
  context: Context,
  known: string[][],
): Promise<Collected> {
  const file = roles.main[0].input.name;
  const { vocab, titles } = await sortLists(matrix, roles, context);
  const fallback =
    matrix.columnNames || vocab
      ? undefined
      : (known.find((words) => words.length === matrix.columns) ??
        known.find((words) => words.length === matrix.rows) ??
        known[0]);
  const given =
    vocab && namedByIds(matrix, roles)
      ? lookUp(matrix, vocab, context)
      : (vocab?.names ?? fallback);
  const cells = areBarcodes(titles?.names) ? titles?.names : undefined;
  const [guess, why] =
    cells?.length === matrix.columns
      ? ["words", "There is a cell's barcode for each column."]
      : guessRows(matrix, given?.length, titles?.names.length);
  const transpose = context.decide("rows", guess, ["documents", "words"], why) === "words";
  const documents = transpose ? matrix.columns : matrix.rows;
  let width = transpose ? matrix.rows : matrix.columns;

  let firstWord = 0;
  if (matrix.lowestId !== undefined && !transpose) {
    // LDA-C counts from 0 by definition; SVMlight's writers disagree.
    const assumed =
      matrix.base === undefined && matrix.lowestId > 0 && roles.main[0].format === "svmlight";
    const reason = assumed
      ? "Id 0 never occurs, so ids are taken to count from 1, as gensim's do."
      : matrix.base === undefined
        ? "Id 0 occurs, or the format counts from it."
        : "The file's header says so.";
    firstWord = Number(
      context.decide("indexBase", String(matrix.base ?? +assumed), ["0", "1"], reason),
    );
    if (assumed && context.options.indexBase === null) context.note({ code: "ids-from-one" });
    if (firstWord === 1 && matrix.lowestId === 0)
      throw new InputError("Id 0 occurs, so ids cannot count from 1. Count from 0.", {
        file,
        cures: [{ option: "indexBase", value: 0 }],
      });
    width = Math.max(0, width - firstWord);
  }

  let vocabulary = given ?? (transpose ? matrix.rowNames : matrix.columnNames);
  if (!vocabulary) {
    vocabulary = Array.from({ length: width }, (_, i) => `word ${i + 1}`);
    context.note({ code: "no-vocabulary" });
  } else if (vocabulary.length < width) {
    throw new InputError(
      `The vocabulary has ${plural(vocabulary.length, "word")}, but the matrix in ${file} has ${formatCount(width)} ` +
        `(and ${plural(documents, "document")}). Give the vocabulary that was saved with it.`,
      { file: vocab?.file },
    );
  } else if (vocabulary.length > width) {
    context.note({ code: "long-vocabulary", words: vocabulary.length, width });
  }
  if (titles && titles.names.length !== documents) {
    throw new InputError(
      `There are ${plural(titles.names.length, "title")} for ${plural(documents, "document")}. Give one a line, in order.`,
      { file: titles.file },
    );
  }
  const ofWords = (transpose ? matrix.metadata : matrix.columnMetadata) ?? [];
  if (ofWords.length > 0)
    context.leaveOut("word-columns", { file, names: ofWords.map(({ name }) => name) });
  return {
    counts: matrix.entries.finish(documents, vocabulary.length, { transpose, firstWord }),
    vocabulary: distinct(vocabulary, context),
    ids: cells ?? (transpose ? matrix.columnNames : matrix.rowNames) ?? null,
    titles: (cells ? undefined : titles?.names) ?? (transpose ? null : (matrix.titles ?? null)),
    texts: null,
    metadata: transpose
      ? (matrix.columnMetadata ?? [])
      : (matrix.metadata ?? []).filter((column) => column.values !== matrix.titles),
  };
}
