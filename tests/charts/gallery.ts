import { bars } from "../../web/charts/bars.ts";
import { layers } from "../../web/charts/layers.ts";
import { mask } from "../../web/charts/mask.ts";
import { wordSheet } from "../../web/charts/word-sheet.ts";

// Runs in a blank page.

const layer = (units, weights) => ({
  bias: new Float32Array(units),
  weights: Float32Array.from(weights),
});
const model = {
  vocabulary: ["a", "b", "c"],
  offsets: [0, 2, 4],
  words: [0, 2, 0, 1],
  weights: [1, -0.5, 0.2, 1],
  origin: [1, 0, 0, 1],
};

const CHARTS = {
  mask: [
    mask,
    {
      model,
      rows: ["one", "two"].map((name, unit) => ({
        unit,
        phrases: [name],
        share: 0.5,
        marked: unit === 1,
      })),
      bands: [{ id: 3, phrases: ["A theme"], colour: "teal", rows: 2 }],
      columns: Uint32Array.of(0, 1, 2),
      words: model.vocabulary.map((word, column) => ({ column, word })),
      strong: 1,
      selected: [1],
      word: 2,
    },
  ],
  bars: [
    bars,
    {
      label: "Bars",
      bars: [
        { name: "up", value: 2, marked: true, about: "" },
        { name: "down", value: -1, about: "" },
      ],
    },
  ],
  layers: [
    layers,
    {
      label: "Layers",
      height: 200,
      detailed: true,
      network: [layer(3, []), layer(2, [1, 0, -1, 0, 2, 0])],
    },
  ],
  wordSheet: [
    wordSheet,
    { label: "Sheet", rows: [{ colour: "teal", name: "Name", words: "a, b" }] },
  ],
};

window.draw = (name) => {
  const host = document.body.appendChild(document.createElement("div"));
  host.style.cssText = "--paper: #fff; --ink: #000; --positive: #00f; --negative: #f00";
  const [chart, data] = CHARTS[name];
  chart(host)(data, { width: 900, height: 600 });
  return host.querySelector("svg").outerHTML.replaceAll("><", ">\n<");
};
