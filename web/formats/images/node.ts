import exifr from "exifr";
import { decode as decodeJpeg } from "jpeg-js";
import { PNG } from "pngjs";
import type { Decoder } from "./read.ts";

type Picture = Awaited<ReturnType<Decoder>>;

/** Turns and flips a picture as its EXIF orientation, from 1 to 8, asks. */
function upright(stored: Picture, orientation: number): Picture {
  const turned = [5, 6, 7, 8].includes(orientation);
  const fromRight = [2, 3, 7, 8].includes(orientation);
  const fromBottom = [3, 4, 6, 7].includes(orientation);
  const [width, height] = turned ? [stored.height, stored.width] : [stored.width, stored.height];
  const data = Uint8Array.from({ length: 4 * width * height }, (_, at) => {
    const [across, down] = [(at >> 2) % width, Math.floor((at >> 2) / width)];
    const [x, y] = turned ? [down, across] : [across, down];
    const column = fromRight ? stored.width - 1 - x : x;
    const row = fromBottom ? stored.height - 1 - y : y;
    return stored.data[4 * (row * stored.width + column) + (at & 3)];
  });
  return { width, height, data };
}

/** Decodes PNG and JPEG under Node, the way up that a browser shows them. */
export const decodePictures: Decoder = async (bytes) => {
  const stored =
    bytes[0] === 0x89
      ? PNG.sync.read(Buffer.from(bytes))
      : decodeJpeg(bytes, { useTArray: true, maxResolutionInMP: 1 });
  // A browser ignores damaged metadata too.
  const orientation = await exifr.orientation(bytes).catch(() => undefined);
  return orientation ? upright(stored, orientation) : stored;
};
