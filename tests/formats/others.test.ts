import { encode } from "jpeg-js";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { decodePictures } from "../../web/formats/images/node.ts";
import { readImages } from "../../web/formats/images/read.ts";
import { writeNpy } from "../../web/formats/matrix/npy.ts";
import { readVectors } from "../../web/formats/vectors.ts";
import { interpretability } from "../../web/topics/interpretability.ts";
import { sourcesOf } from "../support/read.ts";

const VECTORS = { Cat: [9, 9], cat: [2, 0], dog: [3, 4], other: [1, 1] };
const text = Object.entries(VECTORS)
  .map(([word, vector]) => `${word} ${vector.join(" ")}`)
  .join("\n");
const binary = Buffer.concat([
  Buffer.from("4 2\n"),
  ...Object.entries(VECTORS).flatMap(([word, vector]) => [
    Buffer.from(`${word} `),
    Buffer.from(Float32Array.from(vector).buffer),
    Buffer.from("\n"),
  ]),
]);
const vectorsOf = (content) =>
  readVectors({ source: sourcesOf({ v: content })[0], words: ["cat", "dog", "emu"] });

test.each([
  ["GloVe", text],
  ["word2vec text", `4 2\n${text}`],
  ["word2vec binary", binary],
])("%s vectors give the mean cosine, skipping unknown words", async (_, content) => {
  const vectors = await vectorsOf(content);
  expect([...vectors.keys()]).toEqual(["cat", "dog"]);
  expect(interpretability([["cat", "emu", "dog"], ["emu"]], vectors)).toBeCloseTo(0.6);
});

test("broken vectors are refused", async () => {
  await expect(vectorsOf(binary.subarray(0, 35))).rejects.toThrow(/promises 4 vectors/);
  await expect(vectorsOf("cat 1 2\ndog 1")).rejects.toThrow(/line 2/);
});

const grey = (side, level) => ({
  width: side,
  height: side,
  data: Buffer.alloc(side * side * 4, Buffer.of(level, level, level, 255)),
});
const png = (side, level) =>
  PNG.sync.write(Object.assign(new PNG({ width: side, height: side }), grey(side, level)));
const images = async (files) =>
  (await readImages({ sources: sourcesOf(files) }, decodePictures)).images;

test("pictures, arrays and tables become grey images", async () => {
  const pictures = await images({ "2.png": png(8, 40), "10.jpg": encode(grey(8, 200), 100).data });
  expect([pictures.count, pictures.pixels[0], pictures.pixels[64]]).toEqual([2, 40, 200]);
  expect(
    await images({ a: writeNpy([1, 2, 3], Uint8Array.of(10, 20, 30, 40, 50, 60)) }),
  ).toMatchObject({
    height: 2,
    width: 3,
    pixels: Uint8Array.of(10, 20, 30, 40, 50, 60),
  });
  expect(await images({ t: "label,p0,p1,p2,p3\n7,0,0.5,1,0\n3,1,1,0,0" })).toMatchObject({
    count: 2,
    height: 2,
    pixels: Uint8Array.of(0, 128, 255, 0, 255, 255, 0, 0),
  });
});

test("mixed sizes, missing values and huge pictures are refused", async () => {
  await expect(images({ "a.png": png(8, 0), "b.png": png(4, 0) })).rejects.toThrow(
    /b\.png: This is 4 by 4.*a\.png is 8 by 8/,
  );
  await expect(images({ t: "1,2,3,4\n5,,7,8\n1,2,3,4" })).rejects.toThrow(
    /line 2: .*missing value/,
  );
  await expect(images({ "a.png": png(200, 0) })).rejects.toThrow(/over the limit/);
});
