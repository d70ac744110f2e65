import { readFileSync } from "node:fs";
import { mean, randomLcg, range } from "d3";
import fc from "fast-check";
import { expect, test } from "vitest";
import { groupingFor } from "../../web/analysis/metadata.ts";
import { readClauses, writeClauses } from "../../web/documents/clauses.ts";
import { narrowedTo, passing } from "../../web/documents/filter.ts";
import { contextIn, mentioner, patternOf, withForms } from "../../web/documents/mentions.ts";
import { excerptOf, sampleOf } from "../../web/documents/samples.ts";
import { filtered, rowsIn } from "../../web/documents/subset.ts";
import { COLOURS } from "../../web/exports/report/style.ts";
import { mapOf } from "../../web/layout/document-map.ts";
import { openSaved } from "../../web/saved/file.ts";
import { counting, topicsOf } from "../../web/topics/sources.ts";
import { Topics } from "../../web/topics/topics.ts";
import { documentSharesFrom } from "../support/shares.ts";

const project = await openSaved({
  name: "saved",
  blob: new Blob([readFileSync("tests/fixtures/saved/topics-2.espalier")]),
});
const { corpus } = project;
const column = (name) => corpus.metadata.find((one) => one.name === name).values;
const [years, desks] = [column("year").map(Number), column("desk")];
const rows = (filter) => rowsIn(passing(project, filter));
const those = (wanted) => range(years.length).filter(wanted);

test("any column and value survive being written as a condition", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a ;|=<>!\\\n") });
  const clause = fc.record({
    column: text.filter(Boolean),
    test: fc.constantFrom("=", "!=", ">=", "<="),
    values: fc.array(text, { minLength: 1 }),
  });
  fc.assert(
    fc.property(
      fc.array(clause, { maxLength: 3 }),
      (clauses) => expect(readClauses(writeClauses(clauses))).toEqual(clauses) && true,
    ),
    { seed: 1 },
  );
});

test("a filter passes the documents that meet all its conditions", () => {
  const has = (d, word) => corpus.texts[d].split(/\W/).includes(word);
  expect(
    rows({ where: "desk = rural; year>=1940", until: "1949-06", containing: "WHEAT, army|sold*" }),
  ).toEqual(
    those(
      (d) =>
        desks[d] === "rural" &&
        years[d] >= 1940 &&
        years[d] <= 1949 &&
        has(d, "wheat") &&
        (has(d, "army") || has(d, "soldiers")),
    ),
  );
  expect(rows({ where: "desk!=rural", since: "1959" })).toEqual(
    those((d) => desks[d] === "city" && years[d] === 1959),
  );
  const cut = topicsOf(project).cut(2);
  expect(rowsIn(passing(project, { main: cut.nodes[1].id, among: 2 }))).toHaveLength(
    cut.documents(cut.nodes[1]),
  );
});

test.each([
  [{ where: "dsek=city" }, "The columns are year, desk"],
  [{ where: "desk=town" }, 'No document\'s desk is "town"'],
  [{ where: "desk" }, "column=value"],
  [{ where: "desk>=many" }, "needs a number"],
  [{ since: "1941-02-30" }, "is not a date"],
  [{ main: 999 }, "no topic or theme 999"],
  [{ containing: "unheard" }, "No document passes"],
])("the filter %j is refused with its cause", (filter, message) => {
  expect(() => filtered(project, filter)).toThrow(message);
});

test("the page's filtered view, an export's filtered copy and a group's own filter agree", () => {
  const by = groupingFor(corpus, { column: "year" });
  const filter = narrowedTo(corpus, {}, by, by.labels.indexOf("1942"), null);
  const passes = passing(project, filter);
  const view = new Topics(
    counting(topicsOf(project).source, project.shares, (d) => passes[d] === 1),
  );
  const copy = filtered(project, filter);
  expect(copy.corpus.texts).toEqual(those((d) => years[d] === 1942).map((d) => corpus.texts[d]));
  const figures = (topics) => topics.all.map((node) => [node.share, topics.cut().documents(node)]);
  expect(figures(topicsOf(copy))).toEqual(figures(view));
  expect(figures(view)).not.toEqual(figures(topicsOf(project)));
});

test("a word is found whole, in its forms, in any script, and in counts where there is no text", () => {
  const texts = ["Taxi!", "A TAX-cut (c++)", "l’été", "我们的税收政策", "they voted"];
  const found = (...terms) => range(5).filter(mentioner({ texts, titles: null }, terms));
  expect([
    found("tax"),
    found("tax*"),
    found("tax cut"),
    found("c++"),
    found("l'été"),
    found("té"),
    found("税收"),
  ]).toEqual([[1], [0, 1], [1], [1], [2], [], [3]]);
  expect(found(...withForms(["vote"], { forms: ["vote voted"] }))).toEqual([4]);
  expect(contextIn({ texts }, 1, patternOf(["tax"]))).toEqual({
    document: 1,
    before: "A ",
    match: "TAX",
    after: "-cut (c++)",
  });
  expect(those(mentioner({ ...corpus, texts: null }, ["wheat"]))).toEqual(
    rows({ containing: "wheat" }),
  );
});

test("typical, borderline and random documents are all of those where the topic is the main one", () => {
  const documentShares = documentSharesFrom([
    [0.9, 0],
    [0.7, 0.1],
    [0.45, 0.44],
    [0.3, 0.6],
    [0.6, 0.3],
    [0.5, 0],
  ]);
  const peers = [{ units: [0] }, { units: [1] }];
  const sample = (kind, count, seed?) =>
    sampleOf(documentShares, peers[0], peers, { kind, count, seed }).map(
      ({ document }) => document,
    );
  expect([sample("best", 2), sample("typical", 1), sample("borderline", 9)]).toEqual([
    [0, 1],
    [4],
    [2, 4, 1],
  ]);
  expect(new Set(range(1, 60).flatMap((seed) => sample("random", 1, seed)))).toEqual(
    new Set([0, 1, 2, 4, 5]),
  );
});

test("a quotation is the sentence that has the words, as it was written", () => {
  const wanted =
    "The Harvest of wheat was late that year, and the barns of the whole valley stood empty until the autumn.";
  const { pieces } = excerptOf(
    `${"Nothing of note happened on that day. ".repeat(3)}${wanted} Then it rained.`,
    ["wheat", "harvest"],
  );
  expect([pieces.join(""), pieces.filter((_, i) => i % 2)]).toEqual([wanted, ["Harvest", "wheat"]]);
});

test("the map is the same each time, keeps like documents together, and leaves out those with no topic", async () => {
  const { source, all } = topicsOf(project);
  const random = randomLcg(2);
  const mains = range(4000).map((d) => d % all.length);
  const shares = mains.map((main, d) =>
    all.map((_, unit) =>
      d === 0 ? 0 : unit === main ? 0.6 : random() < 0.3 ? 0.08 * random() : 0,
    ),
  );
  const [{ x, y }, again] = await Promise.all(
    [0, 1].map(() => mapOf(source, documentSharesFrom(shares))),
  );
  expect([again.x, again.y, x[0]]).toEqual([x, y, Number.NaN]);
  const nearest = (d) =>
    range(1, 4000).reduce(
      (best, other) =>
        other !== d &&
        Math.hypot(x[d] - x[other], y[d] - y[other]) < Math.hypot(x[d] - x[best], y[d] - y[best])
          ? other
          : best,
      d === 1 ? 2 : 1,
    );
  expect(mean(range(1, 4000, 23), (d) => Number(mains[nearest(d)] === mains[d]))).toBeGreaterThan(
    0.95,
  );
});

test("the report has the page's light colours", () => {
  const light = readFileSync("web/app/styles/base.css", "utf8").split("}")[0];
  for (const [name, colour] of Object.entries(COLOURS))
    expect(light).toContain(`--${name}: ${colour};`);
});

test("a quotation does not end in a web address", () => {
  expect(
    excerptOf("The wheat was late. https://example.org/a?b=1", ["wheat"]).pieces.join(""),
  ).toBe("The wheat was late.");
});
