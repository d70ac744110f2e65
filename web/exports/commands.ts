import { type Category, type Flags, joinWords, type Step } from "../../shared/changes.ts";
import type { Filter } from "../../shared/filter-options.ts";
import type { Project } from "../../shared/project.ts";
import { categoryLine } from "../editing/codebook.ts";

// The shell commands that repeat a project.

export const MODEL = "repeated.espalier";
/** A temporary file, since one beside the documents could be read as one of them. */
const CODEBOOK = '"$codebook"';

/** As one word of a POSIX shell. */
export function quote(text: string): string {
  return /^[\w%+,./:=@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function flag(name: string, value: Flags[string]): string {
  if (value === true) return `--${name}`;
  // A value that begins with a dash would be taken for another flag.
  return `--${name}${String(value).startsWith("-") ? "=" : " "}${quote(String(value))}`;
}

const each = (name: string, values: (string | number)[] = []): string[] =>
  values.map((value) => flag(name, value));

const edit = (flags: string[]): string[] =>
  flags.length > 0 ? [`espalier edit ${MODEL} ${flags.join(" ")} --out ${MODEL}`] : [];

function writeCodebook(codebook: Category[]): string {
  return `codebook=$(mktemp); printf '%s\\n' ${codebook.map((one) => quote(categoryLine(one))).join(" ")} > ${CODEBOOK}`;
}

function commandsOf({ fit, change, renamed }: Step): string[] {
  const {
    merge,
    split,
    remove,
    add,
    takeOut,
    drop,
    restore,
    disband,
    codebook = [],
    cover,
    move,
  } = change;
  const pairs = (list: typeof add) => list?.map(({ id, word }) => `${id}=${word}`);
  const flags = [
    ...each("merge", merge?.map(String)),
    ...each("split", split),
    ...each("remove", remove),
    ...each("add", pairs(add)),
    ...each("take-out", pairs(takeOut)),
    ...each("drop", listed(drop)),
    ...each("restore", listed(restore)),
    ...each("disband", disband),
    ...(codebook.length > 0 ? [`--seeds ${CODEBOOK}`] : []),
    ...(cover ? [flag("cover", true)] : []),
    ...each(
      "move",
      move?.map(
        ({ id, theme }) =>
          `${id}=${typeof theme === "string" && /^(\d+|".*")$/s.test(theme) ? `"${theme}"` : theme}`,
      ),
    ),
  ];
  const before = [
    ...edit(renamed.map(({ id, name }) => flag("name", `${id}=${name}`))),
    ...(codebook.length > 0 ? [writeCodebook(codebook)] : []),
  ];
  if (!fit) return [...before, ...edit(flags)];
  const words = [
    "espalier fit",
    ...fit.files.map((file) => quote(file.startsWith("-") ? `./${file}` : file)),
    ...(fit.again ? [`--from ${MODEL} --reset`] : []),
    ...Object.entries(fit.flags).map(([name, value]) => flag(name, value)),
    ...flags,
    `--out ${MODEL}`,
  ];
  return [...before, words.join(" ")];
}

const listed = (words: string[] = []): string[] => (words.length > 0 ? [joinWords(words)] : []);

/** Names, notes and hiding do not change the model, so they are set once, at the end. */
function annotating({ fit, outline, mine, annotations }: Project): string[] {
  const topics = new Set(fit.model.ids);
  const own = mine ? [...mine.themes.map(({ id }) => id), mine.other] : [];
  const nodes = [...topics, ...outline.joins.map(({ id }) => id), ...own];
  return edit(
    nodes.flatMap((id) => {
      const { name = "", note = "", hidden = false } = annotations[id] ?? {};
      return [
        ...each("name", name ? [`${id}=${name}`] : []),
        ...each("note", note ? [`${id}=${note}`] : []),
        ...each("hide", hidden && topics.has(id) ? [id] : []),
      ];
    }),
  );
}

/**
 * The commands that make the same project again from its files, edits included, one a line. Null if
 * that cannot be done: its log was left out or began later than it, or its learning was stopped.
 */
export function commandsFor(project: Project): string[] | null {
  const { log, reruns } = project;
  if (
    !log[0]?.fit?.files.length ||
    log[0].fit.again ||
    log.some(({ unrepeatable }) => unrepeatable)
  )
    return null;
  return [
    ...log.flatMap((step, i) => [
      ...commandsOf(step),
      ...(reruns && Math.min(reruns.after, log.length) === i + 1
        ? edit([flag("reruns", reruns.runs.length)])
        : []),
    ]),
    ...annotating(project),
  ];
}

/** A model is learned from all its documents, so a filter is repeated in what is exported from it. */
export function filteredExports(filter: Filter): string[] {
  const flags = Object.entries(filter).map(([name, value]) => flag(name, value as Flags[string]));
  return ["topics", "shares"].map(
    (kind) => `espalier export ${MODEL} --as ${kind} ${flags.join(" ")} --out repeated-${kind}.csv`,
  );
}
