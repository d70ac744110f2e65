import { readFileSync } from "node:fs";
import { csvParse, mean } from "d3";
import { expect, test } from "vitest";
import * as api from "../../web/api.ts";
import { execute } from "../../web/cli/command.ts";
import { exportModel } from "../../web/cli/commands/export.ts";
import { fit } from "../../web/cli/commands/fit.ts";
import { search } from "../../web/cli/commands/search.ts";
import { effects, outcome, trends, wording } from "../../web/cli/commands/studies.ts";
import { asCsv, plantedTexts, scratch } from "../support/corpus.ts";

const [path, threads] = [scratch(), 1];
const learn = async (file, options?) =>
  api.fit(await api.read([file], options), { threads, epochs: 10 });
const learnCase = (name, options?) => learn(`tests/fixtures/effects/${name}.csv`, options);

test("a range of years is of the years themselves, and not of the chart's bins", async () => {
  const model = await learnCase("contrast-binned-range");
  const { sides, differences } = await api.contrast(model, { column: "year", group: "1861..1865" });
  expect([sides[0].documents, differences[0].first > 0.9, differences[0].clear]).toEqual([
    5,
    true,
    true,
  ]);
  expect(
    (await api.contrast(model, { column: "year", group: "1861..1864" })).sides[0].documents,
  ).toBe(4);
});

test("copies make one observation, and the estimate is still over them all", async () => {
  const { sides, differences } = await api.contrast(await learnCase("contrast-copies"), {
    group: "A",
  });
  expect(sides[0]).toMatchObject({ documents: 99, texts: 40 });
  expect([differences[0].difference > 0.5, differences.some(({ clear }) => clear)]).toEqual([
    true,
    false,
  ]);
});

test("one sentence on a topic in five long texts leaves their interval wide", async () => {
  const model = await learnCase("contrast-few-long-texts", { passages: 20 });
  const { shares } = await api.trends(model, { column: "group" });
  expect(Math.min(...shares.map(({ high }) => high))).toBeGreaterThan(0.3);
  const { differences } = await api.contrast(model, { column: "group", group: "A" });
  expect(differences.some(({ clear }) => clear)).toBe(false);
});

test("of twenty columns of coin tosses, hardly any has a clear topic", async () => {
  const model = await learnCase("contrast-many-topics");
  let found = 0;
  for (const { name: column } of model.corpus.metadata)
    found += (await api.contrast(model, { column, group: "H" })).differences.some(
      ({ clear }) => clear,
    );
  expect(found).toBeLessThanOrEqual(3);
});

test("a bare year is in no month, whether charted, compared or filtered", async () => {
  const model = await learnCase("dates-bare-year-in-january");
  const { shares, caption } = await api.trends(model, { per: "month" });
  expect([shares[0].group, shares[0].documents]).toEqual(["2019-01", 8]);
  expect(caption).toContain("20 documents with no month are left out");
  const { sides, leftOut } = await api.contrast(model, { group: "2019-01" });
  expect([...sides.map(({ documents }) => documents), leftOut]).toEqual([8, 88, 20]);
  const passing = async (filter) => (await api.only(model, filter)).corpus.documentIds.length;
  expect([await passing({ until: "2019-01" }), await passing({ until: "2019" })]).toEqual([8, 116]);
});

// One side says "acres" where it speaks of farms. Ratings are low where there is war.
const records = plantedTexts(400).map(({ desk, ...record }, d) => {
  const side = d % 7 < 3 ? "east" : "west";
  const text = side === "east" ? record.text.replaceAll("wheat", "acres") : record.text;
  return {
    ...record,
    side,
    main: d % 2 ? "yes" : "no",
    rating: /army|battle|troops|fleet/.test(text) ? 1 + (d % 2) : 3 + (d % 3),
    text,
  };
});
const model = await learn(path("reports.csv", asCsv(records)));
await api.save(model, path("model.espalier"));
const ask = async (command, ...flags) =>
  JSON.parse(await execute(command, [path("model.espalier"), ...flags, "--json"]));
const topics = await api.topics(model);
const about = (word) => topics.find(({ words }) => words.slice(0, 6).includes(word)).id;

test("effects and lines by group are of the documents' shares", async () => {
  const { topicIds, shares } = await api.shares(
    model,
    await api.read([path("reports.csv")], { model }),
    { threads },
  );
  const meanOf = (keeps) => mean(records, (record, d) => (keeps(record) ? shares[d]?.[0] : null));
  const found = await ask(effects, "--column", "side");
  expect(found.effects[0]).toMatchObject({
    id: topicIds[0],
    term: "west",
    estimate: expect.closeTo(
      meanOf(({ side }) => side === "west") - meanOf(({ side }) => side === "east"),
      5,
    ),
  });
  expect(await api.effects(model, { column: "side" })).toEqual(found);
  const lines = await ask(trends, "--column", "year", "--by", "side", "--since", "1950");
  expect(lines.shares.find(({ by, group }) => by === "west" && group === "1951").share).toBeCloseTo(
    meanOf(({ side, year }) => side === "west" && year === 1951),
    5,
  );
});

test("outcome finds the topic that goes with low ratings", async () => {
  const { outcomes, overall } = await ask(outcome, "--column", "rating");
  const war = outcomes.find(({ id }) => id === about("army"));
  expect([war.high < overall - 0.5, war.clear]).toEqual([true, true]);
});

test("wording finds the word that each side has for the same thing, and quotes it", async () => {
  const { sides } = await ask(
    wording,
    "--topic",
    String(about("harvest")),
    "--column",
    "side",
    "--group",
    "east",
  );
  expect(sides.map(({ words }) => words[0])).toMatchObject(
    ["acres", "wheat"].map((word) => ({
      word,
      otherRate: 0,
      quotation: { text: expect.stringContaining(word) },
    })),
  );
});

test("with --codes a document's share is 0 or 1, and the caption says that the coding is unchecked", async () => {
  const { model: coded } = await api.edit(
    model,
    { codebook: path("codes.txt", "Land: acres\nWar: army, battle") },
    { threads },
  );
  const { coded: names } = await api.codes(coded);
  const part = (side) =>
    mean(records, (record, d) => (record.side === side ? +names[d].includes("Land") : null));
  const { effects: found, caption } = await api.effects(coded, { column: "side", codes: true });
  expect(found[0]).toMatchObject({
    id: null,
    name: "Land",
    estimate: expect.closeTo(part("west") - part("east"), 9),
  });
  expect(caption).toContain("has not been checked");
  const { outcomes } = await api.outcome(coded, { column: "rating", codes: true });
  expect(outcomes[1].mean).toBeCloseTo(
    mean(records, ({ rating }, d) => (names[d].includes("War") ? rating : null)),
    9,
  );
});

test("a model that the search tried is the one that learning again with that number gives", async () => {
  const { trials } = await ask(search, "--topics", "2", "--threads", "1");
  expect(trials.map(({ asked }) => asked)).toEqual([2, null]);
  expect(trials[0].perplexity).toBeGreaterThan(trials[1].perplexity);
  const { model: rerun } = await api.edit(model, { reruns: 1 }, { threads });
  expect(trials[1].stability).toBeCloseTo(
    mean(await api.topics(rerun), ({ stability }) => stability),
    9,
  );
  await execute(fit, [
    "--from",
    path("model.espalier"),
    "--topics",
    "2",
    "--threads",
    "1",
    "--out",
    path("two.espalier"),
  ]);
  expect((await api.open(path("two.espalier"))).fit.validation.perplexity).toBe(
    trials[0].perplexity,
  );
  await expect(ask(search, "--topics", "ten")).rejects.toThrow(/as in 10,20,40/);
});

test("a filter reaches the mean probabilities and the commands, and no heading comes twice", async () => {
  const saved = async (kind) => {
    await ask(
      exportModel,
      "--as",
      kind,
      "--containing",
      "army",
      "--threads",
      "1",
      "--out",
      path(kind),
    );
    return readFileSync(path(kind), "utf8").replace(/^\ufeff/, "");
  };
  const [rows, documents] = [csvParse(await saved("topics")), csvParse(await saved("documents"))];
  for (const { id, prevalence } of rows)
    expect(+prevalence).toBeCloseTo(
      mean(documents, (row) => +row[`topic_${id}`]),
      3,
    );
  expect(await saved("commands")).toContain("--as shares --containing army");
  const { columns, 0: first } = csvParse(await saved("shares"));
  expect(new Set(columns).size).toBe(columns.length);
  expect([first["main (2)"], first.main]).toEqual([
    expect.stringMatching(/yes|no/),
    expect.stringMatching(/^\d+$/),
  ]);
});
