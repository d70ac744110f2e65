import { expect, test } from "vitest";
import { CODE_SCALE } from "../../shared/posteriors.ts";
import { csv } from "../../web/exports/csv.ts";
import { rankDocuments, similarDocuments, topDocuments } from "../../web/topics/documents.ts";
import { groupingsOf, setApart, sharesOf } from "../../web/topics/metadata.ts";

const posteriorsOf = (odds, lengths = odds[0].map(() => 10)) => ({
  topics: odds.length,
  documents: lengths.length,
  codes: Int16Array.from(odds.flat(), (value) => Math.round(CODE_SCALE * Math.asinh(value))),
  lengths: Uint32Array.from(lengths),
});

test("documents that all have a topic for certain still differ in rank, and empty ones come last", () => {
  const posteriors = posteriorsOf([[50, 400, 0, 90, -5]], [10, 10, 0, 10, 10]);
  expect(topDocuments(posteriors, 0, 9)).toEqual([1, 3, 0, 4]);
  expect([...rankDocuments(posteriors, 0)]).toEqual([1, 3, 0, 4, 2]);
});

test("the most similar document has the same topics", () => {
  expect(
    similarDocuments(
      posteriorsOf([
        [9, 9, -9, 9],
        [9, -9, 9, 9],
        [-9, 9, 9, -9],
      ]),
      0,
      1,
    ),
  ).toEqual([3]);
});

test("a group's share has Wilson's interval, and sets the group apart", () => {
  const values = Array.from({ length: 40 }, (_, d) => (d < 20 ? "a" : "b"));
  const [by] = groupingsOf({ metadata: [{ name: "side", values }] });
  const shares = sharesOf(posteriorsOf([values.map((_, d) => (d < 10 ? 50 : -50))]), by, 0);
  expect(shares[0]).toMatchObject({
    documents: 20,
    mean: 0.5,
    low: expect.closeTo(0.2993, 3),
    high: expect.closeTo(0.7007, 3),
  });
  expect([setApart([shares], 0).length, setApart([shares], 1).length]).toEqual([1, 0]);
});

test("dates are grouped by year", () => {
  const values = ["1990-01-05", "1990-07-01", "1995-03-03", "", "2001-12-31", "2003-01-01"];
  const [by] = groupingsOf({ metadata: [{ name: "date", values }] });
  expect([by.positions, [...by.of]]).toEqual([
    [1990, 1995, 2001, 2003],
    [0, 0, 1, -1, 2, 3],
  ]);
});

test("text that looks like a formula stays text in a spreadsheet, and numbers stay numbers", async () => {
  expect(await csv([["=1+1", "@x", " -a", 'a,"b"', -1.5, "-3"]]).text()).toBe(
    `'=1+1,'@x,' -a,"a,""b""",-1.5,-3\r\n`,
  );
});
