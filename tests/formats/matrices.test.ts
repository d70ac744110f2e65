import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { resolveOptions } from "../../shared/option.ts";
import { READ_OPTIONS } from "../../shared/read-options.ts";
import { offersIn } from "../../shared/reading.ts";
import { readCorpus } from "../../web/corpus/read.ts";
import { writeNpy } from "../../web/formats/matrix/npy.ts";
import { dense, mtx, read, sourcesOf } from "../support/read.ts";

const counts = async (files, options = {}) => dense((await read(files, options)).corpus);
const TABLE = "id,cat,dog,fox\na,1,0,2\nb,0,3,0\nc,4,0,0\n";
const ROWS = [
  [1, 0, 2],
  [0, 3, 0],
  [4, 0, 0],
];

test.each(
  Object.entries({
    "a title and blank rows": `Word counts, 2024\n\n${TABLE.replace("b,", ",,,\nb,")}\n\n`,
    "a padded title": `Word counts,,,\n,,,\n${TABLE}`,
    "Excel's separator line": `sep=;\n${TABLE.replaceAll(",", ";")}`,
    "blank cells for zeros": TABLE.replaceAll("0", ""),
    "its ids last": "cat,dog,fox,\n1,0,2,a\n0,3,0,b\n4,0,0,c\n",
    "old Mac line ends": TABLE.replaceAll("\n", "\r"),
    "a space after each comma": TABLE.replaceAll(",", ", "),
    "bars and spaces": TABLE.replaceAll(",", " | "),
    "blank columns on both sides": TABLE.replace(/^(.+)$/gm, ",$1,,"),
    "decimal commas": TABLE.replaceAll(",", ";").replace(/\d/g, "$&,0"),
    "totals and a note":
      "id,cat,dog,fox,Total\na,1,0,2,3\nb,0,3,0,3\nc,4,0,0,4\nTotal,5,3,2,10\nSource: our survey\n",
    "words in rows": "term,a,b,c\ncat,1,0,4\ndog,0,3,0\nfox,2,0,0\n",
    "a long table with repeats": "n,word,doc\n1,cat,a\n3,dog,b\n1,fox,a\n4,cat,c\n1,fox,a\n",
  }),
)("a table with %s reads like a clean one", async (_, text) => {
  const { corpus } = await read({ "table.csv": text });
  expect([corpus.documentIds, corpus.vocabulary, dense(corpus)]).toEqual([
    ["a", "b", "c"],
    ["cat", "dog", "fox"],
    ROWS,
  ]);
});

test("symmetric, pattern and array MatrixMarket files", async () => {
  expect(
    await counts({ m: "%%MatrixMarket matrix coordinate pattern symmetric\n2 2 2\n1 1\n2 1\n" }),
  ).toEqual([
    [1, 1],
    [1, 0],
  ]);
  expect(
    await counts({ m: "%%MatrixMarket matrix array integer symmetric\n2 2\n1\n2\n3\n" }),
  ).toEqual([
    [1, 2],
    [2, 3],
  ]);
});

test("HLTA's pairs are presence", async () => {
  expect(await counts({ "a.sparse.txt": "d1, cat\nd1, dog\nd2, cat\nd2, cat\n" })).toEqual([
    [1, 1],
    [1, 0],
  ]);
});

test("a column of zeros is set aside with a notice, and names stay aligned", async () => {
  const { corpus, notices } = await read({
    m: mtx(2, 3, "1 1 1", "2 3 2"),
    "vocab.txt": "a\nb\nc",
  });
  expect(notices.join()).toMatch(/1 word in no document.*: b/);
  expect(corpus.vocabulary[corpus.counts.ids[1]]).toBe("c");
});

test("weights are never floored, and presence is on offer; 2.0 is a count", async () => {
  const weights = { t: "id,a,b\nx,0.3,1.6\ny,0,2.0\n" };
  const refusal = await read(weights).catch((error) => error);
  expect(offersIn(refusal)).toMatchObject([{ option: "presence", value: true }]);
  expect(await counts(weights, { presence: true })).toEqual([
    [1, 1],
    [0, 1],
  ]);
  expect(await counts({ t: "id,a,b\nx,2.0,1e+05\ny,0,1\n" })).toEqual([
    [2, 100_000],
    [0, 1],
  ]);
});

test("1.200 is refused until the user says what it means", async () => {
  const files = { t: "id;a;b\nx;1.200;1\ny;0;1\n" };
  await expect(read(files)).rejects.toThrow(/line 2: "1.200".*thousands mark/);
  expect((await counts(files, { thousands: "point" }))[0]).toEqual([1200, 1]);
});

test("the orientation is shown and can be swapped", async () => {
  const files = { m: mtx(2, 2, "1 2 5"), "vocab.txt": "a\nb" };
  expect((await read(files)).guesses).toContainEqual(
    expect.objectContaining({ option: "rows", value: "documents" }),
  );
  expect(await counts(files, { rows: "words" })).toEqual([
    [0, 0],
    [5, 0],
  ]);
});

test("a longer vocabulary pads the matrix, with a notice", async () => {
  const { corpus, notices } = await read({ m: mtx(3, 2, "1 2 5"), "vocab.txt": "a\nb\nc\nd" });
  expect([corpus.counts.words, notices[0]]).toEqual([4, expect.stringMatching(/4 words.* 2/)]);
});

test("SVMlight's assumed base is stated and can be changed", async () => {
  const files = { s: "0 1:2\n1 2:3\n", "vocab.txt": "a\nb\nc" };
  expect((await read(files)).notices.join()).toMatch(/count from 1/);
  expect(await counts(files)).toEqual([
    [2, 0, 0],
    [0, 3, 0],
  ]);
  expect(await counts(files, { indexBase: "0" })).toEqual([
    [0, 2, 0],
    [0, 0, 3],
  ]);
});

test("titles and metadata join their documents", async () => {
  const plain = await read({
    m: mtx(2, 3, "1 1 1"),
    x: "The first one\nThe second one",
    y: "a\nb\nc",
    z: "year,place\n1990,Oslo\n1991,Rome",
  });
  expect(plain.corpus).toMatchObject({
    titles: ["The first one", "The second one"],
    vocabulary: ["a", "b", "c"],
    metadata: [{ name: "year" }, { values: ["Oslo", "Rome"] }],
  });
  const keyed = await read({ "t.csv": TABLE, "about.csv": "name,party\nc,Red\na,Blue\n" });
  expect(keyed.corpus.metadata).toEqual([{ name: "party", values: ["Blue", "", "Red"] }]);
});

test.each([
  ["UTF-16", Buffer.from("\ufeffcafé\r\nœuvre", "utf16le")],
  ["UTF-8 with a mark", "\ufeffcafé\nœuvre"],
  ["Windows-1252", Buffer.from("caf\xe9\n\x9cuvre", "latin1")],
])("a vocabulary in %s is decoded", async (_, bytes) => {
  expect((await read({ m: mtx(3, 2, "1 1 1"), "vocab.txt": bytes })).corpus.vocabulary).toEqual([
    "café",
    "œuvre",
  ]);
});

test("ten documents of 200,000 declared words stay sparse", async () => {
  const { counts: sparse } = (await read({ m: mtx(10, 200_000, "10 200000 1") })).corpus;
  expect([sparse.words, sparse.ids.length]).toEqual([200_000, 1]);
});

const claimingZip = Buffer.from(
  zipSync(Object.fromEntries([1, 2, 3, 4, 5].map((i) => [`${i}.txt`, Uint8Array.of(65)]))),
);
for (
  let at = claimingZip.indexOf("PK\x01\x02");
  at >= 0;
  at = claimingZip.indexOf("PK\x01\x02", at + 1)
)
  claimingZip.writeUInt32LE(4e9, at + 24);
const objectArray = Buffer.from(
  Buffer.from(writeNpy([1, 1], Uint8Array.of(1)))
    .toString("latin1")
    .replace("'|u1'", "'|O' "),
  "latin1",
);

test.each([
  [
    "no size line",
    "%%MatrixMarket matrix coordinate integer general\n1 1 3\n1 3 1\n",
    /line 3: Row 1, column 3 is outside the 1 by 1.*line of sizes/,
  ],
  ["no UCI header", "1 1 3\n1 3 1\n2 2 1\n", /line 1: .*3 size lines/],
  ["a huge claim", "9000000000\n10\n1\n1 1 1\n", /over the limit of 2,000,000/],
  ["a zip that claims too much", claimingZip, /over the limit/],
  ["a word among numbers", mtx(2, 2, "1 1 x"), /line 3: "x" is not a number/],
  ["a negative count", mtx(2, 2, "1 1 -2"), /line 3: .*negative/],
  ["a missing cell", TABLE.replace("3", "NA"), /line 3: "NA" in column "dog" is a missing value/],
  ["a row that is too long", `${TABLE}d,1,2,3,4\n`, /line 5: This row has 5 cells/],
  ["a gzip that is cut short", gzipSync(TABLE).subarray(0, 30), /cut short/],
  ["an object array", objectArray, /object array/],
  ["nothing", "", /no documents/],
])("a file with %s is refused", async (_, content, message) => {
  await expect(read({ "bad.dat": content })).rejects.toThrow(
    new RegExp(`^bad\\.dat.*${message.source}`),
  );
});

test("reading can be cancelled", async () => {
  const request = {
    sources: sourcesOf({ m: mtx(1, 1, "1 1 1") }),
    options: resolveOptions(READ_OPTIONS),
  };
  await expect(readCorpus(request, { signal: AbortSignal.abort() })).rejects.toMatchObject({
    name: "AbortError",
  });
});

test("a column of years is metadata, and bare triples are a long table of word ids", async () => {
  const dated = await read({ t: "doc,year,cat,dog\na,1990,1,0\nb,1991,0,3\n" });
  expect(dated.corpus).toMatchObject({ vocabulary: ["cat", "dog"], metadata: [{ name: "year" }] });
  const { corpus } = await read({ t: "1,3,5\n1,1,1\n2,3,2\n", "vocab.txt": "a\nb\nc" });
  expect([corpus.vocabulary, dense(corpus)]).toEqual([
    ["c", "a"],
    [
      [5, 1],
      [2, 0],
    ],
  ]);
});

test("a small table with a short row is refused, not read as texts", async () => {
  await expect(read({ t: "id,cat,dog\na,1,2\nb,3\n" })).rejects.toThrow(
    /line 3: This row has 2 cells/,
  );
});
