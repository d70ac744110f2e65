import { expect, test } from "vitest";
import { CLEANINGS } from "../../shared/read-options.ts";
import { termReader } from "../../web/corpus/tokenize.ts";
import { inputFiles, read, summarise } from "../support/read.ts";

const asJson = (texts) => ({ "a.json": JSON.stringify(texts.map((text) => ({ text }))) });
const wordsOf = async (text) =>
  (await summarise(asJson([text]), { language: "none" })).words.join(" ");

test.each([
  ["<p>caf&eacute; <b>W</b>ord</p><script>var x</script><!-- note -->end", "café word end"],
  [
    "<jats:p>H<sub>2</sub>O &amp;amp; it&#39;s &lt;a href=&quot;x&quot;&gt;so&lt;/a&gt;</jats:p>",
    "h2o it's so",
  ],
  [
    "RT @ann: see https://t.co/x1, pic.twitter.com/ab or ann@mail.example.org now",
    "ann see or now",
  ],
  [
    "[a link](https://example.org/a_(b)) after <@U02AB3C> <https://example.org|label>",
    "a link after label",
  ],
  ["one.\\n\\nTwo [quote=ann]three[/quote]", "one two three"],
  [
    "chan-\nnel well-\nknown pre-\nand north-\neast north-east",
    "channel well known pre and north east",
  ],
  ["Results hold. © 2020 Elsevier Ltd. All rights reserved.", "results hold"],
  [
    `licence\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n${"tale ".repeat(300)}*** END OF THE PROJECT GUTENBERG EBOOK X ***\nterms`,
    "tale",
  ],
  ["No comment.", ""],
  ["N/A\n\nThe ferry\n\nno comment", "the ferry"],
  ["Title\n\n[removed]", "title"],
  ["It rained… Read more »", "it rained"],
])("%j is cleaned", async (text, words) => expect(await wordsOf(text)).toBe(words));

test.each([
  ["List<String> and a < b > c, or a <div>", "list string and a b c or div"],
  ["AT&T; R&D and/or ASP.NET at 3/4 of node.js", "at t r d and or asp net of node js"],
  ["He had no comment on what was removed", "he had no comment on what was removed"],
  ["Children should read more", "children should read more"],
  ["Copyright law is old. \\newblock", "copyright law is old newblock"],
])("%j is left alone", async (text, words) => expect(await wordsOf(text)).toBe(words));

test.each([
  ["markup", "markup-cells", "href"],
  ["addresses", "urls", "https"],
  ["hyphens", "line-end-hyphens", "nel"],
  ["boilerplate", "boilerplate", "addressee"],
  ["placeholders", "placeholders", "deleted"],
  ["truncation", "truncated-text", "chars"],
])("%s are listed, can be kept, and stay in the texts", async (kind, folder, word) => {
  const [on, off] = await Promise.all(
    [{}, { [CLEANINGS[kind].option]: true }].map((options) => read(inputFiles(folder), options)),
  );
  const found = on.cleaning.find((one) => one.kind === kind);
  expect(found).toMatchObject({ on: true, example: expect.stringMatching(/\S/) });
  expect(off.cleaning).toContainEqual({ ...found, on: false });
  expect([on, off].map(({ corpus }) => corpus.vocabulary.includes(word))).toEqual([false, true]);
  expect(on.corpus.texts).toEqual(off.corpus.texts);
});

test("wrapped lines can be kept apart", async () => {
  const files = inputFiles("wrapped-prose");
  const { corpus, cleaning } = await read(files, { keepWrapping: true });
  expect(cleaning[0]).toMatchObject({ kind: "wrapping", on: false, texts: 16 });
  expect(corpus.texts).toHaveLength(String(Object.values(files)[0]).trim().split("\n").length);
});

test("words keep their places in the original", async () => {
  const text = "<p>The chan-\nnel</p> https://example.org/channel &amp; ferry";
  const marked = [];
  termReader((await read(asJson([text]))).tokenizing)(text, (term, start, end) =>
    marked.push([term, text.slice(start, end)]),
  );
  expect(marked).toEqual([
    ["channel", "chan-\nnel"],
    ["ferry", "ferry"],
  ]);
});

test("a footer goes, but not a stock phrase, a form letter or a sentence that some texts share", async () => {
  const own = (i) =>
    `Note ${"x".repeat(i + 2)} is about the ferry. ${i % 4 === 0 ? "The council will meet again. " : ""}`;
  const letter =
    "Please keep the winter ferry running for our island.\nWe depend upon it for school and groceries.";
  const texts = Array.from(
    { length: 20 },
    (_, i) => `${own(i)}\nYou get this bulletin as a subscriber, issue ${i}.`,
  );
  const { totals } = await summarise(
    asJson([
      ...texts,
      ...Array(10).fill(letter),
      ...[1, 2, 3, 4].map((i) => `Word w${i}. Thanks.`),
    ]),
  );
  expect(totals).toMatchObject({ note: 20, council: 5, groceries: 10, thanks: 4 });
  expect(totals.bulletin).toBeUndefined();
});

test("running heads go from the pages of one document", async () => {
  const page = (word, i) =>
    `Annual Report, page ${i}\n${["a", "b", "c", "d"].map((end) => word + end).join("\n")}`;
  const words = await wordsOf(["ferry", "cider", "oven"].map(page).join("\n\f"));
  expect([words.includes("annual"), words.split(" ").length]).toEqual([false, 12]);
});

test("copies are reported, and left out on request with the others' ids kept", async () => {
  const files = asJson([
    "The ferry is good",
    "The ferry is not good",
    "the ferry is good! https://t.co/x",
    "Cider",
    "",
    "",
  ]);
  const kept = await read(files);
  expect([kept.corpus.counts.documents, kept.cleaning.at(-1)]).toMatchObject([
    6,
    { kind: "copies", texts: 1, on: false },
  ]);
  expect(await summarise(files, { dropCopies: true })).toMatchObject({
    ids: ["1", "2", "4", "5", "6"],
    totals: { ferry: 2, cider: 1 },
  });
});
