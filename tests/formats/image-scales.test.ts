import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { decodePictures } from "../../web/formats/images/node.ts";
import { readImages } from "../../web/formats/images/read.ts";
import { writeNpy } from "../../web/formats/matrix/npy.ts";

const asArray = (greys) => writeNpy([1, 1, 3], Uint8Array.from(greys));
const asPicture = (greys) =>
  PNG.sync.write({ width: 3, height: 1, data: Buffer.from(greys.flatMap((x) => [x, x, x, 255])) });

test.each([
  [
    [0, 1, 1],
    [0, 255, 255],
  ],
  [
    [0, 4, 16],
    [0, 64, 255],
  ],
  [
    [0, 40, 90],
    [0, 40, 90],
  ],
  [
    [0, 0, 0],
    [0, 0, 0],
  ],
])("bytes of %j are read as %j", async (greys, pixels) => {
  for (const write of [asArray, asPicture]) {
    const sources = [
      { name: "image", blob: new Blob([write(greys)]) },
      { name: "README", blob: new Blob(["Three pixels."]) },
    ];
    expect([...(await readImages({ sources }, decodePictures)).images.pixels]).toEqual(pixels);
  }
});
