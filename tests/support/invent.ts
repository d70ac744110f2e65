import { randomLcg, range } from "d3";
import { topicsOf } from "../../web/topics/sources.ts";
import { themeTreeOf } from "../../web/topics/theme-tree.ts";
import { documentSharesFrom } from "./shares.ts";

/** A made-up project whose ids have gaps, whose links are a forest, and whose shares often tie. */
export function invent(units, seed, annotations = {}) {
  const random = randomLcg(seed);
  const pick = (count) => Math.floor(random() * count);
  const ids = range(units).map((unit) => 3 * (units - unit));
  const free = range(units);
  const merges = range(units - 1).flatMap((join) => {
    const pair = [0, 1].map(() => free.splice(pick(free.length), 1)[0]);
    free.push(units + join);
    return pair;
  });
  const rows = range(200).map((d) => {
    const row = ids.map(() => 0);
    for (let i = 0; i < d % 9; i++) row[pick(units)] += 1 / 15;
    return row;
  });
  const lengths = rows.map((_, d) => (d % 18 === 0 ? 0 : 50));
  const vocabulary = range(6).map((word) => `${"abcdef"[word]}word`);
  const connections = range(6 * units);
  const project = {
    fit: {
      notices: [],
      model: {
        ids,
        vocabulary,
        wordBias: vocabulary.map(() => 0),
        parent: ids.map((_, unit) => (unit % 7 === 0 ? -1 : pick(unit))),
        linkWeight: ids.map(() => random() - 0.5),
        offsets: range(units + 1).map((unit) => 6 * unit),
        words: connections.map((at) => at % 6),
        weights: connections.map((at) => (at % 6 === 5 ? -9 : 0.1 + random())),
        origin: connections.map(() => 0),
      },
      statistics: {
        wordTotals: vocabulary.map(() => 9),
        prevalence: ids.map(() => 0.5),
        coherence: ids.map(() => 0),
      },
    },
    outline: themeTreeOf(ids, { merges, usual: Math.min(10, units) }),
    survey: {
      accounts: connections.map((at) => (at % 6 === 5 ? 0 : random())),
      reach: vocabulary.map(() => units * (1 + 9 * random())),
    },
    shares: documentSharesFrom(rows, lengths),
    summary: null,
    annotations,
  };
  return { project, topics: topicsOf(project), rows: rows.filter((_, d) => lengths[d] > 0) };
}
