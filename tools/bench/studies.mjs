import { bisectRight, cumsum, mean, randomGamma, randomLcg, range, sum } from "d3";

// Made-up studies of two groups whose true shares are known. Most shares are zero, as in real ones.

/** A document gives 50% to 95% to one topic and a part of the rest to a second. This is their mean sum. */
const EXPLAINED = 0.725 + 0.275 / 2;

/**
 * @typedef {object} Plan
 * @property {number[]} sizes The sources in each group.
 * @property {number} [topics]
 * @property {(random: () => number) => number} [each] How many documents a source has.
 * @property {number} [likeness] The lower, the more sources differ. Without it they do not.
 * @property {"passages" | "copies" | "sources"} [as] What the documents of a source are.
 * @property {number} [gap] How much more the first group has of the first topic.
 */

const few = (random) => 20 + Math.floor(40 * random());

/** @type {Record<string, Plan>} */
export const PLANS = {
  "5 and 5": { sizes: [5, 5], topics: 4 },
  "5 and 50": { sizes: [5, 50], topics: 8 },
  "5 and 500": { sizes: [5, 500] },
  "25 and 25": { sizes: [25, 25] },
  "25 and 500": { sizes: [25, 500], topics: 30 },
  "70 and 500": { sizes: [70, 500], topics: 30 },
  "100 and 100": { sizes: [100, 100] },
  "500 and 500": { sizes: [500, 500], topics: 30 },
  "5 and 5 long texts": { sizes: [5, 5], topics: 4, each: few, likeness: 0.2, as: "passages" },
  "8 and 20 long texts": { sizes: [8, 20], topics: 8, each: few, likeness: 2, as: "passages" },
  "100 and 100, a tenth copied": {
    sizes: [100, 100],
    each: (random) => (random() < 0.1 ? 2 + Math.floor(20 * random()) : 1),
    as: "copies",
  },
  "3 and 3 sources": { sizes: [3, 3], each: () => 100, likeness: 20, as: "sources" },
  "6 and 6 sources": { sizes: [6, 6], each: few, likeness: 10, as: "sources" },
  "20 and 20 uneven sources": {
    sizes: [20, 20],
    each: (random) => Math.ceil(2 / (random() + 0.02)),
    likeness: 10,
    as: "sources",
  },
};

/**
 * A corpus with a column `group`, its subjects, and each topic's true share of each group.
 * @param {Plan} plan
 * @param {() => number} random
 */
export function madeUp({ sizes, topics = 12, each, likeness, as, gap = 0 }, random) {
  const scaled = (weights) => weights.map((weight) => weight / sum(weights));
  const usual = scaled(range(topics).map((topic) => 1 / (topic + 4)));
  const first = usual[0] + gap / EXPLAINED;
  const raised = usual.map((part, t) => (t === 0 ? first : (part * (1 - first)) / (1 - usual[0])));
  const gamma = randomGamma.source(random);
  const [documents, columns] = [[], range(topics).map(() => [])];
  for (const [group, parts] of [raised, usual].entries())
    for (const source of range(sizes[group])) {
      const bounds = cumsum(likeness ? parts.map((part) => gamma(likeness * part)()) : parts);
      const topic = () => Math.min(topics - 1, bisectRight(bounds, random() * bounds[topics - 1]));
      let text;
      for (const _ of range(each?.(random) ?? 1)) {
        if (!text || as !== "copies") {
          const main = 0.5 + 0.45 * random();
          text = { key: documents.length, parts: [topic(), topic()], main, rest: random() };
        }
        for (const column of columns) column.push(0);
        columns[text.parts[0]][documents.length] += text.main;
        columns[text.parts[1]][documents.length] += (1 - text.main) * text.rest;
        documents.push({ group: "ab"[group], source: `${group}-${source}`, key: text.key });
      }
    }
  const column = (name, key) => ({ name, values: documents.map((one) => one[key]) });
  const named = { passages: "source text", sources: "blog" }[as];
  return {
    corpus: corpusOf(
      documents.map(({ key }) => key),
      [column("group", "group"), ...(named ? [column(named, "source")] : [])],
    ),
    subjects: subjectsOf(columns),
    truth: [raised, usual].map((parts) => parts.map((part) => part * EXPLAINED)),
  };
}

/**
 * Documents of four words, which are the same where their keys are.
 * @param {number[]} keys
 * @param {{ name: string, values: string[] }[]} metadata
 */
export function corpusOf(keys, metadata) {
  return {
    metadata,
    vocabulary: ["a", "b", "c", "d"],
    counts: {
      documents: keys.length,
      words: 4,
      offsets: Uint32Array.from(range(keys.length + 1), (d) => 4 * d),
      ids: new Uint8Array(4 * keys.length).map((_, at) => at % 4),
      values: new Uint32Array(4 * keys.length).map((_, at) => (at % 4 ? 1 : 1 + keys[at / 4])),
    },
  };
}

/** @param {ArrayLike<number>[]} columns Each topic's shares, by document. */
export const subjectsOf = (columns) => ({
  noun: "topic",
  counted: new Uint8Array(columns[0].length).fill(1),
  subjects: columns.map((column, id) => ({ id, name: `t${id}`, hue: id, values: () => column })),
});

/**
 * Over many studies: the part with any clear topic and with the first one clear, and the parts of the
 * intervals for differences and for the first group's shares that hold the truth.
 * @param {{ studyOf: Function, contrastOf: Function, trendOf: Function }} analysis
 * @param {Plan} plan
 * @param {number} studies
 */
export function simulate({ studyOf, contrastOf, trendOf }, plan, studies, seed = 1) {
  const random = randomLcg(seed);
  const holds = ({ low, high }, truth) => (low === null ? null : +(low <= truth && truth <= high));
  const runs = range(studies).map(() => {
    const { corpus, subjects, truth } = madeUp(plan, random);
    const study = studyOf(corpus, subjects, { column: "group" });
    const { differences } = contrastOf(study, { group: "a" });
    return {
      any: +differences.some(({ clear }) => clear),
      found: +differences.some(({ clear, subject }) => clear && subject.id === 0),
      differences: mean(differences, (one) =>
        holds(one, truth[0][one.subject.id] - truth[1][one.subject.id]),
      ),
      shares: mean(study.subjects, (one) => holds(trendOf(study, one)[0], truth[0][one.id])),
    };
  });
  return Object.fromEntries(
    Object.keys(runs[0]).map((key) => [key, mean(runs, (run) => run[key])]),
  );
}
