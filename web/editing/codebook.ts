import type { Category } from "../../shared/changes.ts";
import { InputError } from "../../shared/errors.ts";
import type { NodeId } from "../../shared/model.ts";
import { OTHER } from "../topics/own.ts";
import type { Topics } from "../topics/topics.ts";

// A codebook is text with a line for each category: `Name: word, word`.

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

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

const cellsOf = (text: string): string[] =>
  (text.match(/\s*"(?:[^"]|"")*"|[^,;\t，、；]+/g) ?? []).map(unquoted).filter(Boolean);

function readLine(line: string): Category | null {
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

/** A new name in the line of one that is gone renames its theme. Any other that is gone is disbanded. */
export function revisionTo(topics: Topics, wanted: Category[]): Revision {
  const present = codebookOf(topics);
  const among = (all: Category[], { name }: Category): Category | undefined =>
    all.find((one) => sameName(one.name, name));
  const renames = (i: number): boolean =>
    wanted.length === present.length && !among(present, wanted[i]);
  const lines = present.map((one, i) => among(wanted, one) ?? (renames(i) ? wanted[i] : undefined));
  const { themes } = topics.source.mine;
  const known = (one: Category): boolean =>
    lines.includes(one) && String(present[lines.indexOf(one)].seeds) === String(one.seeds);
  return {
    renamed: lines.flatMap((line, i) =>
      line && line.name !== present[i].name ? [{ id: themes[i].id, name: line.name }] : [],
    ),
    disband: themes.filter((_, i) => !lines[i]).map(({ id }) => id),
    codebook: wanted.every(known) ? [] : wanted,
  };
}
