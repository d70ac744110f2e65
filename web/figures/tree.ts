import { max, sum } from "d3";
import type { NodeId } from "../../shared/model.ts";
import { plural } from "../base/wording.ts";
import { type Limb, limbsOf } from "../layout/limbs.ts";
import type { Cut, Node, Topics } from "../topics/topics.ts";
import { type Figure, type Mark, mark, SERIF, text, themeColour } from "./marks.ts";
import {
  type Fruit,
  type Geometry,
  geometryOf,
  LABEL_GAP,
  LEADING,
  NAME_GAP,
  type Room,
  type Tier,
} from "./tree-geometry.ts";

export interface TreeData extends Omit<Room, "width"> {
  limbs: Limb[];
  /** They give the colours. */
  themes: Cut;
  selected?: NodeId | null;
  /** Topics that a word or a document lights up, from -1 to 1. The rest are dimmed. */
  lit?: Map<NodeId, number> | null;
}

const BARK = "var(--bark)";
const DIM = 0.16;

/** How to read the figure. */
export function describeTree({ limbs }: TreeData): string {
  const shoots = limbs.flatMap((limb) => limb.shoots);
  return [
    `Each circle is a topic${shoots[0]?.node.share === null ? "" : ", and its area is its share"}.`,
    limbs.some(({ theme }) => theme) &&
      "Each branch is a theme, which joins topics whose documents have like words.",
    "A solid stem joins two topics that the model links, and the trunk stands for the links between branches.",
    shoots.length > limbs.length &&
      "Where a stem is dotted, it only shows which branch a topic is on.",
  ]
    .filter(Boolean)
    .join(" ");
}

const path = (parts: TemplateStringsArray, ...values: number[]): string =>
  String.raw(parts, ...values.map((value) => Math.round(10 * value) / 10));

/** The topics whose names there is room for, and how far out each name starts. */
function named(
  tiers: Tier[],
  { font }: Geometry,
  rank: (fruit: Fruit) => number,
): Map<Fruit, number> {
  const fruits = tiers.flatMap((tier) => tier.fruits);
  const half = ({ lines }: Fruit): number => (lines.length * font * LEADING) / 2;
  const starts = new Map<Fruit, number>();
  for (const fruit of fruits.toSorted((a, b) => rank(b) - rank(a))) {
    const apart = (other: Fruit): number => Math.abs(other.up - fruit.up) - half(fruit);
    if ([...starts.keys()].some((other) => apart(other) < half(other))) continue;
    // In close rows a name stands clear of its neighbours' circles too.
    const beside = fruits.filter((other) => apart(other) < 0.8 * other.radius);
    starts.set(fruit, (max(beside, ({ out, radius }) => out + radius) as number) + LABEL_GAP);
  }
  return starts;
}

/** The tree of topics, trained along a wall. A mark that stands for a topic or a theme has its id. */
export function espalier(data: TreeData, width: number): Figure {
  const { limbs, themes, selected, lit } = data;
  const geometry = geometryOf(limbs, { ...data, width });
  const { tiers, middle, halves, height, font, themeFont, row } = geometry;
  const y = (up: number): number => height - 2 - up;
  const colourOf = (node: Node): string => themeColour(themes.holding(node).hue);
  const held = ({ shoot: { node, tucked } }: Fruit): Node[] => [node, ...tucked];
  const chosen = (fruit: Fruit): boolean => held(fruit).some(({ id }) => id === selected);
  const lightOf = (fruit: Fruit): number =>
    held(fruit)
      .map(({ id }) => lit?.get(id) ?? 0)
      .reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
  const dim = (fruit: Fruit): boolean => Boolean(lit) && lightOf(fruit) === 0 && !chosen(fruit);
  const rank = (fruit: Fruit): number =>
    (chosen(fruit) ? 1e6 : 0) +
    1e4 * Math.abs(lightOf(fruit)) +
    (fruit.shoot.node.given || fruit.shoot.tucked.length > 0 ? 100 : 0) +
    fruit.radius;
  const starts = new Map(
    [-1, 1].flatMap((side) => [
      ...named(
        tiers.filter((tier) => tier.side === side),
        geometry,
        rank,
      ),
    ]),
  );
  const stem = Math.max(0.9, Math.min(font / 6.5, row / 10));

  const parts = tiers.map(({ limb, side, up, reach, inner, girth, lines, share, fruits }) => {
    const x = (out: number): number => middle + side * out;
    const anchor = { "text-anchor": side < 0 ? "end" : undefined };
    const [outer, bend] = [inner + girth, Math.min(up - girth / 2, Math.max(30, 2.6 * font))];
    const [above, below, tip] = [y(up + girth / 2), y(up - girth / 2), fruits[0].out];
    const wood = mark("path", {
      class: "limb",
      d:
        path`M${x(inner)},${y(0)}V${y(up - bend)}Q${x(inner)},${above} ${x(inner + bend)},${above}` +
        path`L${x(tip)},${y(up + stem / 2)}V${y(up - stem / 2)}L${x(outer + bend)},${below}` +
        path`Q${x(outer)},${below} ${x(outer)},${y(up - bend)}V${y(0)}Z`,
      fill: BARK,
      stroke: BARK,
      "stroke-width": 0.6,
    });
    let tied = up;
    const stems = fruits.slice(1).map((fruit) => {
      // Dots that were drawn over each other would blur, so each tie goes on from the last.
      const from = fruit.parent ?? { out: reach, up: tied };
      const turn = Math.min(fruit.up - from.up, 1.1 * (fruit.out - from.out));
      if (!fruit.parent) tied = fruit.up - turn;
      return mark("path", {
        class: fruit.parent ? "link" : "tie",
        d: path`M${x(from.out)},${y(from.up)}V${y(fruit.up - turn)}Q${x(from.out)},${y(fruit.up)} ${x(fruit.out)},${y(fruit.up)}`,
        fill: "none",
        stroke: limb.theme && fruit.shoot.link?.trunk === false ? colourOf(limb.theme) : BARK,
        "stroke-width": stem,
        "stroke-linecap": "round",
        "stroke-dasharray": fruit.parent ? undefined : path`0.1 ${2.2 * stem}`,
        opacity: lit && fruits.every(dim) ? 0.3 : undefined,
      });
    });
    const circles = fruits.map((fruit) => {
      const { node, tucked } = fruit.shoot;
      const lowers = lightOf(fruit) < 0;
      return mark("circle", {
        class: `node${chosen(fruit) ? " selected" : ""}`,
        "data-topic": node.id,
        cx: x(fruit.out),
        cy: y(fruit.up),
        r: fruit.radius,
        fill: lowers ? "var(--paper)" : colourOf(node),
        stroke: chosen(fruit)
          ? "var(--ink)"
          : lowers
            ? "var(--negative)"
            : tucked.length > 0
              ? BARK
              : undefined,
        "stroke-width": 2,
        opacity: dim(fruit) ? DIM : undefined,
      });
    });
    const labels = fruits.flatMap((fruit) => {
      const start = starts.get(fruit);
      if (start === undefined) return [];
      return fruit.lines.map((line, i, { length }) =>
        text(x(start), y(fruit.up) + font * (0.35 + (i - (length - 1) / 2) * LEADING), line, {
          ...anchor,
          class: "label",
          "data-names": fruit.shoot.node.id,
          "font-size": font,
          "font-weight": chosen(fruit) ? 600 : undefined,
          opacity: dim(fruit) ? 0.35 : undefined,
        }),
      );
    });
    const start = x(halves[side] + NAME_GAP);
    const base = above - 0.4 * themeFont;
    const names = lines.map((line, i) =>
      text(start, base - (lines.length - 1 - i) * themeFont * LEADING, line, {
        ...anchor,
        class: limb.theme ? "name" : "name muted",
        "data-names": limb.theme?.id,
        "font-family": SERIF,
        "font-size": themeFont,
        "font-weight": limb.theme ? 700 : undefined,
        "font-style": limb.theme ? undefined : "italic",
        "text-decoration": limb.theme && limb.theme.id === selected ? "underline" : undefined,
      }),
    );
    const figure = text(x(outer + 0.8 * bend), below + 1.1 * font, share, {
      ...anchor,
      class: "share muted",
      "data-names": limb.theme?.id,
      "font-size": 0.92 * font,
    });
    return { wood, rest: [...stems, ...circles, ...labels, ...names, ...(share ? [figure] : [])] };
  });

  const [left, right] = [middle - halves[-1], middle + halves[1]];
  const flare = 4 + (right - left) / 3;
  const foot: Mark[] = [
    mark("path", {
      d: path`M${left - flare},${y(0)}Q${left},${y(0)} ${left},${y(1.3 * flare)}H${right}Q${right},${y(0)} ${right + flare},${y(0)}Z`,
      fill: BARK,
    }),
    mark("path", {
      d: path`M${Math.max(0, left - width / 5)},${y(0)}H${right + width / 5}`,
      stroke: BARK,
    }),
  ];
  const count = sum(limbs, ({ topics }) => topics.length);
  return {
    label: `A tree of ${plural(count, "topic")}`,
    height,
    marks: [...foot, ...parts.map(({ wood }) => wood), ...parts.flatMap(({ rest }) => rest)],
  };
}

/** The most that a printed page has room for, over its width. */
const PAGE = 1.2;

/** The whole tree for print: with every name if one page holds that. */
export function treeFigure(topics: Topics, themes: Cut, width: number): Figure {
  const data = { limbs: limbsOf(topics, themes), themes };
  const whole = espalier(data, width);
  return whole.height > PAGE * width ? espalier({ ...data, height: PAGE * width }, width) : whole;
}
