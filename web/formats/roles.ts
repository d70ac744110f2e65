import { InputError } from "../../shared/errors.ts";
import { COMPANION_OPTIONS, NONE } from "../../shared/read-options.ts";
import type { Input } from "./bytes/input.ts";
import { headLines } from "./bytes/text.ts";
import { orSkip, type Skip } from "./bytes/unpack.ts";
import { isList } from "./companions.ts";
import type { Settings } from "./context.ts";
import { sortOutMessages } from "./conversations/roles.ts";
import { FORMATS, recognise, type Seen } from "./recognise.ts";
import { describesFeatures } from "./table/features.ts";
import { longColumns } from "./table/long.ts";
import { TEXT_NAME, WORD_NAME } from "./table/names.ts";
import { key } from "./table/table.ts";
import { textColumns, wordsPerCell } from "./table/text-columns.ts";

export type Companion = keyof typeof COMPANION_OPTIONS;

export interface Roles {
  /** One matrix, or any number of files of texts. */
  main: Seen[];
  /** Those that the user named, or whose kind is plain. */
  companions: Partial<Record<Companion, Seen>>;
  /** Lists beside a matrix, which their lengths will tell apart. */
  lists: Seen[];
  unused: string[];
}

const STOP_LIST = /(^|\/)[^/]*stop[-_ ]?(words?|list)[^/]*$/i;
const README = /(^|\/)(readme|licen[cs]e)[^/]*$/i;
/** What a browser saves beside a web page, and the list of contents in a Nexis download. */
const FITTINGS = /\.(css|m?js|map|svg|woff2?|download|qde)$|_files\/[^/]*\.html?$|_doclist\.\w+$/i;
/** With more files of prose than this, none is tried as a table or a matrix. */
const PILE = 8;

function isStrings({ input, format }: Seen): boolean {
  return (
    format === "npy" &&
    /'descr':\s*'.[US]/.test(new TextDecoder().decode(input.head.subarray(0, 128)))
  );
}

function isProse({ name, document }: Input): boolean {
  return document || /\.(txt|md|markdown|text|\d+)(\.gz)?$|(^|\/)[^./]+$/i.test(name);
}

/** A text may be named so by chance. Outside its comments, a list has no sentence. */
const isStopList = (input: Input): boolean =>
  STOP_LIST.test(input.name) &&
  !input.document &&
  !headLines(input).some((line) => /^\p{Lu}[^#|]{0,500}( \p{L}{1,30}){3}[.!?](\s|$)/u.test(line));

/** How surely a file is the counts: tables of numbers may be metadata, and word lists look like pairs. */
function claim(seen: Seen): number {
  if (!FORMATS[seen.format].counts || isStrings(seen)) return 0;
  // So may a list of words or names, by chance.
  if (seen.format === "baskets") return 5;
  if (!seen.sheet) return seen.format === "uci" && !/^\s*\d+\s*$/.test(seen.lines[0]) ? 1 : 1e9;
  if (seen.format === "wide-table") return seen.sheet.columns.length;
  if (seen.format === "pairs") return 4;
  // An id, a group and an age look like a long table, but no id comes twice.
  const { document, word, items } = longColumns(seen.sheet);
  const named = items || WORD_NAME.test(key(word?.name ?? ""));
  return named || !document || document.distinct < document.values.length ? 50 : 2;
}

/** Takes out the companions that the user named, or whose names say what they are. */
async function takeCompanions(inputs: Input[], options: Settings, roles: Roles): Promise<Input[]> {
  let left = inputs;
  for (const role of Object.keys(COMPANION_OPTIONS) as Companion[]) {
    const name = options[role];
    if (name === NONE) continue;
    const input = left.find((other) =>
      name ? other.name === name : role === "stopList" && left.length > 1 && isStopList(other),
    );
    if (name && !input)
      throw new InputError(`"${name}" is not among the files. Add it, or do without it.`, {
        cures: [{ option: role, value: NONE }],
      });
    if (!input) continue;
    roles.companions[role] = await recognise(input, options, null);
    left = left.filter((other) => other !== input);
  }
  return left;
}

/** The tables that hold the texts: those with the column that has most words in all, and any like them. */
function textTables(tables: Seen[]): { chosen: Seen[]; longest: number } {
  const best = tables.map(({ sheet }) => (sheet ? textColumns(sheet)[0] : undefined));
  const words = new Map<string, number>();
  for (const column of best)
    if (column)
      words.set(
        column.name,
        (words.get(column.name) ?? 0) + wordsPerCell(column) * column.values.length,
      );
  const [name] = [...words].sort((a, b) => b[1] - a[1])[0] ?? [];
  const longest = best.reduce(
    (most, column) => Math.max(most, column?.name === name ? (column?.meanLength ?? 0) : 0),
    0,
  );
  const chosen = tables.filter(({ sheet, format }, i) => {
    if (
      FORMATS[format].open ||
      (name && sheet?.columns.some((column) => column.name === name && column.values.length > 0))
    )
      return true;
    const column = best[i];
    return (
      column &&
      column.meanLength >= longest / 3 &&
      (tables.length <= PILE || column.name === "") &&
      (format !== "json" || TEXT_NAME.test(key(column.name)))
    );
  });
  return { chosen, longest };
}

/** Works out what each of the files is for. */
export async function assignRoles(inputs: Input[], options: Settings, skip: Skip): Promise<Roles> {
  // Guesses about a table's shape are for the main file; the others are read as they seem.
  const plain = { ...options, separator: null, header: null, sheet: null, object: null };
  const roles: Roles = { main: [], companions: {}, lists: [], unused: [] };
  const left = await takeCompanions(inputs, plain, roles);
  if (left.length === 1)
    return { ...roles, main: [await recognise(left[0], options, options.format)] };

  const pile = left.filter(isProse).length > PILE;
  const all: Seen[] = [];
  for (const input of left) {
    const [seen] = await orSkip(
      input.name,
      skip,
      recognise(input, plain, null, pile && isProse(input)).then((one) => [one]),
    );
    if (seen && FITTINGS.test(input.name) && seen.format !== "json") roles.unused.push(input.name);
    else if (seen) all.push(seen);
    await options.breathe?.();
  }
  if (all.length === 0)
    throw new InputError("There is nothing to read. Give a file of counts or of texts.");
  const again = (seen: Seen): Promise<Seen> => recognise(seen.input, options, options.format);
  if (all.length === 1) return { ...roles, main: [await again(all[0])] };
  const describe = (seen: Seen): void => {
    if (!roles.companions.metadata && options.metadata !== NONE) roles.companions.metadata = seen;
    else roles.unused.push(seen.input.name);
  };

  const talk = options.format ? null : await sortOutMessages(all);
  if (talk) {
    if (talk.table) describe(talk.table);
    return { ...roles, main: talk.main, unused: [...roles.unused, ...talk.unused] };
  }

  const ranked = all.toSorted((a, b) => claim(b) - claim(a));
  const isLoose = (seen: Seen): boolean =>
    !seen.sheet && !FORMATS[seen.format].counts && seen.format !== "json";
  const loose = all.filter(isLoose).length;
  const describing = pile || (loose > 2 && claim(ranked[0]) < 10);
  if (claim(ranked[0]) > 0 && !describing && options.format !== "files") {
    if (claim(ranked[1]) >= Math.max(50, claim(ranked[0])))
      throw new InputError(
        `Both ${ranked[0].input.name} and ${ranked[1].input.name} hold counts. Give one matrix at a time.`,
      );
    roles.main = [await again(ranked[0])];
    for (const seen of ranked.slice(1)) {
      if (README.test(seen.input.name) || seen.input.document) roles.unused.push(seen.input.name);
      else if (isList(seen)) roles.lists.push(seen);
      else if (seen.sheet && describesFeatures(seen.sheet)) roles.unused.push(seen.input.name);
      else describe(seen);
    }
    return roles;
  }

  const isText = (seen: Seen): boolean =>
    isLoose(seen) || (loose > 0 && isProse(seen.input) && !seen.sheet?.header);
  const tables = all.filter((seen) => !isText(seen));
  const { chosen, longest } = textTables(tables);
  const records = chosen.filter((seen) => FORMATS[seen.format].open);
  // A note or a web page may lie beside the tables of an export.
  const texts = all.filter(
    (seen) => isText(seen) && !(chosen.length > 0 && loose <= 2 && README.test(seen.input.name)),
  );
  const outnumbered =
    chosen.length > Math.max(PILE, texts.length) ||
    (texts.length === 1 && (longest >= 60 || records.length > 0));
  const asFiles = texts.length > 0 && !outnumbered;
  roles.main = asFiles ? [...texts, ...records] : chosen;
  if (roles.main.length === 0) roles.main = all.slice(0, 1);
  const main = new Set(roles.main);
  const rest = all.filter((seen) => !main.has(seen));
  for (const seen of rest) {
    // Among many spare files, none is plainly about the texts.
    if (
      README.test(seen.input.name) ||
      seen.input.document ||
      (!asFiles && (rest.length > 2 || (chosen.length > 1 && seen.format === "json")))
    )
      roles.unused.push(seen.input.name);
    else if (!seen.sheet) roles.lists.push(seen);
    else describe(seen);
  }
  if (roles.main.length === 1 || options.format)
    roles.main = await Promise.all(roles.main.map(again));
  else if (asFiles && !texts.every((seen) => seen.format === "mallet"))
    for (const seen of texts) seen.format = "files";
  return roles;
}
