import { range } from "d3";
import { expect, test } from "vitest";
import { standings } from "../../shared/comparison.ts";
import { agreementOf } from "../../web/analysis/agreement.ts";
import { describeContrast } from "../../web/analysis/captions.ts";
import { contrastOf } from "../../web/analysis/contrast.ts";
import { habitOf } from "../../web/analysis/habits.ts";
import { groupingFor } from "../../web/analysis/metadata.ts";
import { studyOf } from "../../web/analysis/study.ts";
import { sizesOf, trendOf } from "../../web/analysis/trends.ts";
import { boundFor } from "../../web/documents/filter.ts";
import { coherenceOf } from "../../web/topics/coherence.ts";
import { documentSharesFrom } from "../support/shares.ts";
import { studyFrom } from "../support/simulate.ts";

const corpusOf = (columns) => ({
  metadata: Object.entries(columns).map(([name, values]) => ({ name, values })),
});

test("two texts a side give the estimate alone and say why, however many passages they have", () => {
  const texts = range(200).map((d) => Math.floor(d / 50));
  const study = studyFrom(
    { side: texts.map((text) => "aabb"[text]), "source text": texts.map(String) },
    [texts.map((text) => (text < 2 ? 0.6 : 0.1))],
    { column: "side" },
  );
  const contrast = contrastOf(study, { group: "a" });
  const none = { low: null, high: null };
  expect(contrast.differences).toMatchObject([
    { estimate: expect.closeTo(0.5), ...none, p: null, q: null, clear: false },
  ]);
  expect(trendOf(study, study.subjects[0])).toMatchObject([none, none]);
  expect(describeContrast(study, contrast)).toContain("fewer than 3 observations in a and b");
});

test("a period is a run of labels or of dates, and two that overlap are refused", () => {
  const dates = range(24).map(
    (d) => `${2019 + Math.floor(d / 12)}-${String((d % 12) + 1).padStart(2, "0")}-15`,
  );
  const study = studyFrom({ date: dates }, [dates.map((_, d) => d / 100)], { per: "month" });
  const sizes = (group, versus?) =>
    contrastOf(study, { group, versus }).sides.map(({ documents }) => documents);
  expect([sizes("2019-02..2019-04"), sizes("2020", "2019-01-01..2019-02-14")]).toEqual([
    [3, 21],
    [12, 1],
  ]);
  expect(() => sizes("2019", "2019-12..2020-01")).toThrow("overlap");
  expect(() => sizes("2031")).toThrow("no document to compare in 2031");
});

test("agreement is scikit-learn's, over the documents that have a main topic and a value", () => {
  const mains = [0, 0, 0, 1, 1, 1, 2, 2, -1, 2];
  const label = ["x", "x", "y", "y", "y", "y", "x", "z", "z", ""];
  const documentShares = documentSharesFrom(
    mains.map((main) => range(3).map((unit) => (unit === main ? 0.5 : 0))),
  );
  expect(
    agreementOf(
      documentShares,
      groupingFor(corpusOf({ label }), {}),
      range(3).map((unit) => ({ units: [unit] })),
    ),
  ).toEqual({
    table: [
      [2, 1, 0],
      [0, 3, 0],
      [1, 0, 1],
    ],
    documents: 8,
    leftOut: 2,
    purity: 0.75,
    nmi: expect.closeTo(0.5468829, 6),
  });
});

test("RS* is marked as partial until every size has run", () => {
  const rows = [10, 20].map((units) => ({
    units,
    sweep: true,
    options: { model: "rs" },
    validation: { perplexity: 100 - units },
  }));
  expect(standings(rows.slice(0, 1), [10, 20])).toMatchObject([
    { name: "RS* (partial)", partial: expect.stringContaining("only 1") },
  ]);
  expect(standings(rows, [10, 20])).toEqual([{ ...rows[1], name: "RS*" }]);
});

test("a baseline that was given another number of units than the SBM is said to be no fair comparison", () => {
  const row = (model, units) => ({
    units,
    sweep: false,
    options: { model, units: model === "rs" ? units : null },
  });
  expect(standings([row("sbm", 66), row("rs", 33)])[1].partial).toContain("33 units");
  expect(standings([row("sbm", 66), row("rs", 66)])[1].partial).toBeUndefined();
});

const sixes = (name) => range(120).map((d) => name(Math.floor(d / 20), d));
const party = sixes((blog) => (blog < 3 ? "left" : "right"));
const countedBy = (columns, wishes?) => {
  const study = studyFrom({ party, ...columns }, [sixes(() => 0)], { column: "party", ...wishes });
  return [study.observations.source?.name, ...sizesOf(study).map(({ texts }) => texts)];
};

test("the coarsest column whose values keep to one group is the source, unless that is overruled", () => {
  const columns = { thread: sixes((_, d) => `t${d >> 2}`), paper: sixes((blog) => `p${blog}`) };
  expect(countedBy(columns)).toEqual(["paper", 3, 3]);
  expect(countedBy(columns, { cluster: "thread" })).toEqual(["thread", 15, 15]);
  expect(countedBy(columns, { cluster: "none" })).toEqual([undefined, 60, 60]);
  expect(countedBy({ blogId: sixes(String) })).toEqual(["blogId", 3, 3]);
});

test.each([
  ["the same groups under other names", sixes((blog) => (blog < 3 ? "L" : "R"))],
  ["the scale that the groups were cut from", sixes(String)],
  ["values that cross the groups", sixes((_, d) => `p${d % 10}`)],
  ["values that mostly stand alone", sixes((_, d) => `t${Math.max(5, d)}`)],
])("a column of %s is no source", (_, score) => {
  expect(countedBy({ score })).toEqual([undefined, 60, 60]);
});

test("copies go with their original's source, but join no two sources; short answers stand alone", () => {
  const keys = sixes((_, d) => (d % 20 < 5 ? 0 : d));
  expect(countedBy({}, { keys })).toEqual([undefined, 46, 46]);
  expect(countedBy({ paper: sixes((blog) => `p${blog}`) }, { keys })).toEqual(["paper", 3, 3]);
  const { corpus, ...subjects } = studyFrom({ party }, [sixes(() => 0)], { keys });
  const short = {
    ...corpus.counts,
    offsets: corpus.counts.offsets.map((at) => at / 2),
    values: corpus.counts.values.map(() => 1),
  };
  expect(sizesOf(studyOf({ ...corpus, counts: short }, subjects, {}))[0].texts).toBe(60);
});

test("a topic that is mostly in one author's documents is their habit", () => {
  const shares = [
    sixes((blog) => (blog === 4 ? 0.5 : 0.02)),
    sixes((blog) => (blog < 3 ? 0.5 : 0)),
  ];
  const { corpus, counted, subjects } = studyFrom({ author: sixes((blog) => `a${blog}`) }, shares);
  expect(subjects.map((subject) => habitOf(corpus, counted, subject))).toEqual([
    { column: "author", source: "a4", part: expect.closeTo(0.5 / 0.6) },
    null,
  ]);
});

test("the end of a range may be typed as its column is written", () => {
  const typed = ["02/01/1980", "03/1980", "1980", "1980-03", "1980-03-04", "31/02/1980", "soon"];
  expect(typed.map((text) => boundFor({ name: "date", values: ["25/01/1980"] }, text))).toEqual([
    "1980-01-02",
    "1980-03",
    "1980",
    "1980-03",
    "1980-03-04",
    null,
    null,
  ]);
  expect(boundFor({ name: "date", values: ["01/25/1980"] }, "02/01/1980")).toBe("1980-02-01");
});

test("coherence is the mean NPMI of a list's pairs, over the documents that have words", () => {
  // The documents are "a b", "a b c", "a", "d" and an empty one.
  const counts = { documents: 5, offsets: [0, 2, 5, 6, 7, 7], ids: [0, 1, 0, 1, 2, 0, 3] };
  expect(coherenceOf({ vocabulary: [..."abcd"], counts }, [[..."ab"], [..."bcd"]])).toEqual([
    expect.closeTo(Math.log2(4 / 3), 9),
    expect.closeTo((0.5 - 1 - 1) / 3, 9),
  ]);
});
