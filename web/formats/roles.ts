import { InputError } from "../../shared/errors.ts";
import { COMPANION_OPTIONS, NONE, type ReadOptions } from "../../shared/read-options.ts";
import type { Input } from "./bytes/input.ts";
import { isList } from "./companions.ts";
import { FORMATS, recognise, type Seen } from "./recognise.ts";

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

function isStrings({ input, format }: Seen): boolean {
  return (
    format === "npy" &&
    /'descr':\s*'.[US]/.test(new TextDecoder().decode(input.head.subarray(0, 128)))
  );
}

/** How surely a file is the counts: tables of numbers may be metadata, and word lists look like pairs. */
function claim(seen: Seen): number {
  if (!FORMATS[seen.format].counts || isStrings(seen)) return 0;
  if (!seen.sheet) return seen.format === "uci" && !/^\s*\d+\s*$/.test(seen.lines[0]) ? 1 : 1e9;
  return seen.format === "wide-table"
    ? seen.sheet.columns.length
    : seen.format === "pairs"
      ? 4
      : 50;
}

/** Works out what each of the files is for. */
export async function assignRoles(inputs: Input[], options: ReadOptions): Promise<Roles> {
  // Guesses about a table's shape are for the main file; the others are read as they seem.
  const plain = { ...options, separator: null, header: null, sheet: null };
  const roles: Roles = { main: [], companions: {}, lists: [], unused: [] };
  let left = inputs;
  for (const role of Object.keys(COMPANION_OPTIONS) as Companion[]) {
    const name = options[role];
    if (name === NONE) continue;
    const input = left.find((other) =>
      name
        ? other.name === name
        : role === "stopList" && left.length > 1 && STOP_LIST.test(other.name),
    );
    if (name && !input)
      throw new InputError(
        `"${name}" is not among the files. Add it, or leave --${COMPANION_OPTIONS[role].flag} out.`,
      );
    if (input) roles.companions[role] = await recognise(input, plain, null);
    left = left.filter((other) => other !== input);
  }
  if (left.length === 0)
    throw new InputError("There is nothing to read. Give a file of counts or of texts.");

  const isProse = (input: Input): boolean =>
    /\.(txt|md|markdown|text)(\.gz)?$|(^|\/)[^./]+$/i.test(input.name);
  const pile = left.filter(isProse).length > 8;
  const all: Seen[] = [];
  for (const input of left) {
    try {
      // In a pile of texts, one that happens to look like a table is still a text.
      all.push(
        await recognise(
          input,
          left.length === 1 ? options : plain,
          left.length === 1 ? options.format : pile && isProse(input) ? "files" : null,
        ),
      );
    } catch (error) {
      if (!(error instanceof InputError) || !pile) throw error;
      roles.unused.push(input.name);
    }
  }
  if (all.length === 1) return { ...roles, main: all };

  const again = (seen: Seen): Promise<Seen> => recognise(seen.input, options, options.format);
  const ranked = all.toSorted((a, b) => claim(b) - claim(a));
  const loose = all.filter(
    (seen) => !seen.sheet && !FORMATS[seen.format].counts && seen.format !== "json",
  );
  const describing = pile || (loose.length > 2 && claim(ranked[0]) < 10);
  if (claim(ranked[0]) > 0 && !describing && options.format !== "files") {
    if (claim(ranked[1]) >= Math.max(50, claim(ranked[0]))) {
      throw new InputError(
        `Both ${ranked[0].input.name} and ${ranked[1].input.name} hold counts. Give one matrix at a time.`,
      );
    }
    roles.main = [await again(ranked[0])];
    for (const seen of ranked.slice(1)) {
      if (README.test(seen.input.name)) roles.unused.push(seen.input.name);
      else if (isList(seen)) roles.lists.push(seen);
      else if (!roles.companions.metadata && options.metadata !== NONE)
        roles.companions.metadata = seen;
      else roles.unused.push(seen.input.name);
    }
    return roles;
  }

  const tables = all.filter(
    (seen) =>
      !loose.includes(seen) && !(loose.length > 0 && isProse(seen.input) && !seen.sheet?.header),
  );
  const texts = all.filter((seen) => !tables.includes(seen));
  const longest = (seen: Seen): number =>
    Math.max(0, ...(seen.sheet?.columns.map((column) => column.meanLength) ?? []));
  const top = Math.max(0, ...tables.map(longest));
  roles.main =
    texts.length > 1 || (texts.length === 1 && top < 60)
      ? texts
      : tables.filter((seen) => longest(seen) >= top / 3);
  for (const seen of all.filter((other) => !roles.main.includes(other))) {
    if (!seen.sheet) roles.lists.push(seen);
    else if (!roles.companions.metadata && options.metadata !== NONE)
      roles.companions.metadata = seen;
    else roles.unused.push(seen.input.name);
  }
  if (roles.main.length === 1 || options.format)
    roles.main = await Promise.all(roles.main.map(again));
  else if (roles.main === texts && !texts.every((seen) => seen.format === "mallet")) {
    for (const seen of texts) seen.format = "files";
  }
  return roles;
}
