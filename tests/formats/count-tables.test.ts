import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { dense, inputFiles, mtx, mutations, read, summarise } from "../support/read.ts";

const upTo = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const table = (rows, separator = "\t") => rows.map((cells) => cells.join(separator)).join("\n");

const SAMPLES = upTo(6, (s) => `S${s}`);
/** By sample, and then by what was counted. */
const COUNTS = upTo(6, (s) => upTo(14, (f) => (s * f + s + 2 * f) % 4));
const down = (f) => COUNTS.map((row) => row[f]);
const inRows = (heading, name, samples = SAMPLES) =>
  table([[heading, ...samples], ...upTo(14, (f) => [name(f), ...down(f)])]);
const entries = COUNTS.flatMap((row, s) => row.flatMap((n, f) => (n ? [[f, s, n]] : [])));
const QIIME = `# Constructed from biom file\n${table([
  ["#OTU ID", ...SAMPLES, "taxonomy"],
  ...upTo(14, (f) => [4000 + f, ...down(f).map((n) => n.toFixed(1)), "k__Bacteria; p__Firmicutes"]),
])}`;
const BIOM = JSON.stringify(
  {
    columns: SAMPLES.map((id) => ({ id, metadata: null })),
    data: entries,
    format: "Biological Observation Matrix 1.0.0",
    matrix_type: "sparse",
    rows: upTo(14, (f) => ({ id: `OTU${f}`, metadata: { taxonomy: ["k__Bacteria"] } })),
  },
  null,
  1,
);

test.each(
  Object.entries({
    "QIIME's table": { "a.tsv": QIIME },
    "QIIME's table, with its samples' metadata": {
      "a.tsv": QIIME,
      "b.tsv": table([
        ["sample-id", "site", "days"],
        ["#q2:types", "categorical", "numeric"],
        ...SAMPLES.map((id, s) => [id, s % 2 ? "gut" : "palm", s + 3]),
      ]),
    },
    "BIOM 1": { "a.json": BIOM },
    "mothur's table": {
      "a.shared": table([
        ["label", "Group", "numOtus", ...upTo(14, (f) => `Otu${f}`)],
        ...COUNTS.map((row, s) => ["0.03", SAMPLES[s], 14, ...row]),
      ]),
    },
    "a table of species": { "a.tsv": inRows("Species", (f) => `Bacillus sp${f}`) },
    "genes under samples' accessions": {
      "a.tsv": inRows(
        "",
        (f) => `ZNF${f}`,
        upTo(6, (s) => `SRR10000${s}`),
      ),
    },
    "HTSeq's counts": {
      "a.tsv": `${inRows("gene_id", (f) => `G${f}`)}\n__no_feature${"\t99".repeat(6)}`,
    },
    "kinds of mutation": {
      "a.all": inRows("MutationType", (f) => `${"ACGT"[f % 4]}[C>A]${"ACGT"[f >> 2]}`),
    },
    "10x Genomics' folder": {
      "matrix.mtx.gz": gzipSync(
        mtx(14, 6, ...entries.map(([f, s, n]) => `${f + 1} ${s + 1} ${n}`)),
      ),
      "features.tsv.gz": gzipSync(table(upTo(14, (f) => [`E${f}`, `G${f}`, "Gene Expression"]))),
      "barcodes.tsv.gz": gzipSync(upTo(6, (s) => `${"A".repeat(s).padEnd(16, "C")}-1`).join("\n")),
    },
  }),
)("%s has a document for each sample", async (_, files) =>
  expect(dense((await read(files)).corpus)).toEqual(COUNTS),
);

test("a BIOM table is read or refused, however its bytes are changed", async () =>
  expect(await mutations("a.biom", Buffer.from(BIOM))).toEqual([]));

const ITEMS = ["oat milk", "rye bread", "ice cream", "eggs", "green tea"];
const BASKETS = upTo(12, (b) => upTo(2 + (b % 3), (i) => ITEMS[(b + 2 * i) % 5]));
const sales = BASKETS.flatMap((items, b) => items.map((item) => [b + 100, item]));

test.each(
  Object.entries({
    "a basket a line": [["sep=", ""], ...BASKETS],
    "an item a row": [["order_id", "product"], ...sales],
    "a shop's sales, with a return": [
      ["InvoiceNo", "StockCode", "Description", "Quantity"],
      ...sales.map(([b, item]) => [b, 850 + ITEMS.indexOf(item), item, 1]),
      ["C9", 850, ITEMS[0], -1],
    ],
    "a list in a cell": [
      ["order_id", "items"],
      ...BASKETS.map((items, b) => [b, `"['${items.join("', '")}']"`]),
    ],
    "a column for each item": [
      ITEMS,
      ...BASKETS.map((items) => ITEMS.map((item) => (items.includes(item) ? "True" : "False"))),
    ],
  }),
)("baskets with %s keep their items whole", async (_, rows) => {
  const { corpus } = await read({ "a.csv": table(rows, ",") });
  const bought = dense(corpus).map((row) => corpus.vocabulary.filter((_, w) => row[w]).sort());
  expect(bought).toEqual(BASKETS.map((items) => items.toSorted()));
});

test("figures among the counts are no words", async () => {
  const { words, metadata } = await summarise(
    inputFiles("wide-numeric-metadata", "tests/fixtures/cases"),
  );
  expect([words.length, Object.keys(metadata)]).toEqual([24, ["age", "rating"]]);
});
