import { mean, range, sum } from "d3";
import { expect, test } from "vitest";
import { wordScore } from "../../shared/shares.ts";
import { graphml } from "../../web/exports/graphml.ts";
import { topicRows } from "../../web/exports/tables.ts";
import { branchesOf, NO_HUE } from "../../web/topics/branches.ts";
import { counting } from "../../web/topics/sources.ts";
import { countAllMains } from "../../web/topics/tally.ts";
import { joinAlongLinks, themeTreeOf } from "../../web/topics/theme-tree.ts";
import { Topics } from "../../web/topics/topics.ts";
import { invent } from "../support/invent.ts";
import { documentSharesFrom } from "../support/shares.ts";

test.each([1, 2, 25])(
  "each cut of %i topics holds them all once, inside the coarser cuts",
  (units) => {
    const { topics } = invent(units, 0.3);
    expect(new Set(topics.everyNode().map(({ id }) => id)).size).toBe(2 * units - 1);
    for (const count of range(1, units + 2)) {
      const { nodes } = topics.cut(count);
      expect(nodes).toHaveLength(Math.min(count, units));
      expect(nodes.flatMap(({ members }) => members).sort()).toEqual(
        topics.all.map(({ id }) => id).sort(),
      );
      for (const node of nodes)
        expect(topics.cut(count - 1).holding(node).members).toEqual(
          expect.arrayContaining(node.members),
        );
      const hues = nodes.map(({ hue }) => hue).filter((hue) => hue !== NO_HUE);
      if (count <= 10) expect(new Set(hues.map((hue) => hue % 10)).size).toBe(hues.length);
    }
  },
);

test("shares and correlations are those of the dense table, without the empty documents", () => {
  const { topics, rows } = invent(25, 0.6);
  const column = (node) => rows.map((row) => sum(node.units, (unit) => row[unit]));
  for (const node of topics.everyNode()) expect(node.share).toBeCloseTo(mean(column(node)), 4);
  const centred = (node) => column(node).map((value, _, all) => value - mean(all));
  const dot = (a, b) => sum(a, (value, d) => value * b[d]);
  for (const { a, b, correlation } of topics.links) {
    const [x, y] = [centred(a), centred(b)];
    expect(correlation).toBeCloseTo(dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y)), 3);
  }
});

test.each([0.1, 0.4, 0.8])(
  "main themes counted for all cuts at once are those counted one by one (%f)",
  (seed) => {
    const { source, documentShares } = invent(25, seed).topics;
    const oneByOne = Object.fromEntries(range(1, 26).map((count) => [count, source.mains(count)]));
    expect(countAllMains(documentShares, source.hierarchy)).toEqual(oneByOne);
    // Every ninth document has no share.
    expect(sum(oneByOne[7])).toBe(200 - Math.ceil(200 / 9));
  },
);

test("a filter changes the figures and not the themes", () => {
  const { project, topics } = invent(4, 0.2);
  const shares = documentSharesFrom([
    [0.6, 0.2, 0, 0],
    [0, 0, 0, 1],
  ]);
  const filtered = new Topics(counting(topics.source, shares, (d) => d === 0));
  expect(filtered.all.map(({ share }) => share)).toEqual([0.6, 0.2, 0, 0]);
  expect(filtered.all.map(filtered.cut().documents)).toEqual([1, 0, 0, 0]);
  expect(filtered.links.map(({ correlation }) => correlation)).toEqual([null, null, null]);
  expect(filtered.cut(1).nodes[0].id).toBe(project.outline.joins.at(-1).id);
});

test("a theme's words are ordered by the sum of its topics' accounts", () => {
  const { project, topics } = invent(25, 0.7);
  const { accounts, reach } = project.survey;
  for (const node of topics.themes().nodes) {
    const score = (word) =>
      wordScore(
        sum(node.units, (unit) => accounts[6 * unit + word]),
        reach[word],
        node.units.length > 1 ? 0.2 ** 2 : 0.2,
      );
    expect(topics.words(node, 9, 0.2).map(({ word }) => word)).toEqual(
      range(5)
        .sort((a, b) => score(b) - score(a))
        .map((word) => project.fit.model.vocabulary[word]),
    );
  }
});

test("a theme that survives a new hierarchy keeps its id, and no other takes an old one", () => {
  const before = themeTreeOf([1, 2, 3, 4], { merges: [0, 1, 4, 2, 5, 3], usual: 2 });
  const after = themeTreeOf([1, 2, 3, 4], { merges: [2, 3, 1, 0, 4, 5], usual: 2 }, before);
  expect([before, after].map(({ joins }) => joins.map(({ id }) => id))).toEqual([
    [5, 6, 7],
    [8, 5, 7],
  ]);
});

test("before it is measured, a topic with no link joins last", () => {
  const ids = [1, 2, 3, 4, 5];
  const { cut } = branchesOf(ids, themeTreeOf(ids, joinAlongLinks([-1, -1, 1, 2, 2])));
  expect(cut(2).map(({ members }) => members)).toEqual([[1], [2, 3, 4, 5]]);
});

test("exports have the words as they are shown, with their signs, and mark what is hidden", () => {
  const { topics } = invent(3, 0.5, { 9: { hidden: true } });
  const outlook = { topics, level: topics.cut(), themes: topics.themes() };
  const firstWords = (order) => {
    const [header, row] = topicRows({ ...outlook, order });
    return ["word_1", "shown_1"].map((name) => row[header.indexOf(name)]);
  };
  expect(firstWords("weight")).toEqual(["fword", "−fword"]);
  expect(firstWords(1)).toEqual(["fword", topics.words(topics.node(9), 1, 1)[0].word]);
  expect(graphml(outlook).match(/(?<="hidden">)\w+/g)).toEqual(["true", "false", "false"]);
});
