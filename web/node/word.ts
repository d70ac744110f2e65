import { readFile } from "node:fs/promises";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { ROOT } from "../engine/node.ts";
import type { Written } from "../exports/report/blocks.ts";
import { picturesOf } from "../exports/report/svg.ts";
import { reportForWord } from "../exports/report/word.ts";

// Node has no canvas and no fonts, so the build puts a renderer and a font beside the command line.

const beside = (file: string): Promise<Buffer> => readFile(new URL(`build/node/${file}`, ROOT));

let ready: Promise<void> | undefined;

export async function wordFile(written: Written): Promise<Blob> {
  ready ??= initWasm(beside("index_bg.wasm"));
  await ready;
  const fontBuffers = await Promise.all(["Inter-Regular.woff2", "Inter-Bold.woff2"].map(beside));
  const pictures = await picturesOf(written, async ({ text }) => {
    const drawing = new Resvg(text, {
      background: "white",
      fitTo: { mode: "zoom", value: 3 },
      font: { fontBuffers, defaultFontFamily: "Inter", serifFamily: "Inter" },
    });
    return new Blob([drawing.render().asPng().slice()]);
  });
  return reportForWord({ written, pictures });
}
