import type { Change, TopicWord } from "../../shared/changes.ts";
import { InputError } from "../../shared/errors.ts";
import type { NodeId } from "../../shared/model.ts";
import type { Project } from "../../shared/project.ts";
import { containing } from "../corpus/dropped.ts";
import { checkCodebook } from "../editing/codebook.ts";
import { topicsOf } from "../topics/sources.ts";
import type { Node, Topics } from "../topics/topics.ts";
import { spell } from "./seeds.ts";

// Refuses a change that cannot be made, before any work is done.

function refuse(message: string): never {
  throw new InputError(message);
}

export function nodeIn(topics: Topics, id: NodeId): Node {
  return topics.node(id) ?? refuse(`There is no topic or theme ${id}. See the list of topics.`);
}

function topicIn(topics: Topics, id: NodeId): Node {
  const node = nodeIn(topics, id);
  if (node.kind === "topic") return node;
  return refuse(`${id} is a theme, and not a topic. Its topics are ${node.members.join(", ")}.`);
}

function checkShape(topics: Topics, change: Change): void {
  const { merge = [], split = [], remove = [], add = [], takeOut = [], move = [] } = change;
  if (merge.some((ids) => new Set(ids).size < 2)) refuse("Give two or more topics to merge.");
  const ending = [...merge.flat(), ...split, ...remove];
  const staying = [...add, ...takeOut, ...move].map(({ id }) => id);
  for (const id of [...ending, ...staying]) topicIn(topics, id);
  const twice = ending.find((id, i) => ending.indexOf(id) < i || staying.includes(id));
  if (twice !== undefined) refuse(`Topic ${twice} is in two edits. Make them one after the other.`);
  if (remove.length === topics.all.length) refuse("A model needs a topic. Leave at least one.");
}

function checkThemes(topics: Topics, { disband = [], move = [] }: Change): void {
  const { themes, other } = topics.source.mine;
  const own = themes.map(({ id }) => id);
  const targets = [other, ...own.filter((id) => !disband.includes(id))];
  const wrong =
    disband.find((id) => !own.includes(id)) ??
    move.find(({ theme }) => typeof theme === "number" && !targets.includes(theme))?.theme;
  if (wrong !== undefined) refuse(`${wrong} is not one of your own themes. Give its name or id.`);
  if (move.some(({ theme }) => theme === "")) refuse("Give the theme a name.");
}

export function checkCover({ codebook = [], cover }: Change): void {
  if (cover && !codebook.some(({ seeds }) => seeds.length > 0))
    refuse("--cover says that a codebook covers the corpus. Give one with --seeds.");
}

/** The change with its words spelled as the corpus has them, and with no empty list. */
export function checkChange(project: Project, change: Change): Change {
  const { corpus, tokenizing, choice, fit } = project;
  const topics = topicsOf(project);
  checkShape(topics, change);
  checkThemes(topics, change);
  checkCover(change);
  const spelled = (typed: string): string => {
    const words = corpus ? spell({ corpus, tokenizing }, typed) : [];
    if (words.length > 1)
      refuse(`“${typed}” is read as ${words.length} words. Give one at a time.`);
    if (words.length === 0 && tokenizing?.stopWords.includes(typed.toLowerCase()))
      refuse(`“${typed}” is on the stop list. To use it, learn from the files with another list.`);
    return words[0] ?? refuse(`“${typed}” is not in the texts. Check its spelling.`);
  };
  const connected = ({ id, word: typed }: TopicWord): TopicWord => {
    const [word, [unit]] = [spelled(typed), topicIn(topics, id).units];
    if (topics.lexicon.unitsOf(word).some((found) => found.unit === unit)) return { id, word };
    return refuse(`Topic ${id} does not have the word “${word}”.`);
  };
  const among = (words: string[], otherwise: string) => (typed: string) => {
    const word = words.includes(typed) ? typed : spelled(typed);
    return words.includes(word) ? word : refuse(`“${word}” ${otherwise}.`);
  };
  const { vocabulary } = fit.model;
  const named = change.drop?.map((typed) => {
    // A word may be modelled only within phrases.
    const word = vocabulary.some(containing([typed])) ? typed : spelled(typed);
    return vocabulary.some(containing([word]))
      ? word
      : refuse(`“${word}” is not one of the model's words.`);
  });
  const back = change.restore?.map(among(choice.dropped, "has not been dropped")) ?? [];
  const staying = containing(choice.dropped.filter((word) => !containing(back)(word)));
  const checked: Change = {
    ...change,
    add: change.add?.map(({ id, word }) => ({ id, word: spelled(word) })),
    takeOut: change.takeOut?.map(connected),
    drop: named && [...new Set([...named, ...vocabulary.filter(containing(named))])],
    restore: [...new Set([...back, ...choice.dropped.filter((word) => !staying(word))])],
    codebook: checkCodebook(change.codebook ?? []),
  };
  const { add = [], takeOut = [], drop = [] } = checked;
  const both = add.find(
    ({ id, word }) =>
      drop.includes(word) || takeOut.some((out) => out.id === id && out.word === word),
  );
  if (both) refuse(`“${both.word}” is both added and taken out. Choose one.`);
  if (vocabulary.filter((word) => !drop.includes(word)).length < 2)
    refuse("Leave at least two words.");
  const given = Object.entries(checked).filter(([, list]) => list === true || list?.length > 0);
  return given.length > 0
    ? Object.fromEntries(given)
    : refuse("There is nothing to change. Give a word.");
}
