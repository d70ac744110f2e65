import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { plantedTexts } from "../support/corpus.ts";
import { read } from "../support/read.ts";

const TEXTS = [
  "The cat sat on the mat, purring.",
  "A dog barked at the cat all night long.",
  "Foxes hunt; dogs follow them home.",
];
const words = async (text, options = {}) =>
  (await read({ "a.txt": text }, options)).corpus.vocabulary;

test.each(
  Object.entries({
    "MALLET lines": { m: TEXTS.map((text, i) => `d${i} pets ${text}`).join("\n") },
    "tab-separated lines": { m: TEXTS.map((text, i) => `d${i}\tpets\t${text}`).join("\n") },
    "a table": {
      m: `label,text,id\n${TEXTS.map((text, i) => `pets,"${text}",d${i}`).join("\r\n")}`,
    },
    "JSON Lines": {
      m: TEXTS.map((text, i) => JSON.stringify({ id: `d${i}`, label: "pets", text })).join("\n"),
    },
    "a JSON array": {
      m: JSON.stringify(
        TEXTS.map((text, i) => ({ id: `d${i}`, label: "pets", text })),
        null,
        2,
      ),
    },
  }),
)("%s keep their ids, labels and texts", async (_, files) => {
  expect((await read(files)).corpus).toMatchObject({
    documentIds: ["d0", "d1", "d2"],
    texts: TEXTS,
    metadata: [{ name: "label", values: ["pets", "pets", "pets"] }],
  });
});

test("plain lines are not taken for a table or for MALLET's", async () => {
  const lines = [
    "Rain fell, and the river rose",
    "Snow fell, and the roads closed",
    "Hail came, and the crops failed",
  ];
  expect(await read({ "a.txt": lines.join("\n") })).toMatchObject({
    format: "lines",
    corpus: { texts: lines },
  });
});

test("a zip of files gives a document each, in natural order, with folders and a table as metadata", async () => {
  const files = {
    "c/x/10.txt": TEXTS[0],
    "c/x/2.md": TEXTS[1],
    "c/y/1.txt": TEXTS[2],
    "c/about.csv": "file,year\n1.txt,1901\n2.md,1902\n10.txt,1910",
  };
  const { corpus } = await read({
    "c.zip": zipSync(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])),
    ),
  });
  expect(corpus).toMatchObject({
    documentIds: ["x/2.md", "x/10.txt", "y/1.txt"],
    metadata: [{ values: ["x", "x", "y"] }, { name: "year", values: ["1902", "1910", "1901"] }],
  });
});

test("a stray quotation mark swallows no rows, and a real one may span lines", async () => {
  const stray = await read({
    m: `a\tx\t"We shall fight on the beaches, he said\nb\tx\tand on the landing grounds as well"\nc\ty\t"Never" was the word that they remembered\n`,
  });
  expect(stray.corpus.documentIds).toEqual(["a", "b", "c"]);
  const real = await read({
    "m.csv": 'id,text\na,"One long line\nand ""another"" after it"\nb,Just some plain words here\n',
  });
  expect(real.corpus.texts[0]).toBe('One long line\nand "another" after it');
});

test("a blank document and one of stop words keep their ids and are flagged", async () => {
  const { corpus, emptyDocuments, notices } = await read({
    "m.csv": `id,text\na,${TEXTS[1]}\nb,\nc,the of and\nd,${TEXTS[1]}`,
  });
  expect([corpus.documentIds, [...emptyDocuments]]).toEqual([
    ["a", "b", "c", "d"],
    [1, 2],
  ]);
  expect(notices.join()).toMatch(/2 empty documents.*b, c/);
});

test("any script gives whole words, however short", async () => {
  expect(await words("我们研究神经网络和猫的历史")).toEqual(
    expect.arrayContaining(["研究", "神经", "猫", "历史"]),
  );
  expect(await words("私は東京で猫を見ました")).toEqual(expect.arrayContaining(["東京", "猫"]));
  expect(await words("भारत की राजधानी दिल्ली है")).toEqual(
    expect.arrayContaining(["राजधानी", "दिल्ली"]),
  );
});

test("straight and curly apostrophes, and composed and decomposed accents, are one word", async () => {
  expect(await words("nation's Nation’s café cafe\u0301")).toEqual(["nation's", "café"]);
});

test("the language picks the stop list, which can be replaced in any encoding", async () => {
  expect(await words("Der Hund und die Katze sind nicht in dem Haus")).toEqual([
    "hund",
    "katze",
    "haus",
  ]);
  expect(await words("L'état et la nation sont dans une crise")).toEqual(
    expect.arrayContaining(["nation", "crise"]),
  );
  const { corpus } = await read({
    "a.txt": "the café opens",
    "stopwords.txt": Buffer.from("Caf\xe9\r\n", "latin1"),
  });
  expect(corpus.vocabulary).toEqual(["the", "opens"]);
});

test("a file that stops being UTF-8 late is read again", async () => {
  expect(await words(Buffer.from(`${"plain words\n".repeat(100_000)}caf\xe9`, "latin1"))).toEqual([
    "plain",
    "words",
    "café",
  ]);
});

test("frequent phrases become words", async () => {
  const text = plantedTexts(40)
    .map((record) => `${record.text} A neural network.`)
    .join("\n");
  expect(await words(text, { phrases: true })).toContain("neural network");
  expect(await words(text)).not.toContain("neural network");
});

test("two long books bring an offer to split them, which loses no word", async () => {
  const books = {
    "a.txt": plantedTexts(60)
      .map(({ text }) => text)
      .join(" "),
    "b.txt": plantedTexts(60, 0.1)
      .map(({ text }) => text)
      .join(" "),
  };
  const whole = await read(books);
  expect(whole.offers).toMatchObject([{ option: "passages", value: 200 }]);
  const split = await read(books, { passages: 200 });
  expect([split.tokens, split.corpus.documentIds[1]]).toEqual([whole.tokens, "a.txt#2"]);
});

test("one word that another language would drop does not decide the language", async () => {
  expect(await words("cat dog\ndog fox")).toEqual(["cat", "dog", "fox"]);
});

test("one stray byte does not spoil a file of UTF-8", async () => {
  const bytes = Buffer.concat([Buffer.from("café crème\n".repeat(10)), Buffer.of(0xe9)]);
  expect(await words(bytes)).toEqual(["café", "crème"]);
});

test("a title above one column, or a fence around it, is not a text", async () => {
  const table = `feedback\n${TEXTS.map((text) => `"${text}"`).join("\n")}`;
  for (const text of [`Survey of 2024\n\n${table}`, `\`\`\`csv\n${table}\n\`\`\``])
    expect((await read({ "a.csv": text })).corpus.texts).toEqual(TEXTS);
});
