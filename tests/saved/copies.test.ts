import { resolve } from "node:path";
import { expect, test } from "vitest";
import { knownTo } from "../../shared/reading.ts";
import * as api from "../../web/api.ts";
import { shortNames } from "../../web/base/paths.ts";
import { filtered } from "../../web/documents/subset.ts";
import { EXPORTS } from "../../web/exports/kinds.ts";
import { copyWithout, posteriorsFor } from "../../web/jobs/measure.ts";
import { measurerFor } from "../../web/node/measurer.ts";
import { sentName, sentParts } from "../../web/saved/withhold.ts";
import { withoutTitles } from "../../web/saved/withhold-titles.ts";
import { namesLeft, wordsUsed } from "../../web/saved/withhold-words.ts";
import { asCsv, hostileMatrix, plantedTexts, scratch } from "../support/corpus.ts";

const measurer = measurerFor({ threads: 1 });
const quickly = { epochs: 3, threads: 1 };
const path = scratch();
const read = (name) => api.read([resolve("tests/fixtures/cases", name)]);
const learn = async (name, options = {}) => api.fit(await read(name), { ...quickly, ...options });
const spelled = (project) =>
  JSON.stringify(project, (_, item) => (ArrayBuffer.isView(item) ? 0 : item));
const sites = await learn("export-filter-keeps-words/t.csv", { minDocuments: 1 });

/** Each connection, with all that is kept about it and its word. */
function connections({ fit: { model, statistics, hierarchy }, survey }) {
  return [...model.words].map((word, at) =>
    String([
      model.offsets.findIndex((offset) => offset > at),
      ...[model.weights, model.origin, model.information, survey.accounts].map((all) => all[at]),
      ...[model.wordBias, statistics.wordTotals, survey.reach].map((all) => all[word]),
      hierarchy?.levels[0][word],
      model.vocabulary[word].replace(/^(\[withheld.*|quillon|vexmoor|leukaemia)$/, ""),
    ]),
  );
}

test.each([
  ["a new project", async () => sites],
  ["one of format 1", () => api.open("tests/fixtures/saved/topics-1.espalier")],
  ["one of format 2", () => api.open("tests/fixtures/saved/topics-2.espalier")],
])(
  "without its texts, %s has its words in alphabetical order, and every figure",
  async (_, open) => {
    const project = await open();
    const copy = await copyWithout(measurer, project, ["texts"]);
    const [before, after] = [project, copy].map(({ fit }) => fit.model.vocabulary);
    expect(before).not.toEqual(before.toSorted());
    expect(after).toEqual(after.toSorted());
    expect(connections(copy).sort()).toEqual(connections(project).sort());
    const figures = async (one) =>
      (await api.topics(one)).map(({ share, documents, stability }) => [
        share,
        documents,
        stability,
      ]);
    expect(await figures(copy)).toEqual(await figures(project));
    const { vocabulary } = JSON.parse(await EXPORTS.parameters.maker({ project })().text());
    expect(vocabulary).toEqual(before.toSorted());
  },
);

test("a word that is used once is in no copy without the texts, and in no topic's list", async () => {
  expect(sites.fit.model.vocabulary).toContain("leukaemia");
  const copy = await copyWithout(measurer, sites, ["texts"]);
  expect(spelled(copy)).not.toMatch(/quillon|vexmoor|leukaemia/i);
  expect(copy.fit.model.vocabulary).toHaveLength(sites.fit.model.vocabulary.length);
  expect(spelled(await api.topics(copy))).not.toContain("withheld");
});

test("a filtered copy has no word of the other documents, and scores its own as before", async () => {
  const some = filtered(sites, { where: "site=north" });
  const copy = await copyWithout(measurer, some, []);
  expect(spelled(copy)).not.toMatch(/quillon|vexmoor|leukaemia/i);
  expect(copy.corpus.vocabulary).toEqual(copy.corpus.vocabulary.toSorted());
  const [before, after] = await Promise.all(
    [some, copy].map((one) => posteriorsFor(measurer, one)),
  );
  expect(after.lengths).toEqual(before.lengths);
  expect(
    Math.max(...after.codes.map((code, at) => Math.abs(code - before.codes[at]))),
  ).toBeLessThan(3);
});

test("nor has one that the library saves, that an earlier release filtered, or that is learned from some", async () => {
  const some = await api.only(sites, { where: "site=north" });
  await api.save(some, path("north.espalier"));
  const earlier = { ...some, corpus: { ...some.corpus, subset: undefined } };
  const made = [
    await api.open(path("north.espalier")),
    await copyWithout(measurer, earlier, []),
    await learn("export-filter-keeps-words/t.csv", { where: "site=north" }),
  ];
  for (const one of made) expect(spelled(one)).not.toMatch(/vexmoor/i);
});

test.each([
  ["en", "Parkinson’s disease", "parkinson's"],
  ["fr", "l’Hôpital Nord", "hôpital"],
  ["tr", "IRMAK’ta sel", "ırmak"],
  ["en", "Dr Quillon Vexmoor", "quillon vexmoor"],
])("in %s, the found name %j does not go where %j may not", (language, name, word) => {
  const tokenizing = { ...sites.tokenizing, language, phrases: [word] };
  const corpus = {
    ...sites.corpus,
    texts: [],
    vocabulary: sites.corpus.vocabulary.map((_, at) => `w${at}`),
  };
  const fit = { ...sites.fit, model: { ...sites.fit.model, vocabulary: [] } };
  const words = wordsUsed({ ...sites, fit, corpus, tokenizing }, 1, new Set());
  expect(words.phrases(`farm, ${name}`)).toBe("farm");
});

test("without metadata, neither the column of ids nor the file's name goes", async () => {
  const project = await learn("export-without-metadata-first-column/t.csv");
  expect([project.name, project.corpus.documentIds[1]]).toEqual(["t", "person1@example.org"]);
  const copy = await copyWithout(measurer, project, ["metadata"]);
  expect(spelled(copy)).not.toContain("example.org");
  expect([copy.name, copy.corpus.documentIds[1]]).toEqual(["Topics", "2"]);
  const renamed = await copyWithout(measurer, { ...project, name: "Our survey" }, ["metadata"]);
  expect(renamed.name).toBe("Our survey");
  // Neither a copy without notes nor a file of format 1 has a log that names its file.
  const unlogged = [
    await copyWithout(measurer, project, ["notes"]),
    await api.open("tests/fixtures/saved/topics-1.espalier"),
  ];
  for (const one of unlogged) {
    const names = [one, { ...one, name: "Ours" }].map((named) =>
      sentName(named, sentParts(["metadata"])),
    );
    expect(names).toEqual(["Topics", "Ours"]);
  }
});

test("without titles, a reference that has no abstract has no text, and no word of its title is left", async () => {
  const project = await learn("export-without-titles-no-abstract/r.ris");
  expect(project.fit.model.vocabulary).toContain("vexmoor");
  const copy = await copyWithout(measurer, project, ["titles"]);
  expect(spelled(copy)).not.toMatch(/vexmoor|inquiry|study/i);
  expect([copy.corpus.texts[0], copy.corpus.counts.offsets[1]]).toEqual(["", 0]);
  expect(copy.corpus.texts[1]).toMatch(/^The mooring and/);
  expect(copy.posteriors).toEqual(await posteriorsFor(measurer, project));
});

test.each([
  ["Corn laws", ["Corn laws - They fell."], ["They fell."]],
  ["Corn laws.", ["They fell.\n\nCORN\nLAWS."], ["They fell."]],
  ["Corn", ["Acorn, corn and corner"], ["Acorn, … and corner"]],
  [
    "The corn laws",
    ["They fell. The", "corn laws", "Others rose."],
    ["They fell.", "", "Others rose."],
  ],
  ["谷物法", ["关于谷物法的讨论"], ["关于…的讨论"]],
  ["", ["They fell."], ["They fell."]],
])("the title %j is taken out of %j", (title, texts, left) => {
  const titles = texts.map(() => title);
  const metadata = [{ name: "cited as", values: texts.map(() => `Peel, ${title}, 1846`) }];
  const corpus = withoutTitles({ texts, titles, metadata }, null);
  expect(corpus.texts).toEqual(left);
  expect(corpus.metadata).toEqual(title ? [] : metadata);
});

test("a page and a report name the files, and not where they are", async () => {
  const rows = plantedTexts(60).map(({ text, desk }) => ({ desk, text }));
  const files = ["a.csv", "b.csv"].map((name, i) =>
    path(name, asCsv(rows.slice(30 * i, 30 * i + 30))),
  );
  const project = await api.fit(await api.read(files), quickly);
  expect(api.commands(project)[0]).toContain(files[0]);
  expect(project.corpus.documentIds[0]).toBe("a.csv:1");
  // As earlier releases saved it.
  const whole = (values) => values.map((value) => path(value));
  const { documentIds, metadata } = project.corpus;
  const corpus = {
    ...project.corpus,
    documentIds: whole(documentIds),
    metadata: metadata.map((one) =>
      one.name === "file" ? { ...one, values: whole(one.values) } : one,
    ),
  };
  const copy = await copyWithout(measurer, { ...project, corpus }, []);
  expect([copy.corpus.documentIds, copy.corpus.metadata]).toEqual([documentIds, metadata]);
  expect(api.commands(copy)[0]).toMatch(/^espalier fit a.csv b.csv /);
  expect(await api.report(project)).not.toContain(path(""));
});

test.each([
  [
    ["/home/ann/a.csv", "/home/ann/b.csv"],
    ["a.csv", "b.csv"],
  ],
  [
    ["C:\\ann\\north\\a.csv", "C:\\ann\\south\\b.csv"],
    ["north/a.csv", "south/b.csv"],
  ],
  [
    ["/x/2019/may/a.csv", "/x/2020/may/a.csv"],
    ["2019/may/a.csv", "2020/may/a.csv"],
  ],
  [["../letters/"], ["letters"]],
])("%j are named %j", (paths, names) => {
  expect([...shortNames(paths).values()]).toEqual(names);
});

test("a matrix's copy takes bare rows by position only while its columns are in their order", async () => {
  const files = Object.entries(hostileMatrix(80)).map(([name, text]) => path(name, text));
  const project = await api.fit(await api.read(files), quickly);
  const known = async (without) =>
    knownTo(await copyWithout(measurer, project, without)).vocabularies;
  expect((await known(["titles"]))[0]).toEqual(project.corpus.vocabulary);
  expect(await known(["texts"])).toEqual([]);
});

test("words that tie keep their order in a copy, and names that are kept out change no figure", async () => {
  const signed = plantedTexts(200).map((row, d) =>
    d % 8
      ? row
      : {
          ...row,
          text: `${row.text} zinc yarn xylem walrus vole urn tusk sloe reed quoin pike oboe, says Zebedee`,
        },
  );
  const project = await api.fit(await api.read([path("signed.csv", asCsv(signed))]), {
    ...quickly,
    reruns: 1,
  });
  project.annotations = {
    [project.fit.model.ids[0]]: { name: "Uncle Zebedee", note: "", hidden: false },
  };
  expect(namesLeft(project)).toEqual(["zebedee"]);
  const [copy, nameless] = await Promise.all(
    [[], ["zebedee"]].map((names) => copyWithout(measurer, project, ["texts"], names)),
  );
  expect(spelled(copy)).toMatch(/zebedee/i);
  expect(spelled(nameless)).not.toMatch(/zebedee/i);
  const [own, sent, less] = await Promise.all(
    [project, copy, nameless].map((one) => api.topics(one)),
  );
  expect(sent.map(({ words }) => words)).toEqual(own.map(({ words }) => words));
  for (const theirs of [sent, less])
    expect(theirs.map(({ stability }) => stability)).toEqual(own.map(({ stability }) => stability));
});
