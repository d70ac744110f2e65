import { decode as decodeJpeg } from "jpeg-js";
import { PNG } from "pngjs";
import type { Decoder } from "./read.ts";

/** Decodes PNG and JPEG under Node. */
export const decodePictures: Decoder = async (bytes) =>
  bytes[0] === 0x89
    ? PNG.sync.read(Buffer.from(bytes))
    : decodeJpeg(bytes, { useTArray: true, maxResolutionInMP: 1 });
