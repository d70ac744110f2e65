import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { writeNpy } from "../../web/formats/matrix/npy.ts";
import { dense, read } from "../support/read.ts";

const ROOT = "tests/fixtures/formats";
const expected = JSON.parse(readFileSync(`${ROOT}/expected.json`, "utf8"));
const folders = readdirSync(ROOT).filter((name) => !name.includes("."));
const filesOf = (folder) =>
  Object.fromEntries(
    readdirSync(`${ROOT}/${folder}`).map((name) => [
      name,
      readFileSync(`${ROOT}/${folder}/${name}`),
    ]),
  );
const cells = (rows, ids, words) =>
  rows
    .flatMap((row, d) =>
      row.flatMap((count, w) => (count ? [`${ids[d]}|${words[w]}|${count}`] : [])),
    )
    .sort();

describe.each(folders.filter((name) => !name.startsWith("refuse")))("%s", (folder) => {
  const files = filesOf(folder);
  const forms = {
    "as saved": files,
    "gzipped, nameless and in reverse": Object.fromEntries(
      Object.values(files)
        .map((bytes, i) => [`file${i}`, gzipSync(bytes)])
        .reverse(),
    ),
    zipped: { "all.zip": zipSync({ ...files, "__MACOSX/._x": Uint8Array.of(0, 5) }) },
  };
  test.each(Object.keys(forms))("%s", async (form) => {
    const { corpus, tokens } = await read(forms[form]);
    expect(tokens).toBe(expected.tokens);
    if (folder === "r-long-table") {
      expect(cells(dense(corpus), corpus.documentIds, corpus.vocabulary)).toEqual(
        cells(expected.counts, expected.documentIds, expected.vocabulary),
      );
      return;
    }
    // gensim's dictionary has only the words that it saw.
    expect(corpus.vocabulary).toEqual(
      expected.vocabulary.slice(0, Math.max(11, corpus.vocabulary.length)),
    );
    expect(dense(corpus)).toEqual(
      expected.counts.map((row) => row.slice(0, corpus.vocabulary.length)),
    );
    if (/^(excel|r-write|r-two|pandas-csv$)/.test(folder))
      expect(corpus.documentIds).toEqual(expected.documentIds);
  });
});

test.each([
  ["refuse-missing-value", /counts\.mtx, line 6: .*missing value/],
  [
    "refuse-not-counts",
    /dtm\.csv, line 2: These look like weights, not counts.*whether a word is present/,
  ],
  ["refuse-short-vocabulary", /vocab\.txt: .* 9 words.* 12/],
  ["refuse-truncated", /counts\.mtx, line \d+: .* 24 entries.* 21/],
])("%s is refused with its cause", async (folder, message) => {
  await expect(read(filesOf(folder))).rejects.toThrow(message);
});

const triples = (rows) =>
  rows.flatMap((row, d) => row.flatMap((count, w) => (count ? [[d + 1, w + 1, count]] : [])));
const pairs = (row, base = 0, between = ":") =>
  row.flatMap((count, w) => (count ? [`${w + base}${between}${count}`] : []));
const lines = (rows) => rows.map((row) => row.join(" ")).join("\n");
const WRITERS = {
  matrixmarket: (rows) =>
    `%%MatrixMarket matrix coordinate real general\n${rows.length} 6 ${triples(rows).length}\n${lines(triples(rows).reverse())}`,
  uci: (rows) => `${rows.length}\r\n6\r\n${triples(rows).length}\r\n${lines(triples(rows))}\r\n`,
  "lda-c": (rows) => lines(rows.map((row) => [pairs(row).length, ...pairs(row)])),
  svmlight: (rows) => lines(rows.map((row) => ["-1", "qid:3", ...pairs(row, 1), "# note"])),
  npy: (rows) => writeNpy([rows.length, 6], Uint8Array.from(rows.flat())),
  arff: (rows, words) =>
    `@relation r\n${words.map((word) => `@attribute '${word}' numeric`).join("\n")}\n@data\n${rows.map((row, d) => (d % 2 ? row : `{${pairs(row, 0, " ")}}`)).join("\n")}`,
  "wide-table": (rows, words) =>
    [["", ...words], ...rows.map((row, d) => [`d${d}`, ...row.map((count) => count || "")])]
      .map((row) => row.join(";"))
      .join("\n"),
};

test.each(Object.keys(WRITERS))("whatever is written as %s reads back the same", async (format) => {
  const words = ["alpha", "beta", "gamma ray", "delta", "été", "007"];
  const row = fc.array(fc.oneof(fc.constant(0), fc.integer({ min: 1, max: 255 })), {
    minLength: 6,
    maxLength: 6,
  });
  const matrices = fc
    .array(row, { minLength: 1, maxLength: 9 })
    .filter((rows) => rows[0].some(Boolean));
  const roundTrip = async (rows) => {
    const reading = await read({
      counts: WRITERS[format](rows, words),
      ...(!/arff|table/.test(format) && { "vocab.txt": words.join("\n") }),
    });
    expect([reading.format, reading.corpus.vocabulary, dense(reading.corpus)]).toEqual([
      format,
      words,
      rows,
    ]);
  };
  await fc.assert(fc.asyncProperty(matrices, roundTrip), { seed: 1, numRuns: 40 });
});

test("a mutated file ends in a sound corpus or a clear error", async () => {
  const edits = fc.array(
    fc.tuple(
      fc.double({ min: 0, max: 1, noNaN: true }),
      fc.nat(6),
      fc.uint8Array({ maxLength: 2 }),
      fc.constantFrom("", "", '"', "\n", "-", "999", ",", ":"),
    ),
    { minLength: 1, maxLength: 3 },
  );
  const survives = async (folder, which, changes) => {
    const files = filesOf(folder);
    const name = Object.keys(files)[which % Object.keys(files).length];
    for (const [where, removed, bytes, text] of changes) {
      const at = Math.floor(where * files[name].length);
      files[name] = Buffer.concat([
        files[name].subarray(0, at),
        bytes,
        Buffer.from(text),
        files[name].subarray(at + removed),
      ]);
    }
    const outcome = await read(files).catch((error) => error);
    if (outcome instanceof Error)
      return void expect(outcome.name, outcome.stack).toBe("InputError");
    const { counts, vocabulary, documentIds } = outcome.corpus;
    expect([counts.words, counts.documents, counts.offsets.at(-1)]).toEqual([
      vocabulary.length,
      documentIds.length,
      counts.ids.length,
    ]);
    expect(counts.ids.every((id) => id < counts.words)).toBe(true);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...folders), fc.nat(1), edits, survives), {
    seed: 2,
    numRuns: 1500,
  });
});
