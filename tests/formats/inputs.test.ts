import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { INPUTS, inputFiles, mutations, read, summary } from "../support/read.ts";

const NAMES = readdirSync(INPUTS);
/** Of the kinds that may be either read or refused by name. */
const REFUSED = ["statistics-package"];

async function expectRightReading(name, files) {
  const {
    about: _,
    refusal,
    ...wanted
  } = JSON.parse(readFileSync(`${INPUTS}/${name}/expected.json`));
  if (refusal && (Object.keys(wanted).length === 0 || REFUSED.includes(name)))
    return expect(read(files)).rejects.toThrow(new RegExp(refusal, "i"));
  const got = summary(await read(files));
  const matching = (pattern) =>
    expect.arrayContaining([expect.stringMatching(new RegExp(pattern, "i"))]);
  const checks = {
    documents: (count) => expect(got.ids.length).toBe(count),
    emptyDocuments: (count) => expect(got.empty).toBe(count),
    present: (words) => expect(words.filter((word) => !got.totals[word])).toEqual([]),
    absent: (words) => expect(words.filter((word) => word in got.totals)).toEqual([]),
    totals: (totals) => expect(got.totals).toMatchObject(totals),
    ids: (ids) => expect(got.ids.slice(0, ids.length)).toEqual(ids),
    dates: (dates) => expect(got.dates.slice(0, dates.length)).toEqual(dates),
    metadata: (pattern) => expect(Object.keys(got.metadata)).toEqual(matching(pattern)),
    notice: (pattern) => expect(got.notices).toEqual(matching(pattern)),
  };
  for (const [key, value] of Object.entries(wanted)) checks[key](value);
}

const each = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => change(name, bytes)));
const retyped = (change) => (files) => each(files, (name, bytes) => [name, change(String(bytes))]);
const isPlain = (name) =>
  !/^(r-data|statistics|zip|xlsx|office|docx|epub|pdf|parquet|tar|legacy|rtf|csv-long-first-line)/.test(
    name,
  );

test.each(NAMES)("%s is read rightly", (name) => expectRightReading(name, inputFiles(name)));

describe.each(
  Object.entries({
    "with Windows line ends and a byte-order mark": retyped(
      (text) => `\ufeff${text.replace(/\r?\n/g, "\r\n")}`,
    ),
    "in UTF-16": retyped((text) => Buffer.from(`\ufeff${text}`, "utf16le")),
    gzipped: (files) => each(files, (name, bytes) => [`${name}.gz`, gzipSync(bytes)]),
    zipped: (files) => ({ "all.zip": zipSync(files) }),
  }),
)("%s", (how, change) => {
  test.each(NAMES.filter((name) => isPlain(name) || (how === "zipped" && !name.startsWith("zip"))))(
    "%s",
    (name) => expectRightReading(name, change(inputFiles(name))),
  );
});

test.each(
  "basket-items otu-table xlsx-sheet-per-year subtitles-vtt chat-export mail speaker-labels epub markdown-front-matter xml-any-record docx-footnotes pdf-form-fields rtf-text-box bibtex news-export tagged-records-ris tagged-records-pubmed subtitles-srt rtf-one-file markup-files office-files-docx office-files-pdf parquet tar-gz-texts zip-cp437-names xlsx-cover-sheet json-pandas-split json-nested-paragraphs arff-string-attribute header-rows markup-cells".split(
    " ",
  ),
)("%s is read or refused, however its bytes are changed", async (name) => {
  const [[file, original]] = Object.entries(inputFiles(name));
  expect(await mutations(file, original)).toEqual([]);
});
