import { gzipSync } from "node:zlib";
import { randomInt, randomLcg, shuffler } from "d3";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decompress as inBrowser } from "../../web/formats/bytes/decompress.ts";
import { decompress as inNode } from "../../web/formats/bytes/decompress-node.ts";
import { gather, inputOf } from "../../web/formats/bytes/input.ts";
import { eachLine, headLines, splitLines, wholeText } from "../../web/formats/bytes/text.ts";
import { read } from "../support/read.ts";

const SEEDED = { seed: 1, numRuns: 200 };
const encode = (text) => new TextEncoder().encode(text);

async function* inPieces(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

const outcome = (text, options = {}) =>
  read({ "m.txt": text }, options).then(
    ({ corpus }) => corpus.counts,
    ({ message }) => message,
  );

const HEADERS = {
  MatrixMarket: (...sizes) =>
    `%%MatrixMarket matrix coordinate integer general\n${sizes.join(" ")}\n`,
  UCI: (...sizes) => `${sizes.join("\n")}\n`,
};

describe.each(Object.entries(HEADERS))("%s", (_, header) => {
  test("plain lines give the counts or the error that padded ones give", async () => {
    const good = fc.tuple(
      fc.integer({ min: 1, max: 30 }),
      fc.integer({ min: 1, max: 40 }),
      fc.nat(300),
    );
    const odd = fc.constantFrom(
      ...["", "% é", "1 1", "1 1 1 1", "0 1 1", "31 1 1", "1 41 1", "1 1 2.0", "1 1 -1", "1\t2\t3"],
      ...["1 1 999999999", "1 1 2147483648", "1 1 4294967297", "01 002 3", "1 1 x", "1 1 1\r"],
    );
    const lines = fc.array(
      good.map((cell) => cell.join(" ")),
      { minLength: 60, maxLength: 90 },
    );
    await fc.assert(
      fc.asyncProperty(lines, odd, fc.nat(40), fc.nat(2), async (cells, line, back, extra) => {
        const body = cells.toSpliced(cells.length - back, 0, line);
        const file = (pad) =>
          header(30, 40, cells.length + extra) + body.map((one) => `${pad}${one}\n`).join("");
        expect(await outcome(file(""))).toEqual(await outcome(file(" ")));
      }),
      SEEDED,
    );
  });

  test.each(["documents", "words"])(
    "cells in order give what shuffled ones give, with rows as %s",
    async (rows) => {
      const random = randomLcg(1);
      const step = randomInt.source(random)(1, 400);
      const cells = [];
      for (let row = 1; row <= 400; row++)
        for (let column = step(); column <= 70_000; column += step())
          cells.push(`${row} ${column} ${row > 300 ? 300 + step() : 1}\n`);
      const file = () => header(400, 70_000, cells.length) + cells.join("");
      const ordered = await outcome(file(), { rows });
      expect(ordered.ids.length).toBe(cells.length);
      shuffler(random)(cells);
      expect(await outcome(file(), { rows })).toEqual(ordered);
    },
  );
});

const BITS = ["plain ".repeat(40), "a", "\n", "\n", "\r\n", "\r", "é", "’", "😀", "\ufeff"];
const texts = fc
  .array(fc.constantFrom(...BITS, BITS[0], `${BITS[0]}\n`), { maxLength: 60, size: "max" })
  .map((bits) => `a${bits.join("")}z`);

test("text that is decoded in pieces has the lines of the whole", async () => {
  await fc.assert(
    fc.asyncProperty(texts, fc.integer({ min: 4, max: 5000 }), async (text, size) => {
      const input = { ...inputOf("a", encode(text)), chunks: () => inPieces(encode(text), size) };
      const lines = [];
      await eachLine(input, (line, number) => {
        lines[number - 1] = line;
      });
      expect(lines).toEqual(splitLines(text));
      expect(await wholeText(input)).toBe(text);
    }),
    SEEDED,
  );
});

test("the first lines are the same however many are asked for", () => {
  fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 2000 }), (text, most) => {
      const input = inputOf("a", encode(text.repeat(Math.ceil(70_000 / text.length))));
      expect(headLines(input, most)).toEqual(headLines(input, Infinity).slice(0, most));
    }),
    SEEDED,
  );
});

test.each([
  ["a browser", inBrowser],
  ["Node", inNode],
])("gzip is undone as in %s, and a failure keeps its cause", async (_, decompress) => {
  const text = Array.from({ length: 100_000 }, (_, i) => i).join();
  const packed = gzipSync(text);
  const unpack = (chunks) =>
    gather(
      decompress(chunks, () => new Error("damaged")),
      Infinity,
    );
  expect(new TextDecoder().decode(await unpack(inPieces(packed, 5000)))).toBe(text);
  await expect(unpack(inPieces(packed.subarray(0, -9), 5000))).rejects.toThrow("damaged");
  await expect(unpack(inPieces(packed.with(-6, packed.at(-6) ^ 1), 5000))).rejects.toThrow(
    "damaged",
  );
  async function* stopped() {
    yield packed.subarray(0, 5000);
    throw new DOMException("stopped", "AbortError");
  }
  await expect(unpack(stopped())).rejects.toThrow("stopped");
});

test("a shared id is noticed, whether or not the ids rise", async () => {
  const lists = fc.array(fc.nat(25), { minLength: 3, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(lists, fc.boolean(), async (ids, sorted) => {
      if (sorted) ids.sort((a, b) => a - b);
      const table = `id,cat,dog\n${ids.map((id) => `d${id},1,2\n`).join("")}`;
      const { notices } = await read({ "t.csv": table }, { format: "wide-table", idColumn: "id" });
      expect(notices.join().includes("share an id")).toBe(new Set(ids).size < ids.length);
    }),
    SEEDED,
  );
});
