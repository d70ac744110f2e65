import { area, curveMonotoneX, extent, max, range, scaleLinear, sum } from "d3";
import {
  describeHidden,
  describeLargest,
  describeLeftOut,
  sentences,
} from "../analysis/captions.ts";
import type { Grouping } from "../analysis/metadata.ts";
import type { Study, Subject } from "../analysis/study.ts";
import { sizesOf, type Trend, trendOf } from "../analysis/trends.ts";
import { formatCount, percent, plural } from "../base/wording.ts";
import { acrossOf, upOf } from "./axes.ts";
import {
  clipped,
  END,
  type Figure,
  gridLine,
  live,
  type Mark,
  MIDDLE,
  MUTED,
  mark,
  roughWidth,
  text,
  themeColour,
} from "./marks.ts";

export interface StacksData {
  by: Grouping;
  nodes: Subject[];
  trends: Trend[];
  /** The others are faded. */
  lit?: (node: Subject) => boolean;
  onNode?(node: Subject): void;
  onGroup?(group: number): void;
}

/** Beyond this, only the largest groups are drawn. */
const MOST_BARS = 40;
const [ROW, LINE] = [24, 16];

const opacityOf = ({ lit }: StacksData, node: Subject): number => (!lit || lit(node) ? 0.92 : 0.25);

/** Names with their colours, in lines from `top` down. */
function legend(data: StacksData, width: number, top: number): { marks: Mark[]; bottom: number } {
  const columns = Math.max(1, Math.floor(width / 175));
  const marks = data.nodes.map((node, i) => {
    const [x, y] = [((i % columns) * width) / columns, top + Math.floor(i / columns) * (LINE + 3)];
    const entry = mark(
      "g",
      {},
      mark("circle", {
        cx: x + 5,
        cy: y - 4,
        r: 4.5,
        fill: themeColour(node.hue),
        opacity: opacityOf(data, node),
      }),
      text(x + 15, y, clipped(node.name, width / columns - 22)),
    );
    return live(entry, node.name, data.onNode && (() => data.onNode?.(node)));
  });
  return { marks, bottom: top + (Math.ceil(data.nodes.length / columns) - 1) * (LINE + 3) + 8 };
}

/** Moves falling places apart until names fit between them, and keeps them within bounds. */
function apart(places: number[], top: number, bottom: number): number[] {
  const moved = [...places];
  for (let i = 0; i < moved.length; i++)
    moved[i] = Math.min(moved[i], i > 0 ? moved[i - 1] - LINE : bottom);
  for (let i = moved.length - 1; i >= 0; i--)
    moved[i] = Math.max(moved[i], i < moved.length - 1 ? moved[i + 1] + LINE : top);
  return moved;
}

function bands(data: StacksData, positions: number[], width: number): Omit<Figure, "label"> {
  const { by, nodes, trends } = data;
  const points = trends[0];
  const [top, bottom, left] = [26, 346, 40];
  const beside = width >= 560 && nodes.length * LINE < bottom - top;
  const right =
    width -
    (beside ? Math.min(0.27 * width, (max(nodes, ({ name }) => roughWidth(name)) ?? 0) + 26) : 26);
  const levels = points.map((_, at) =>
    range(nodes.length + 1).map((i) => sum(trends.slice(0, i), (trend) => trend[at].mean)),
  );
  const domain = extent(points, ({ group }) => positions[group]) as number[];
  const x = scaleLinear(domain, [left, right]);
  const y = scaleLinear([0, max(levels, (all) => all[nodes.length]) || 1], [bottom, top]).nice(5);
  const across = points.map(({ group }) => x(positions[group]));
  const shapes = nodes.map((node, i) => {
    const shape = area<number[]>(
      (_, at) => across[at],
      (all) => y(all[i]),
      (all) => y(all[i + 1]),
    )
      .curve(curveMonotoneX)
      .digits(1);
    return live(
      mark("path", {
        d: shape(levels) ?? "",
        fill: themeColour(node.hue),
        opacity: opacityOf(data, node),
        stroke: "var(--paper)",
        "stroke-width": 0.6,
      }),
      node.name,
      data.onNode && (() => data.onNode?.(node)),
    );
  });
  const last = levels[levels.length - 1];
  const middles = nodes.map((_, i) => y((last[i] + last[i + 1]) / 2));
  const names = apart(middles, top, bottom - 4).map((place, i) =>
    live(
      mark(
        "g",
        {},
        gridLine(
          `M${right + 1},${middles[i].toFixed(1)}L${right + 11},${place.toFixed(1)}`,
          themeColour(nodes[i].hue),
        ),
        mark("circle", { cx: right + 13, cy: place, r: 3, fill: themeColour(nodes[i].hue) }),
        text(right + 21, place + 4, clipped(nodes[i].name, width - right - 22)),
      ),
      nodes[i].name,
      data.onNode && (() => data.onNode?.(nodes[i])),
    ),
  );
  // A period of few documents swings by chance, so their numbers are drawn too.
  const most = max(points, ({ documents }) => documents) ?? 1;
  const thick = Math.max(1, Math.min(14, (0.7 * (right - left)) / points.length));
  const sizes = points.map(({ group, documents }, at) => {
    const tall = Math.max(1, (22 * documents) / most);
    return live(
      mark("rect", {
        x: across[at] - thick / 2,
        y: bottom + 52 - tall,
        width: thick,
        height: tall,
        fill: "var(--edge)",
      }),
      `${by.labels[group]}: ${plural(documents, "document")}`,
      data.onGroup && (() => data.onGroup?.(group)),
    );
  });
  const key = beside ? { marks: names, bottom: bottom + 72 } : legend(data, width, bottom + 96);
  return {
    height: key.bottom,
    marks: [
      ...upOf(y, left, right),
      ...shapes,
      ...acrossOf(by, x, bottom),
      ...sizes,
      text(
        left,
        bottom + 67,
        `Documents per ${by.time?.period ?? by.name}, up to ${formatCount(most)}`,
        MUTED,
      ),
      ...key.marks,
    ],
  };
}

function bars(data: StacksData, width: number): Omit<Figure, "label"> {
  const { by, nodes, trends } = data;
  const rows = trends[0]
    .map((point, at) => ({ ...point, at, shares: trends.map((trend) => trend[at].mean) }))
    .map((row) => ({ ...row, lead: row.shares.indexOf(Math.max(...row.shares)) }));
  // Among many, like groups are easier to see side by side than in the alphabet's order.
  rows.sort(
    (a, b) =>
      (rows.length > 6 && (a.lead - b.lead || b.shares[b.lead] - a.shares[a.lead])) || a.at - b.at,
  );
  const left = Math.min(
    width * 0.34,
    (max(rows, ({ group }) => roughWidth(by.labels[group])) ?? 0) + 12,
  );
  const [top, bottom] = [20, 20 + rows.length * ROW];
  const x = scaleLinear([0, 1], [left, width - 52]);
  const marks = rows.flatMap(({ group, documents, shares }, row) => {
    const y = top + row * ROW;
    const parts = nodes.flatMap((node, i) => {
      if (shares[i] === 0) return [];
      const [from, wide] = [x(sum(shares.slice(0, i))), x(shares[i]) - left];
      return live(
        mark("rect", {
          x: from,
          y: y + 3,
          width: Math.max(0.3, wide - 0.6),
          height: ROW - 6,
          fill: themeColour(node.hue),
          opacity: opacityOf(data, node),
        }),
        `${by.labels[group]}: ${percent(shares[i])} ${node.name}`,
        data.onNode && (() => data.onNode?.(node)),
      );
    });
    return [
      live(
        text(left - 10, y + 16, clipped(by.labels[group], left - 11), END),
        by.labels[group],
        data.onGroup && (() => data.onGroup?.(group)),
      ),
      ...parts,
      text(width - 2, y + 16, formatCount(documents), { ...MUTED, ...END }),
    ];
  });
  const key = legend(data, width, bottom + 46);
  return {
    height: key.bottom,
    marks: [
      width > 420
        ? text(left, 12, "Mean share of a document", MUTED)
        : text(0, 12, "Mean share", MUTED),
      text(width - 2, 12, "Documents", { ...MUTED, ...END }),
      ...[0, 0.25, 0.5, 0.75, 1].flatMap((tick) => [
        gridLine(`M${x(tick).toFixed(1)},${top}V${bottom + 3}`),
        text(x(tick), bottom + 17, `${100 * tick}%`, { ...MUTED, ...MIDDLE }),
      ]),
      ...marks,
      ...key.marks,
    ],
  };
}

/** The themes of a study that are not hidden, and what the reader must know of their figure. */
export function stacksOf(study: Study): StacksData & { note: string } {
  const { by, noun } = study;
  const nodes = study.subjects.filter(({ hidden }) => !hidden);
  const sizes = sizesOf(study, by.positions ? undefined : MOST_BARS);
  const hidden = describeHidden(study);
  return {
    by,
    nodes,
    trends: nodes.map((node) => trendOf(study, node, { sizes, intervals: false })),
    note: sentences(
      `Each ${noun}'s mean share of ${plural(
        sum(sizes, ({ documents }) => documents),
        "document",
      )}.`,
      hidden,
      `What is left of 100% is ${hidden ? "hidden, or " : ""}in no ${noun}.`,
      describeLargest(sizes.length, sizesOf(study).length),
      describeLeftOut(study),
      "It takes the model as given.",
    ),
  };
}

/** Every theme's share in one figure: bands along an axis, or else a bar for each group. */
export function stacks(data: StacksData, width: number): Figure {
  const { by, nodes, trends } = data;
  return {
    label: `The shares of ${plural(nodes.length, "theme")}, by ${by.name}`,
    ...(by.positions && trends[0].length > 2
      ? bands(data, by.positions, width)
      : bars(data, width)),
  };
}
