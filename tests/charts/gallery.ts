import { bars } from "../../web/charts/bars.ts";
import { intervals } from "../../web/charts/intervals.ts";
import { layers } from "../../web/charts/layers.ts";
import { lines } from "../../web/charts/lines.ts";
import { mask } from "../../web/charts/mask.ts";
import { tree } from "../../web/charts/tree.ts";
import { wordSheet } from "../../web/charts/word-sheet.ts";

// Runs in a blank page. Text is measured by its length, so that the machine's fonts do not matter.
CanvasRenderingContext2D.prototype.measureText = function (text) {
  const wide = text.split("W").length - 1;
  return { width: (/bold|700/.test(this.font) ? 8 : 6.5) * (text.length + wide) };
};

const node = (topic, x, y) => ({
  id: topic + 1,
  x,
  y,
  size: 0.1 + (topic % 3) / 10,
  colour: "teal",
  name: topic === 1 ? "<Named>" : "",
  words: [`first${topic}`, "second", "third"],
  folded: 0,
  light: null,
  priority: 0,
  tip: [],
});
const forest = (nodes, links, regions = []) => ({
  nodes,
  links,
  regions,
  selected: 1,
  islands: [],
  frame: "",
});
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
  tree: [
    tree,
    forest(
      [node(0, 0, 0), node(1, 60, 20), node(2, 20, 70)],
      [
        { a: 1, b: 2, weight: 0.5 },
        { a: 1, b: 3, weight: -0.2, far: true },
      ],
      [{ id: 4, members: [1, 2], colour: "teal", tip: [] }],
    ),
  ],
  crowd: [
    tree,
    forest(
      Array.from({ length: 330 }, (_, i) =>
        node(i, 20 * Math.sqrt(i) * Math.cos(2.4 * i), 20 * Math.sqrt(i) * Math.sin(2.4 * i)),
      ),
      [],
    ),
  ],
  mask: [
    mask,
    {
      model,
      rows: [0, 1],
      columns: Uint32Array.of(0, 1, 2),
      names: ["1 one", "2 two"],
      colours: ["teal", "navy"],
      strong: 1,
      selected: [1],
      word: 2,
      lit: null,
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
  lines: [
    lines,
    {
      label: "Lines",
      height: 160,
      xName: "year",
      rules: [{ y: 2, name: "level" }],
      series: [
        {
          colour: "teal",
          dots: true,
          points: [
            { x: 1990, y: 1, low: 0.5, high: 2 },
            { x: 1992, y: 3, low: 2, high: 4 },
          ],
        },
      ],
    },
  ],
  intervals: [
    intervals,
    {
      label: "Intervals",
      colour: "teal",
      xFormat: "~%",
      rows: [{ name: "a", value: 0.4, low: 0.3, high: 0.6, text: "40%", doubtful: true }],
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
    { label: "Sheet", rows: [{ id: 7, colour: "teal", name: "Name", words: "a, b" }] },
  ],
};

CHARTS.boldMask = [
  mask,
  { ...CHARTS.mask[1], names: ["1 one", "42 WWWWWWWWWWWWWWWWWWWW iiiiiiiiiiiiiiiiiiii"] },
];

window.draw = (name) => {
  const host = document.body.appendChild(document.createElement("div"));
  host.style.cssText = "--paper: #fff; --ink: #000; --positive: #00f; --negative: #f00";
  const [chart, data] = CHARTS[name];
  chart(host)(data, { width: 900, height: 600 });
  return host.querySelector("svg").outerHTML.replaceAll("><", ">\n<");
};
