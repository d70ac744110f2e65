import { mean, range } from "d3";
import { expect, test } from "vitest";
import { standings } from "../../shared/comparison.ts";
import { agreementOf } from "../../web/analysis/agreement.ts";
import { likelyUnit } from "../../web/analysis/clusters.ts";
import { contrastOf, describeContrast } from "../../web/analysis/contrast.ts";
import { studentPoint } from "../../web/analysis/intervals.ts";
import { groupingFor } from "../../web/analysis/metadata.ts";
import { describeLeftOut, describePeaks, trendOf, trendsOf } from "../../web/analysis/trends.ts";
import { boundFor } from "../../web/documents/filter.ts";
import { documentSharesFrom } from "../support/shares.ts";
import { clustered } from "../support/simulate.ts";

const first = { units: [0] };
const corpusOf = (columns) => ({
  metadata: Object.entries(columns).map(([name, values]) => ({ name, values })),
});

test("Student's points are SciPy's", () => {
  expect([1, 2, 3, 7.5, 30].map(studentPoint)).toEqual(
    [12.706, 4.303, 3.182, 2.333, 2.042].map((point) => expect.closeTo(point, 1.5)),
  );
});

test.each([
  [5, [0.1, 0.1]],
  [12, [0.25, 0.1]],
  [40, [0.05, 0.1]],
])(
  "with %i texts a side, intervals cover the true difference, and would not if passages were independent",
  (texts, means) => {
    const covers = (by, documentShares) => {
      const [{ low, high }] = contrastOf(documentShares, by, [first], "a", "b").differences;
      return low <= means[0] - means[1] && means[0] - means[1] <= high;
    };
    const runs = range(400).map((seed) => {
      const { by, documentShares } = clustered(texts, means, 1 + 7919 * seed);
      return [covers(by, documentShares), covers({ ...by, texts: undefined }, documentShares)];
    });
    const [careful, naive] = [0, 1].map((i) => mean(runs, (run) => Number(run[i])));
    expect(careful).toBeGreaterThan(0.925);
    expect(careful).toBeLessThan(texts < 10 ? 0.999 : 0.985);
    expect(naive).toBeLessThan(0.8);
  },
);

test("one topic's trend is the same alone as among others, wherever a text's passages stand", () => {
  const { by, documentShares } = clustered(6, [0.2, 0.3], 3);
  const scattered = { ...by, texts: by.texts.map((_, d) => d % 7) };
  for (const grouping of [by, scattered])
    expect(trendOf(documentShares, grouping, first)).toEqual(
      trendsOf(documentShares, grouping, [first])[0].map((point) => ({
        ...point,
        mean: expect.closeTo(point.mean, 6),
        low: expect.closeTo(point.low, 6),
        high: expect.closeTo(point.high, 6),
      })),
    );
  expect(trendOf(documentShares, scattered, first).map(({ texts }) => texts)).toEqual([7, 7]);
});

test("two single texts never differ clearly, however many passages they have", () => {
  const sides = range(200).map((d) => (d < 100 ? "a" : "b"));
  const by = groupingFor(corpusOf({ side: sides, "source text": sides }), { column: "side" });
  const contrast = contrastOf(
    documentSharesFrom(sides.map((side) => [side === "a" ? 0.6 : 0.1])),
    by,
    [first],
    "a",
  );
  expect(contrast.differences[0]).toMatchObject({ difference: expect.closeTo(0.5), clear: false });
  expect(describeContrast(contrast, "topic")).toContain("a is a single text");
});

test("a period is a run of labels or of dates, and two that overlap are refused", () => {
  const dates = range(24).map(
    (d) => `${2019 + Math.floor(d / 12)}-${String((d % 12) + 1).padStart(2, "0")}-15`,
  );
  const by = groupingFor(corpusOf({ date: dates }), { per: "month" });
  const documentShares = documentSharesFrom(dates.map((_, d) => [d / 100]));
  const sizes = (...sides) =>
    contrastOf(documentShares, by, [first], ...sides).sides.map(({ documents }) => documents);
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

// Twelve speeches of ten paragraphs, of which the first two have lost their date.
const speeches = corpusOf({
  date: range(120).map((d) => (d < 2 ? "" : `25/01/${1980 + Math.floor(d / 10)}`)),
  party: range(120).map((d) => (d < 60 ? "left" : "right")),
  page: range(120).map((d) => `p${d % 10}`),
});
const leaning = (gap) =>
  documentSharesFrom(range(120).map((d) => [(d < 60 ? gap : 0) + (Math.floor(d / 10) % 3) / 10]));

test.each([null, "date"])(
  "a peak may be chance just when its comparison is not clear (unit: %s)",
  (cluster) => {
    const by = groupingFor(speeches, { column: "party", cluster });
    const verdicts = range(0.005, 0.4, 0.005).map((gap) => {
      const documentShares = leaning(gap);
      const [{ clear }] = contrastOf(documentShares, by, [first], "left").differences;
      expect(
        describePeaks(documentShares, by, first, trendOf(documentShares, by, first)).includes(
          "chance",
        ),
      ).toBe(!clear);
      return clear;
    });
    expect(new Set(verdicts).size).toBe(2);
  },
);

test("a caption names the other group and the unit, and counts blanks apart", () => {
  const by = groupingFor(speeches, { column: "party", cluster: "date" });
  expect(describeContrast(contrastOf(leaning(0.1), by, [first], "left"), "topic")).toContain(
    "left (60 documents; 6 values of date, and 2 blanks counted singly) less that in right (60 documents; 6 values of date)",
  );
  expect(describeLeftOut(leaning(0), groupingFor(speeches, { column: "date" }))).toBe(
    " 2 documents with no date are left out.",
  );
});

test("a column is suggested as the unit only if its values keep to one group and none is chosen", () => {
  const likely = (corpus, cluster?) =>
    likelyUnit(corpus, groupingFor(corpus, { column: "party", cluster }));
  expect(likely(speeches).warning).toContain("118 documents share 12 values of date");
  expect([likely(speeches, "date"), likely({ metadata: speeches.metadata.slice(1) })]).toEqual([
    null,
    null,
  ]);
});

test("the end of a range may be typed as its column is written", () => {
  const typed = ["02/01/1980", "03/1980", "1980", "1980-03", "1980-03-04", "31/02/1980", "soon"];
  expect(typed.map((text) => boundFor(speeches.metadata[0], text))).toEqual([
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
