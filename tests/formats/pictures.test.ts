import { encode } from "jpeg-js";
import { expect, test } from "vitest";
import { decodePictures } from "../../web/formats/images/node.ts";

/** 16 by 8, with four grey quarters: 0 and 1 above 2 and 3. */
function jpeg(orientation) {
  const data = Buffer.from(
    Array.from({ length: 4 * 128 }, (_, at) => 80 * (((at >> 5) & 1) + 2 * (at >> 8))),
  );
  const plain = encode({ width: 16, height: 8, data }, 100).data;
  if (orientation === null) return plain;
  const entry = `0112 0003 00000001 000${orientation} 0000`;
  const exif = `ffe1 0022 457869660000 4d4d002a00000008 0001 ${entry} 00000000`;
  const segment = Buffer.from(exif.replaceAll(" ", ""), "hex");
  return Buffer.concat([plain.subarray(0, 2), segment, plain.subarray(2)]);
}

test.each([
  [null, 16, [0, 1, 2, 3]],
  [1, 16, [0, 1, 2, 3]],
  [2, 16, [1, 0, 3, 2]],
  [3, 16, [3, 2, 1, 0]],
  [4, 16, [2, 3, 0, 1]],
  [5, 8, [0, 2, 1, 3]],
  [6, 8, [2, 0, 3, 1]],
  [7, 8, [3, 1, 2, 0]],
  [8, 8, [1, 3, 0, 2]],
])("a JPEG with EXIF orientation %s is read upright", async (orientation, wide, quarters) => {
  const { width, height, data } = await decodePictures(jpeg(orientation));
  expect([width, height]).toEqual([wide, 128 / wide]);
  const corners = [0, width - 1, 128 - width, 127];
  expect(corners.map((pixel) => Math.round(data[4 * pixel] / 80))).toEqual(quarters);
});
