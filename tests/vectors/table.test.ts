import { expect, test } from "vitest";
import { principalComponents } from "../../tools/build/components.mjs";
import { packTable } from "../../tools/build/vectors.mjs";
import { englishTable, englishVectors } from "../../web/vectors/english.ts";
import { lookUp, parseTable } from "../../web/vectors/table.ts";

const rowOf = ({ size, values }, word) => [...values.subarray(word * size, (word + 1) * size)];
const cosine = (a, b) =>
  a.reduce((sum, value, k) => sum + value * b[k], 0) / Math.hypot(...a) / Math.hypot(...b);

test("the build has its table of word vectors", async () => {
  expect(await englishTable(), "Build online, or set ESPALIER_MODEL.").not.toBeNull();
});

test("words of one subject are nearer than words of two", async () => {
  const vectors = await englishVectors(["goalkeeper", "soccer", "vaccine", "infection"]);
  const near = (a, b) => cosine(rowOf(vectors, a), rowOf(vectors, b));
  expect(Math.min(near(0, 1), near(2, 3))).toBeGreaterThan(
    0.15 + Math.max(near(0, 2), near(0, 3), near(1, 2), near(1, 3)),
  );
});

test("it knows English words and phrases, but not genes or other languages", async () => {
  const english = ["tournament", "Café", "ice cream", "goalkeepers"];
  const others = ["brca1", "w017", "geschwindigkeit", "погода", ""];
  const { known } = await englishVectors([...english, ...others]);
  expect([...known]).toEqual([...english.map(() => 1), ...others.map(() => 0)]);
});

test("a word is its longest pieces, summed, over the root of their number", () => {
  const rows = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ].map((row) => Float64Array.from(row));
  const table = parseTable(packTable(["play", "##ing", "p", "ing"], rows));
  const vectors = lookUp(table, ["playing", "play ing", "plays"]);
  const half = expect.closeTo(Math.SQRT1_2);
  expect(rowOf(vectors, 0)).toEqual([half, half]);
  expect(rowOf(vectors, 1)).toEqual([half, expect.closeTo(-Math.SQRT1_2)]);
  expect(rowOf(vectors, 2)).toEqual([0, 0]);
});

test("principal components are the axes of a planted box, longest first", () => {
  const corners = [3, -3].flatMap((a) => [2, -2].flatMap((b) => [1, -1].map((c) => [a, b, c])));
  const turned = corners.map(([a, b, c]) => [c + 7, 0.6 * a - 0.8 * b, 0.8 * a + 0.6 * b]);
  for (const row of principalComponents(turned, 2))
    expect([...row].map(Math.abs)).toEqual([expect.closeTo(3), expect.closeTo(2)]);
});
