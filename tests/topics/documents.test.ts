import { range } from "d3";
import { expect, test } from "vitest";
import { CODE_SCALE } from "../../shared/posteriors.ts";
import { groupingsOf } from "../../web/analysis/metadata.ts";
import {
  rankDocuments,
  scoresOf,
  similarDocuments,
  topDocuments,
} from "../../web/documents/documents.ts";
import { csv } from "../../web/exports/csv.ts";
import { documentSharesFrom } from "../support/shares.ts";

const first = { units: [0] };

test("top documents have the largest shares, but a scrap does not lead and empty ones come last", () => {
  const documentShares = documentSharesFrom(
    [
      [0.5, 0.5],
      [0.8, 0],
      [0, 0],
      [1, 0],
      [0, 1],
    ],
    [90, 90, 0, 1, 90],
  );
  const scores = scoresOf(documentShares, null, first);
  expect(topDocuments(scores, 9)).toEqual([1, 0, 3]);
  expect([...rankDocuments(scores)]).toEqual([1, 0, 3, 4, 2]);
  expect(topDocuments(scoresOf(documentShares, null, { units: [0, 1] }), 2).sort()).toEqual([0, 4]);
});

test("ranking and picking the best agree with a plain sort, whatever the signs and ties", () => {
  const scores = Float32Array.from(range(500), (d) =>
    d % 50 === 0 ? -Infinity : Math.round(40 * Math.sin(d * d)) / 7 || 0,
  );
  const sorted = range(500).sort((a, b) => scores[b] - scores[a] || a - b);
  expect([[...rankDocuments(scores)], topDocuments(scores, 30)]).toEqual([
    sorted,
    sorted.slice(0, 30),
  ]);
});

test("without shares, documents that all have a topic for certain still differ in rank", () => {
  const codes = Int16Array.from([50, 400, 0, 90, -5], (odds) => CODE_SCALE * Math.asinh(odds));
  const posteriors = { topics: 1, documents: 5, codes, lengths: Uint32Array.of(10, 10, 0, 10, 10) };
  expect([...rankDocuments(scoresOf(null, posteriors, first))]).toEqual([1, 3, 0, 4, 2]);
});

test("similar documents have like shares, and one with none in common is not among them", () => {
  const documentShares = documentSharesFrom([
    [0.5, 0.5, 0],
    [1, 0, 0],
    [0, 0, 1],
    [0.4, 0.6, 0],
  ]);
  expect(similarDocuments(documentShares, 0, 9)).toEqual([3, 1]);
});

test("dates are grouped by year", () => {
  const values = ["1990-01-05", "1990-07-01", "1995-03-03", "", "2001-12-31", "2003-01-01"];
  const [by] = groupingsOf({ metadata: [{ name: "date", values }] });
  expect([by.labels, [...by.of]]).toEqual([
    ["1990", "1995", "2001", "2003"],
    [0, 0, 1, -1, 2, 3],
  ]);
});

test("text that looks like a formula stays text in a spreadsheet, and numbers stay numbers", async () => {
  expect(await csv([["=1+1", "@x", " -a", 'a,"b"', -1.5, "-3"]]).text()).toBe(
    `'=1+1,'@x,' -a,"a,""b""",-1.5,-3\r\n`,
  );
});
