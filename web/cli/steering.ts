import { type Change, type Step, splitWords } from "../../shared/changes.ts";
import { InputError } from "../../shared/errors.ts";
import type { NodeId } from "../../shared/model.ts";
import type { Values } from "../../shared/option.ts";
import { textOption } from "../../shared/option.ts";
import type { Project } from "../../shared/project.ts";
import { percent, plural } from "../base/wording.ts";
import { describeExchange, describeRest } from "../editing/describe.ts";
import type { MovedTopic, Outcome } from "../editing/outcome.ts";
import { RERUNS_OPTION } from "../jobs/reruns.ts";
import type { Edit } from "../jobs/steer.ts";
import { readCodebook } from "../node/open.ts";
import { topicsOf } from "../topics/sources.ts";
import { tallyMarks } from "../topics/stability.ts";

// The flags that steer a model, and what is said of their results.

const list = (flag: string, label: string, help: string) =>
  ({ kind: "list", flag, label, help, default: null }) as const;

export const SEEDS_OPTION = textOption(
  "seeds",
  "Codebook",
  "A file whose lines, “Name: word, word”, each become a theme of your own.",
);

export const COVER_OPTION = {
  kind: "switch",
  flag: "cover",
  label: "Cover",
  help: "With --seeds: every document belongs to one of the categories.",
  default: false,
} as const;

export const EDIT_OPTIONS = {
  merge: list("merge", "Merge", "ID,ID: make these topics one."),
  split: list("split", "Split", "ID: make this topic two."),
  remove: list("remove", "Remove", "ID: remove this topic."),
  add: list("add", "Add", "ID=WORD: add a word to a topic."),
  takeOut: list("take-out", "Take out", "ID=WORD: take a word out of a topic."),
  drop: list("drop", "Drop", "Words to leave out of every topic, separated by commas."),
  restore: list("restore", "Restore", "Dropped words to take back."),
  seeds: SEEDS_OPTION,
  cover: COVER_OPTION,
  move: list(
    "move",
    "Move",
    "ID=THEME: put a topic in a theme of your own, old or new, or in Other.",
  ),
  disband: list("disband", "Disband", "ID: do away with a theme of your own, and keep its topics."),
  name: list("name", "Name", "ID=TEXT: name a topic or a theme."),
  note: list("note", "Note", "ID=TEXT: write a note on a topic or a theme."),
  hide: list("hide", "Hide", "ID: hide a topic, or a theme's topics."),
  show: list("show", "Show", "ID: show it again."),
  reruns: RERUNS_OPTION,
};

type Listed = Exclude<keyof typeof EDIT_OPTIONS, "seeds" | "cover" | "reruns">;

export async function editFrom(given: Values<typeof EDIT_OPTIONS>): Promise<Edit> {
  const refuse = (key: Listed, form: string, text: string): never => {
    throw new InputError(`--${EDIT_OPTIONS[key].flag} takes ${form}, not "${text}".`);
  };
  const lists = (key: Listed): NodeId[][] =>
    (given[key] ?? []).map((text) =>
      /^\s*\d+\s*(,\s*\d+\s*)*$/.test(text)
        ? text.split(",").map(Number)
        : refuse(key, "ids, such as 3,7", text),
    );
  const pairs = (key: Listed): [NodeId, string][] =>
    (given[key] ?? []).map((text) => {
      const [, id, value] = /^\s*(\d+)\s*=(.*)$/s.exec(text) ?? refuse(key, "ID=TEXT", text);
      return [Number(id), value.trim()];
    });
  const words = (key: Listed): Change["add"] => pairs(key).map(([id, word]) => ({ id, word }));
  return {
    merge: lists("merge"),
    split: lists("split").flat(),
    remove: lists("remove").flat(),
    add: words("add"),
    takeOut: words("takeOut"),
    drop: given.drop?.flatMap(splitWords),
    restore: given.restore?.flatMap(splitWords),
    codebook: given.seeds === null ? [] : await readCodebook(given.seeds),
    cover: given.cover,
    // A name that would be taken for an id stands in double quotes.
    move: pairs("move").map(([id, theme]) => ({
      id,
      theme: /^\d+$/.test(theme) ? Number(theme) : theme.replace(/^"(.*)"$/s, "$1"),
    })),
    disband: lists("disband").flat(),
    name: Object.fromEntries(pairs("name")),
    note: Object.fromEntries(pairs("note")),
    hide: lists("hide").flat(),
    show: lists("show").flat(),
    reruns: given.reruns,
  };
}

function describeMoved(lead: string, topic: MovedTopic): string {
  const { id, shares, words, gained, lost } = topic;
  const sizes = new Set(shares.flatMap((share) => (share === null ? [] : percent(share))));
  const figures = [[...sizes].join(" to "), shares[0] !== null && describeExchange(topic)].filter(
    Boolean,
  );
  const moved = [...gained.map((word) => `+${word}`), ...lost.map((word) => `−${word}`)];
  return [
    `${shares[0] === null ? "New" : lead} topic ${id}`,
    figures.length > 0 ? ` (${figures.join("; ")})` : "",
    `: ${words.join(", ")}`,
    moved.length > 0 ? ` (${moved.join(" ")})` : "",
  ].join("");
}

export function describeOutcome(outcome: Outcome): string[] {
  return [
    ...outcome.changed.map((topic) => describeMoved("Changed", topic)),
    ...outcome.others.map((topic) => describeMoved("Also moved:", topic)),
    ...describeRest(outcome),
  ];
}

export function describeGone({ went }: Pick<Step, "went">): string[] {
  return went.map(({ id, name }) => `Topic ${id} is gone: ${name}`);
}

export function describeThemes(project: Project): string[] {
  const seeded = project.mine?.themes.some(({ seeds }) => seeds.length > 0);
  return [
    ...topicsOf(project)
      .cut("mine")
      .nodes.map(
        ({ id, name, members, share }) =>
          `Theme ${id}, ${name}: ${plural(members.length, "topic")}${share === null ? "" : `, ${percent(share)}`}`,
      ),
    ...(seeded
      ? ["These are shares of the text. To count the documents that mention each, use --codebook."]
      : []),
  ];
}

export function describeStability(project: Project): string {
  const counts = tallyMarks(topicsOf(project).all).map(([mark, count]) => `${count} ${mark}`);
  return `Over ${plural(project.reruns?.runs.length ?? 0, "rerun")}: ${counts.join(", ")}`;
}
