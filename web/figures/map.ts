import { greatest, group, mean, range, rollup } from "d3";
import { plural } from "../base/wording.ts";
import { spread } from "../documents/mentions.ts";
import type { DocumentMap } from "../layout/document-map.ts";
import { mainsOf } from "../layout/mains.ts";
import type { DocumentShares } from "../topics/document-shares.ts";
import type { Cut, Node } from "../topics/topics.ts";
import {
  type Figure,
  type Mark,
  MIDDLE,
  mark,
  roughWidth,
  text,
  themeColour,
  wrapped,
} from "./marks.ts";

/** Topics or themes, and each document's main one among them, or -1. */
export interface Mains {
  nodes: Node[];
  of: Int32Array;
}

export interface MapData {
  map: DocumentMap;
  /** They give the colours and the names. */
  themes: Mains;
  /** These are named too, on zooming in. */
  topics?: Mains;
  /** How strongly each document is drawn, from 0 to 1. One at 0 is a faint grey. */
  lights: ArrayLike<number>;
  /** The document that is ringed. */
  selected?: number | null;
}

export interface Frame {
  width: number;
  height: number;
  /** The zoom: a scale, and then a shift. */
  view?: { k: number; x: number; y: number };
}

export interface Dot {
  d: number;
  x: number;
  y: number;
}

/** More dots make a heavier page. */
export const MOST_DOTS = 6000;

const MARGIN = 24;
/** Topics are named from this zoom on. */
const NEAR = 1.5;
/** The side of the squares in which a group's clump is sought. */
const CELL = 56;
const [NAME_WIDTH, LINE] = [170, 14];
/** Dots are drawn in so many strengths. */
const STRENGTHS = 3;

/** The documents in view, or an even sample of them. Those that are lit are sampled apart, so that a few among many all show. */
export function dotsOf({ map, themes, lights, selected }: MapData, frame: Frame): Dot[] {
  const { width, height, view = { k: 1, x: 0, y: 0 } } = frame;
  const x = (d: number): number => view.x + view.k * (MARGIN + map.x[d] * (width - 2 * MARGIN));
  const y = (d: number): number => view.y + view.k * (MARGIN + map.y[d] * (height - 2 * MARGIN));
  const seen = range(map.x.length).filter(
    (d) =>
      themes.nodes[themes.of[d]]?.hidden === false &&
      x(d) >= 0 &&
      x(d) <= width &&
      y(d) >= 0 &&
      y(d) <= height,
  );
  const sample = [false, true].flatMap((lit) =>
    spread(
      seen.filter((d) => lights[d] > 0 === lit),
      MOST_DOTS,
    ),
  );
  const drawn = new Set([...sample, ...seen.filter((d) => d === selected)]);
  return Array.from(drawn, (d) => ({ d, x: x(d), y: y(d) }));
}

/** Where each group has its thickest clump. One that leads nowhere in view has none, and goes unnamed. */
function clumpsOf(dots: Dot[], { nodes, of }: Mains): { node: Node; x: number; y: number }[] {
  const cells = group(dots, ({ x, y }) => `${Math.floor(x / CELL)} ${Math.floor(y / CELL)}`);
  const led = Array.from(
    cells.values(),
    (cell) => greatest(group(cell, ({ d }) => of[d]).values(), ({ length }) => length) as Dot[],
  );
  const thickest = rollup(
    led,
    (clumps) => greatest(clumps, ({ length }) => length) as Dot[],
    ([{ d }]) => nodes[of[d]],
  );
  const strays = Math.min(2, Math.floor(dots.length / 100));
  return [...thickest]
    .filter(([node, clump]) => !node.hidden && clump.length > strays)
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([node, clump]) => ({
      node,
      x: mean(clump, ({ x }) => x) as number,
      y: mean(clump, ({ y }) => y) as number,
    }));
}

function namesOf({ themes, topics }: MapData, dots: Dot[], { width, height, view }: Frame): Mark[] {
  const near = topics && (view?.k ?? 1) >= NEAR;
  const clumps = [
    ...clumpsOf(dots, themes),
    ...(near ? clumpsOf(dots, topics).filter(({ node }) => !themes.nodes.includes(node)) : []),
  ];
  const taken: { x: number; y: number; across: number; down: number }[] = [];
  return clumps.flatMap(({ node, ...centre }) => {
    const lines = wrapped(node.name, NAME_WIDTH);
    const across = Math.max(...lines.map((line) => roughWidth(line))) / 2 + 3;
    const down = (lines.length * LINE) / 2 + 1;
    // A name may step up or down, but never so far that it leaves its clump.
    const box = [0, -1, 1]
      .map((step) => ({
        x: Math.max(across, Math.min(width - across, centre.x)),
        y: Math.max(down, Math.min(height - down, centre.y + step * LINE)),
        across,
        down,
      }))
      .find(({ x, y }) =>
        taken.every(
          (other) =>
            Math.abs(other.x - x) >= other.across + across ||
            Math.abs(other.y - y) >= other.down + down,
        ),
      );
    if (!box) return [];
    taken.push(box);
    return lines.map((line, i) =>
      text(box.x, box.y - down + (i + 0.85) * LINE, line, {
        ...MIDDLE,
        class: "label halo",
        "data-names": node.id,
        "font-weight": themes.nodes.includes(node) ? 600 : undefined,
      }),
    );
  });
}

/** Documents as dots, with each theme's name on its clump. */
export function documentMap(data: MapData, frame: Frame, dots = dotsOf(data, frame)): Figure {
  const { themes, lights, selected } = data;
  const size = Math.max(
    2.6,
    Math.min(8, 0.3 * Math.sqrt((frame.width * frame.height) / dots.length)),
  );
  const lit = dots.filter(({ d }) => lights[d] > 0);
  const stipple = (some: Dot[], stroke: string, more: Mark["attributes"] = {}): Mark =>
    mark("path", {
      d: some.map(({ x, y }) => `M${x.toFixed(1)},${y.toFixed(1)}h.01`).join(""),
      stroke,
      "stroke-width": size,
      "stroke-linecap": "round",
      ...more,
    });
  const coloured = group(
    lit,
    ({ d }) => themes.of[d],
    ({ d }) => Math.ceil(STRENGTHS * lights[d]) / STRENGTHS,
  );
  return {
    label: `A map of ${plural(dots.length, "document")}, coloured by main theme`,
    height: frame.height,
    marks: [
      stipple(
        dots.filter(({ d }) => !(lights[d] > 0)),
        "var(--line)",
      ),
      ...[...coloured].flatMap(([main, strengths]) =>
        Array.from(strengths, ([strength, some]) =>
          stipple(some, themeColour(themes.nodes[main].hue), {
            opacity: 0.8 * strength,
            // A few among many are drawn larger, or they would be lost.
            "stroke-width": lit.length < dots.length / 10 ? size + 2 : size,
          }),
        ),
      ),
      ...dots
        .filter(({ d }) => d === selected)
        .map(({ x, y }) =>
          mark("circle", {
            class: "ring",
            cx: x,
            cy: y,
            r: 7,
            fill: "none",
            stroke: "var(--ink)",
            "stroke-width": 2,
          }),
        ),
      ...namesOf(data, dots, frame),
    ],
  };
}

/** The whole map for print. */
export function mapFigure(
  map: DocumentMap,
  documentShares: DocumentShares,
  { nodes }: Cut,
  width: number,
): Figure {
  const themes = { nodes, of: mainsOf(documentShares, nodes) };
  return documentMap(
    { map, themes, lights: documentShares.counted },
    { width, height: 0.72 * width },
  );
}
