import type { Category } from "../../shared/changes.ts";
import { InputError } from "../../shared/errors.ts";
import type { NodeId } from "../../shared/model.ts";
import { OTHER } from "../topics/own.ts";
import type { Topics } from "../topics/topics.ts";
import { sameName } from "./annotate.ts";

// A codebook is text with a line for each category: `Name: word, word`.

/** What would end a name or a word stands in double quotes, as in a spreadsheet. */
const quoted = (text: string, ends: RegExp): string =>
  ends.test(text) ? `"${text.replaceAll('"', '""')}"` : text;

export function categoryLine({ name, seeds }: Category): string {
  const words = seeds.map((seed) => quoted(seed, /[,;\t"，、；]/)).join(", ");
  // A spreadsheet would take the first four for a formula.
  return `${quoted(name, /[:：\t"]|^[#=+@-]/)}: ${words}`.trimEnd();
}

const unquoted = (text: string): string =>
  (/^"(.*)"$/s.exec(text.trim())?.[1].replaceAll('""', '"') ?? text).trim().normalize("NFC");

export const cellsOf = (text: string): string[] =>
  (text.match(/\s*"(?:[^"]|"")*"|[^,;\t，、；]+/g) ?? []).map(unquoted).filter(Boolean);

export function readLine(line: string): Category | null {
  const [, name, rest] = /^\s*("(?:[^"]|"")*"|[^:：\t"][^:：\t]*)\s*[:：\t](.*)$/s.exec(line) ?? [];
  if (name !== undefined) return { name: unquoted(name), seeds: [...new Set(cellsOf(rest))] };
  // A spreadsheet saves a line that has commas as one quoted cell.
  const cells = cellsOf(line);
  return cells.length === 1 && cells[0] !== line.trim() ? readLine(cells[0]) : null;
}

/** Blank lines, and those that begin with #, are passed over. A category may have no seeds. */
export function parseCodebook(text: string, file?: string): Category[] {
  const categories: Category[] = [];
  for (const [i, line] of text.split(/\r\n?|\n/).entries()) {
    if (/^[\s,;]*$|^\s*#/.test(line)) continue;
    const refuse = (cause: string): InputError => new InputError(cause, { file, line: i + 1 });
    const category = readLine(line);
    if (!category?.name)
      throw refuse("Write a name, a colon and its words, as in “Health: doctor, hospital”.");
    if (sameName(category.name, OTHER))
      throw refuse(`“${OTHER}” holds the topics that fit no category. Rename or remove this line.`);
    if (categories.some(({ name }) => sameName(name, category.name)))
      throw refuse(`“${category.name}” is there twice. Put all its words on one line.`);
    categories.push(category);
  }
  if (categories.length === 0)
    throw new InputError(
      "There is no category. Write one a line, as in “Health: doctor, hospital”.",
      { file },
    );
  return categories;
}

/** Holds categories that were never text to the same rules. */
export function checkCodebook(categories: Category[]): Category[] {
  return categories.length > 0 ? parseCodebook(codebookText(categories)) : [];
}

/** As many as are suggested for a category. */
const SEEDS = 5;

/** The user's own themes. For use elsewhere, one that was sorted by hand is given its leading words. */
export function codebookOf(topics: Topics, filled = false): Category[] {
  return topics.source.mine.themes.map(({ id, name, seeds }) => {
    const node = topics.node(id);
    return {
      name: node?.given ?? name,
      seeds: seeds.length > 0 || !filled ? seeds : (node?.leading.slice(0, SEEDS) ?? []),
    };
  });
}

export function codebookText(categories: Category[]): string {
  return categories.map((category) => `${categoryLine(category)}\n`).join("");
}

/** What makes the user's themes those of a codebook that they have rewritten. */
export interface Revision {
  renamed: { id: NodeId; name: string }[];
  disband: NodeId[];
  codebook: Category[];
}

/** The user's own themes as they stand, to know later what was rewritten. */
export function linesOf(topics: Topics): (Category & { id: NodeId })[] {
  return codebookOf(topics).map((line, i) => ({ ...line, id: topics.source.mine.themes[i].id }));
}

/** Two lines are of one theme under two names if most of the seeds of each are the other's. */
function renames({ seeds: old }: Category, { seeds }: Category): boolean {
  const common = old.filter((seed) => seeds.includes(seed)).length;
  return 2 * common >= Math.max(old.length, seeds.length);
}

/**
 * Only what the user rewrote of the lines that they were `shown`: a theme that was made, renamed or
 * disbanded in some other way since stays so. A line that is gone disbands its theme.
 */
export function revisionTo(
  topics: Topics,
  wanted: Category[],
  shown = linesOf(topics),
  regather = false,
): Revision {
  const present = new Map(linesOf(topics).map((line) => [line.id, line]));
  const themes = new Map(
    wanted.map((line) => [line, shown.find(({ name }) => sameName(name, line.name))]),
  );
  const unclaimed = () => shown.filter((line) => ![...themes.values()].includes(line));
  for (const line of wanted)
    themes.set(line, themes.get(line) ?? unclaimed().find((old) => renames(old, line)));
  const revision: Revision = {
    renamed: [],
    disband: unclaimed().flatMap(({ id }) => (present.has(id) ? id : [])),
    codebook: [],
  };
  let reseeded = regather;
  for (const [line, old] of themes) {
    const now = old && present.get(old.id);
    const [sameSeeds, named] = [String(old?.seeds) === String(line.seeds), old?.name !== line.name];
    if (old && !now && sameSeeds && !named) continue;
    if (now && named) revision.renamed.push({ id: now.id, name: line.name });
    reseeded ||= !now || !sameSeeds;
    revision.codebook.push({ name: now && !named ? now.name : line.name, seeds: line.seeds });
  }
  return reseeded ? revision : { ...revision, codebook: [] };
}
