import { expect, test } from "vitest";
import { NO_CODING } from "../../web/codes/coding.ts";
import { reasonFor } from "../../web/codes/reasons.ts";
import { loadEngine } from "../../web/engine/node.ts";
import { Coder } from "../../web/jobs/coder.ts";
import { asCsv } from "../support/corpus.ts";
import { mtx, read } from "../support/read.ts";

const engine = await loadEngine({ threads: 1 });

async function coderOf(files, options = {}, vectors = true) {
  const { corpus, tokenizing } = await read(files, options);
  const material = { corpus, tokenizing, shares: null, topics: 0, earlier: [], vectors };
  const coder = await Coder.of(engine, material);
  const code = (...seeds) =>
    coder.learn({ ...NO_CODING, codebook: [{ name: "Code", seeds }] }).codes[0];
  const found = (...seeds) => [...code(...seeds).has].flatMap((has, d) => (has ? [d] : []));
  return { corpus, coder, code, found };
}

const ofTexts = (texts, ...rest) =>
  coderOf({ "t.csv": asCsv(texts.map((text, id) => ({ id: `t${id}`, text }))) }, ...rest);

const TEXTS = [
  "The taxes were high. We paid them anyway.",
  "A taxi took us to the car park.",
  "Taxation is the price of it all, and the fee is more.",
  "We checked in late. The check-in desk was shut.",
  "I had to check. In the end they feed you.",
  "No legroom on the 737, and no Wi-Fi.",
  "The leg room of 1,737 seats was fine for my friend.",
  "Friendly staff put out the fire.",
  "The fire alarm rang in the café.",
  "The fire alarm rang, and then came the fire. My card was lost.",
];

test.each([{}, { forms: true }])(
  "terms find what a reader would, read with %o",
  async (options) => {
    const { found } = await ofTexts(TEXTS, options);
    expect(found("tax")).toEqual([0]);
    expect(found("tax*")).toEqual([0, 1, 2]);
    expect(found("tax*", "-taxi")).toEqual([0, 2]);
    expect(found("tax*", "-price")).toEqual([0, 1]);
    expect(found("pay")).toEqual([0]);
    expect(found("fee")).toEqual([2]);
    expect(found("car")).toEqual([1]);
    expect(found("check in")).toEqual([3]);
    expect(found("leg room")).toEqual([5, 6]);
    expect(found("LEGROOM")).toEqual([5, 6]);
    expect(found("wifi")).toEqual([5]);
    expect(found("737")).toEqual([5]);
    expect(found("friendly")).toEqual([7]);
    expect(found("fire", "-fire alarm")).toEqual([7, 9]);
    expect(found("cafe")).toEqual([8]);
    expect(found("anyway")).toEqual([0]);
    expect(found("*", "(", "-")).toEqual([]);
    expect(found()).toEqual([]);
  },
);

test("a code shows the sentence that earned it, and never a cancelled use", async () => {
  const { corpus, code } = await ofTexts(TEXTS);
  const because = (d, ...seeds) => {
    const { words, sentence, spans } = reasonFor(corpus, code(...seeds), d);
    return [words, TEXTS[d].slice(...sentence), spans.length];
  };
  expect(because(0, "pay")).toEqual([["paid"], "We paid them anyway.", 1]);
  expect(because(3, "check in")).toEqual([["checked in", "check-in"], "We checked in late.", 2]);
  expect(because(9, "fire", "-fire alarm")).toEqual([
    ["fire"],
    "The fire alarm rang, and then came the fire.",
    1,
  ]);
});

test("other languages are coded without vectors", async () => {
  const german = await ofTexts(
    [
      "Die Regierungen haben sich nicht geeinigt und die Wahlen sind vorbei.",
      "Der Regierungschef ist mit dem Zug gekommen.",
      "Die Ärzte und die Schwestern sind nicht da.",
    ],
    { language: "de" },
    false,
  );
  expect(german.found("Regierung")).toEqual([0, 1]);
  expect(german.found("Arzt", "Wahl")).toEqual([0, 2]);
  const chinese = await ofTexts(["服务员态度很差", "房间很干净", "这里的服务不错"], {}, false);
  expect(chinese.found("服务")).toEqual([0, 2]);
  expect(chinese.found("态度很差")).toEqual([0]);
});

test("a plural is found with its singular, and a word that is tried says what it would change", async () => {
  const { found, coder } = await ofTexts([
    "One child, and one cancellation.",
    "The children saw many cancellations.",
    "A taxi for the children.",
    "They cancelled the taxes.",
  ]);
  expect(found("children")).toEqual([0, 1, 2]);
  expect(found("cancelled")).toEqual([0, 1, 3]);
  expect(coder.trial(["child"], ["tax*"])).toMatchObject({ documents: [2, 3], adds: [3] });
  expect(coder.trial(["tax*"], ["-taxi"])).toMatchObject({ adds: [], removes: [2] });
});

test("a matrix is coded by its words", async () => {
  const { found, corpus, code } = await coderOf({
    "m.mtx": mtx(4, 4, "1 1 2", "2 2 1", "3 3 1", "3 1 1", "4 4 3"),
    "vocab.txt": "Taxes\nhealth_care\ntaxi\npolici",
  });
  expect(found("tax")).toEqual([0, 2]);
  expect(found("health care")).toEqual([1]);
  expect(found("taxi", "policy")).toEqual([2, 3]);
  expect(found("tax*", "-taxi")).toEqual([0, 2]);
  expect(reasonFor(corpus, code("tax"), 2)).toMatchObject({ by: "words", words: ["taxes"] });
});

test("each word that is offered comes with just the documents that it would add", async () => {
  const { coder } = await ofTexts([
    "The waiter was rude.",
    "Our waitress was slow.",
    "The waitress and the waiter sang.",
    "Two waitresses left.",
    "The soup was cold.",
    "The soup was hot.",
  ]);
  const { documents, offers } = coder.preview({ name: "Staff", seeds: ["waiter"] }, []);
  expect(documents).toEqual([0, 2]);
  expect(offers[0]).toEqual({ word: "waitress", adds: [1, 3] });
});
