import { extent, max, range, scaleLinear } from "d3";
import { plural } from "../base/wording.ts";
import { spread } from "../documents/mentions.ts";
import type { DocumentMap } from "../layout/document-map.ts";
import { centresOf, mainsOf } from "../layout/mains.ts";
import { layoutOf } from "../layout/tree.ts";
import type { DocumentShares } from "../topics/document-shares.ts";
import type { Cut, Topics } from "../topics/topics.ts";
import { type Anchor, LINE, placeLabels } from "./labels.ts";
import {
  clipped,
  type Figure,
  live,
  type Mark,
  MIDDLE,
  mark,
  roughWidth,
  text,
  themeColour,
} from "./marks.ts";

// The tree and the map of documents as still figures, for print.

const HEIGHT = 520;
/** More dots make a heavier page. */
export const MOST_DOTS = 4000;

function labelled(anchors: Anchor[], width: number): Mark[] {
  return placeLabels(anchors, anchors, { width, height: HEIGHT }, roughWidth).flatMap(
    ({ lines, x, y }) =>
      lines.map((line, i) =>
        text(x, y + 4 + i * LINE, line, { ...MIDDLE, class: i > 0 ? "halo muted" : "halo" }),
      ),
  );
}

export function treeFigure(topics: Topics, themes: Cut, width: number): Figure {
  const layout = layoutOf(topics.source);
  const shown = topics.all
    .filter(({ hidden }) => !hidden)
    .sort((a, b) => (b.share ?? 0) - (a.share ?? 0));
  const [x, y] = [
    scaleLinear(extent(layout.x) as number[], [50, width - 50]),
    scaleLinear(extent(layout.y) as number[], [30, HEIGHT - 30]),
  ];
  const at = ([unit]: number[]) => ({ x: x(layout.x[unit]), y: y(layout.y[unit]) });
  const greatest = max(shown, ({ share }) => share) || 1;
  const anchors = shown.map((node) => {
    const [first = node.title, second = ""] = node.leading.map((word) => clipped(word, 120));
    return {
      node,
      ...at(node.units),
      radius: Math.max(2.5, 13 * Math.sqrt((node.share ?? 0.3) / greatest)),
      wordings: node.given ? [[clipped(node.given, 160)]] : [[first, second], [first]],
      urgent: node.given !== "",
    };
  });
  const links = topics.links
    .filter(({ a, b }) => !a.hidden && !b.hidden)
    .map(({ a, b, weight, correlation }) => {
      const [from, to, apart] = [at(a.units), at(b.units), (correlation ?? weight) < 0];
      return mark("line", {
        x1: from.x,
        y1: from.y,
        x2: to.x,
        y2: to.y,
        stroke:
          themes.holding(a) === themes.holding(b) || themes === topics.cut()
            ? "var(--edge)"
            : "var(--line)",
        "stroke-dasharray": apart ? "3 3" : undefined,
      });
    });
  const dots = anchors.map(({ node, x: cx, y: cy, radius: r }) =>
    live(
      mark("circle", {
        cx,
        cy,
        r,
        fill: themeColour(themes.holding(node).hue),
        stroke: "var(--paper)",
      }),
      `${node.title}: ${node.name}`,
    ),
  );
  return {
    label: `A map of ${plural(shown.length, "topic")} and their links`,
    height: HEIGHT,
    marks: [...links, ...dots, ...labelled(anchors, width)],
  };
}

export function mapPlan(
  map: DocumentMap,
  documentShares: DocumentShares,
  { nodes }: Cut,
  width: number,
): Figure {
  const mains = mainsOf(documentShares, nodes);
  const shown = spread(
    range(mains.length).filter((d) => mains[d] >= 0 && !nodes[mains[d]].hidden),
    MOST_DOTS,
  );
  const [x, y] = [scaleLinear([10, width - 10]), scaleLinear([10, HEIGHT - 10])];
  const dots = nodes.map(({ hue }, i) =>
    mark("path", {
      d: shown
        .filter((d) => mains[d] === i)
        .map((d) => `M${x(map.x[d]).toFixed(1)},${y(map.y[d]).toFixed(1)}h.01`)
        .join(""),
      stroke: themeColour(hue),
      "stroke-width": shown.length > 1500 ? 3.4 : 5,
      "stroke-linecap": "round",
      opacity: 0.75,
    }),
  );
  const anchors = centresOf(map, mains, documentShares.counted, nodes.length).flatMap(
    (centre, i) =>
      centre && !nodes[i].hidden
        ? {
            x: x(centre.x),
            y: y(centre.y),
            radius: 0,
            wordings: [[clipped(nodes[i].name, 180)]],
            urgent: true,
          }
        : [],
  );
  return {
    label: `A map of ${plural(shown.length, "document")}, coloured by main theme`,
    height: HEIGHT,
    marks: [...dots, ...labelled(anchors, width)],
  };
}
