import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveOptions } from "../../shared/option.ts";
import { LANGUAGES, READ_OPTIONS } from "../../shared/read-options.ts";
import { countTerms } from "../../web/corpus/count.ts";
import { stopList } from "../../web/corpus/language.ts";
import { readCorpus } from "../../web/corpus/read.ts";
import { termReader } from "../../web/corpus/tokenize.ts";
import { dense, read, sourcesOf, summarise, summary } from "../support/read.ts";

const readAs = async (tokenizing, files, vocabulary = []) =>
  summary(
    await readCorpus({
      sources: sourcesOf(files),
      options: resolveOptions(READ_OPTIONS),
      tokenizing,
      vocabularies: [vocabulary],
    }),
  );

test("the fast count is that of reading word by word", async () => {
  const piece = fc.constantFrom(
    ..."a|The|l'|’|'|·|l|é|İ|7|_| | | |\n|-|猫の|слово|\u00ad|😀|abcdefgh|abcd|\u00a0|—".split("|"),
  );
  const text = fc.array(piece, { maxLength: 60, size: "max" }).map((pieces) => pieces.join(""));
  const agrees = async (texts, language, cleaning) => {
    const tokenizing = { language, stopWords: ["the", "a"], phrases: [], cleaning };
    const counted = await countTerms(texts, tokenizing, false, async () => undefined);
    const slow = texts.map((one) => {
      const row = counted.vocabulary.map(() => 0);
      termReader(tokenizing)(one, (term) => row[counted.vocabulary.indexOf(term)]++);
      return row;
    });
    expect(dense(counted)).toStrictEqual(slow);
  };
  const cleaning = fc.constantFrom(undefined, []);
  await fc.assert(
    fc.asyncProperty(
      fc.array(text, { maxLength: 8 }),
      fc.constantFrom("en", "fr", "tr"),
      cleaning,
      agrees,
    ),
    { seed: 1, numRuns: 100 },
  );
  // Long texts are cut into pieces, and one run may be longer than a piece.
  const long = fc
    .array(fc.tuple(text, fc.nat(1500)), { maxLength: 3 })
    .map((parts) =>
      parts.map(([part, times]) => part.replaceAll("猫の", "猫の ").repeat(times)).join(""),
    );
  await fc.assert(
    fc.asyncProperty(long, (one) => agrees([one, `a ${"é—b".repeat(20_000)} l ${one}`], "en", [])),
    { seed: 1, numRuns: 10 },
  );
});

test("thousands of words, short and long, keep their own counts, in rising order", async () => {
  const words = Array.from(
    { length: 6000 },
    (_, i) => `${"commonbeginning".slice(0, 1 + (i % 15)).repeat(1 + (i % 4))}${i}`,
  );
  const texts = [words.join(" "), [...words, ...words].reverse().join(",")];
  const { counts, vocabulary } = await countTerms(
    texts,
    { language: "en", stopWords: [], phrases: [] },
    false,
    async () => undefined,
  );
  expect(vocabulary).toEqual(words);
  expect([...counts.ids]).toEqual([...words.keys(), ...words.keys()]);
  expect([...counts.values]).toEqual([...words.map(() => 1), ...words.map(() => 2)]);
});

test("counts that outgrow their arrays late keep their values", async () => {
  const words = Array.from({ length: 70_000 }, (_, i) => `w${i}`);
  const texts = [
    ...Array(700).fill(words.slice(0, 100).join(" ")),
    words.join(" "),
    "w1 ".repeat(300),
  ];
  const tokenizing = { language: "en", stopWords: [], phrases: [] };
  const { counts } = await countTerms(texts, tokenizing, false, async () => undefined);
  expect([...counts.offsets.slice(-3)]).toEqual([70_000, 140_000, 140_001]);
  expect([...counts.ids]).toEqual([...words.map((_, i) => i % 100), ...words.keys(), 1]);
  expect([...counts.values]).toEqual([...Array(140_000).fill(1), 300]);
});

test("a version 1 model reads new texts as it always did", async () => {
  const files = {
    "new.csv":
      'title,text\nQuince jam,"İzmir col·legi <br> https://t.co/x chan-\nnel &amp; [deleted]"\nPlum cake,the rest of it is here',
  };
  const { words } = await readAs(
    { language: "tr", stopWords: ["the", "of", "it", "is"], phrases: [] },
    files,
  );
  expect(words.join(" ")).toBe(
    "i\u0307zmir col legi br https t co x chan nel amp deleted rest here",
  );
});

test("new texts are cleaned as a model's own were, from the same columns", async () => {
  const footer = "\n\nThis message is confidential. Tell the sender.";
  const rows = ["ferry rope", "cider barrel", "oven flour", "rail signal"].map(
    (text, i) => `Note on ${"abcd"[i]}x,"${text} and more of them${footer}"`,
  );
  const first = await read(
    { "a.csv": ["title,text", ...rows].join("\n") },
    { keepAddresses: true, textColumn: "text" },
  );
  const { words } = await readAs(first.tokenizing, {
    "b.csv": `title,text\nQuince jam,"<b>plum</b> www.tree.org${footer}"`,
  });
  expect(words).toEqual(["plum", "www", "tree", "org"]);
});

test("word forms are grouped only when asked, under the commonest, and in new texts too", async () => {
  const files = { "a.txt": "voting voters\nvoting votes harvest\nvoted voting" };
  expect((await summarise(files)).words).toHaveLength(5);
  const grouped = await read(files, { groupForms: true });
  expect(summary(grouped).totals).toEqual({ voting: 5, voters: 1, harvest: 1 });
  const later = await readAs(
    grouped.tokenizing,
    { "b.txt": "votes vote harvested" },
    grouped.corpus.vocabulary,
  );
  expect(later.totals).toEqual({ voting: 2, harvest: 1 });
});

test("a second language's stop words go only from the texts that are in it", async () => {
  const english = "my son was at the sea with a bale of hay for the horse";
  const spanish = "los barcos son de la isla y hay una fiesta en el puerto para todos";
  const { totals, notices } = await summarise({
    "a.txt": [...Array(8).fill(english), ...Array(3).fill(spanish)].join("\n"),
  });
  expect(totals).toEqual({
    son: 8,
    sea: 8,
    bale: 8,
    hay: 8,
    horse: 8,
    barcos: 3,
    isla: 3,
    fiesta: 3,
    puerto: 3,
  });
  expect(notices.join()).toMatch(/Some texts are in Spanish/);
});

test.each([
  [
    "de",
    "Der Mensch hat ein Recht auf die Zeit, und Gott ist nicht in dem Jahr",
    "mensch recht zeit gott jahr",
  ],
  [
    "pt",
    "O governo não foi eleito, mas há uma lei que está sendo votada e tem apoio",
    "governo eleito lei votada apoio",
  ],
  [
    "ro",
    "Guvernul a fost ales şi această lege nu este pentru ţară, și țară",
    "guvernul ales lege țară",
  ],
  ["el", "ΕΙΝΑΙ η θάλασσα και αυτός ο δρόμος της πόλης", "θάλασσα δρόμος πόλης"],
  ["ur", "یہ کتاب بہت اچھی ہے اور میں نے اس کو پڑھا تھا", "کتاب اچھی پڑھا"],
  ["zh", "我们因为这个问题已经研究了一些历史", "问题 研究 历史"],
  ["sk", "Vláda čo nie je už v meste, keď sú voľby", "vláda meste voľby"],
  ["sv", "Det är ett beslut om sex och vänster som inte har tagits", "beslut sex vänster tagits"],
  ["tr", "IŞIK ve bu İstanbul'da bir ışık için çok", "ışık istanbul"],
])("in %s, function words go and the others stay", async (language, text, kept) => {
  const { tokenizing, corpus } = await read({ "a.txt": text });
  expect([tokenizing.language, corpus.vocabulary.join(" ")]).toEqual([language, kept]);
});

test("every language on offer has a list", () => {
  expect(LANGUAGES.filter((language) => stopList(language).length < 90)).toEqual([]);
});

test("a neighbour's list is said to fit only in part", async () => {
  const line = (i) =>
    `Die kind${i} is nie in die huis${i} nie, en hy het vir ons sy boek${i} van die skool gegee`;
  const { notices } = await summarise({
    "a.txt": Array.from({ length: 30 }, (_, i) => line(i)).join("\n"),
  });
  expect(notices.join()).toMatch(
    /Dutch stop list fits these texts only in part, and leaves in nie/,
  );
});
