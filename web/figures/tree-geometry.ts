import { hierarchy, max, sum } from "d3";
import { percent } from "../base/wording.ts";
import { IN_NO_THEME, type Limb, type Shoot, shareOf } from "../layout/limbs.ts";
import type { Node } from "../topics/topics.ts";
import { BOLD, phrasesOf, roughWidth, shortened, wrapped } from "./marks.ts";

// Where each part of the tree goes. Limbs leave the trunk in tiers, to the left and the right, and
// every topic has a row to itself above the topic that it hangs from, so no two links can cross.
// Places are measured outward from the middle of the trunk, and up from the ground.

export interface Fruit {
  shoot: Shoot;
  /** The one that it hangs from. */
  parent: Fruit | null;
  out: number;
  up: number;
  radius: number;
  /** Its name, whole. */
  lines: string[];
}

export interface Tier {
  limb: Limb;
  side: -1 | 1;
  up: number;
  /** Where its topics begin. */
  reach: number;
  /** The strand of the trunk that becomes this limb. */
  inner: number;
  girth: number;
  /** The theme's name, and its share. */
  lines: string[];
  share: string;
  fruits: Fruit[];
}

export interface Geometry {
  tiers: Tier[];
  /** The trunk's middle, from the left. */
  middle: number;
  /** How far its foot spreads to each side. */
  halves: Record<-1 | 1, number>;
  height: number;
  /** The sizes of topics' and of themes' names. */
  font: number;
  themeFont: number;
  row: number;
}

export interface Room {
  width: number;
  /** The height to fit into. Without one, every topic has room for its name. */
  height?: number;
  /** The least and the largest size of a topic's name. */
  fonts?: [number, number];
  /** Words to follow a topic's name. */
  suffix?(shoot: Shoot): string;
}

/** A line's height over its letters' size. */
export const LEADING = 1.18;
/** Between the end of the trunk's bend and a theme's name, and between a topic and its name. */
export const [NAME_GAP, LABEL_GAP] = [14, 5];

const MARGIN = 12;
/** A narrower figure has limbs on one side only. */
export const TWO_SIDES = 600;
const FONTS: [number, number] = [10.5, 15];
/** Rows are at least so high, however many topics there are, and this high if there is no limit. */
const [LEAST_ROW, EASY_ROW] = [3, 18];
/** The largest topic's radius over a row's height. */
const LARGEST = 0.56;

function nameLines(node: Node, after: string, width: number, size: number): string[] {
  const name = shortened(phrasesOf(node), width - roughWidth(after, size), size);
  return wrapped(name + after, width, size);
}

/** The larger limbs are dealt first, each to the side that has less. Folding moves none across. */
function sidesOf(limbs: Limb[]): Map<Limb, -1 | 1> {
  const loads = { [-1]: 0, 1: 0 };
  const rows = ({ topics, theme }: Limb): number => Math.max(theme ? 2.5 : 0, topics.length) + 1;
  return new Map(
    limbs
      .toSorted((a, b) => rows(b) - rows(a))
      .map((limb) => {
        const side = loads[1] <= loads[-1] ? 1 : -1;
        loads[side] += rows(limb);
        return [limb, side];
      }),
  );
}

function arrange(
  limbs: Limb[],
  { width, fonts: [least, largest] = FONTS, suffix }: Room,
  row: number,
): Geometry {
  const all = limbs.flatMap(({ topics }) => topics);
  const both = width >= TWO_SIDES && limbs.length > 1;
  const sides = both ? sidesOf(limbs) : null;
  const middle = both ? width / 2 : 2 * MARGIN;
  const span = width - middle - MARGIN;
  const font = Math.max(
    Math.min(least, span / 26),
    FONTS[0],
    Math.min(largest, span / 26, row * 0.76),
  );
  const themeFont = Math.max(12.5, Math.min(1.25 * font, span / 26));
  const measured = shareOf(all) > 0;
  const weightOf = (nodes: Node[]): number => (measured ? shareOf(nodes) : nodes.length);
  const greatest = max(all, (node) => weightOf([node])) as number;
  const trunk = Math.min(both ? 34 : 16, 12 + all.length / 2) * Math.max(1, font / FONTS[1]);
  const named = limbs.some(({ theme }) => theme);
  const gap = Math.max(7, 0.55 * row);
  const ground = Math.max(34, 1.2 * row);
  const tops = { [-1]: ground, 1: ground + (both ? 0.8 * row : 0) };

  const sideOf = (limb: Limb): -1 | 1 => sides?.get(limb) ?? 1;
  const girthOf = (limb: Limb): number =>
    Math.max(2, (trunk * weightOf(limb.topics)) / weightOf(all));
  const halves = { [-1]: 0, 1: 0 };
  for (const limb of limbs) halves[sideOf(limb)] += girthOf(limb);

  // The last limb is the lowest, so that the tree reads from the top.
  const tiers = limbs.toReversed().map((limb): Tier => {
    const [side, girth] = [sideOf(limb), girthOf(limb)];
    const reach = halves[side] + (limbs.length === 1 ? row : span * (named ? 0.39 : 0.27));
    const name = limb.theme?.name ?? (limb.loose ? IN_NO_THEME : "");
    const lines = name ? wrapped(name, reach - halves[side] - NAME_GAP, BOLD * themeFont) : [];
    const roots = limb.shoots.map((shoot) => hierarchy(shoot));
    const levels = 1 + (max(roots, ({ height }) => height) as number);
    const indent = Math.min(
      Math.max(9, 1.15 * row),
      (span * (limbs.length === 1 ? 0.5 : 0.24)) / levels,
    );
    const fruits = new Map<Shoot, Fruit>();
    let top = tops[side];
    for (const root of roots)
      root.eachBefore(({ data: shoot, depth, parent }) => {
        const { node, tucked } = shoot;
        const weight = weightOf(node.kind === "theme" ? tucked : [node, ...tucked]);
        const scale = measured ? LARGEST : LARGEST / 2;
        const radius = Math.max(
          1.3,
          Math.min(row, 1.9 * font) * scale * Math.sqrt(weight / greatest),
        );
        const out = reach + (depth + 1) * indent + (node.kind === "theme" ? radius : 0);
        // In close rows a name may have to start beyond the limb's outermost circle.
        const start = row < font * LEADING ? reach + levels * indent + row : out;
        const room = span - start - radius - LABEL_GAP;
        const after = (tucked.length > 0 ? ` +${tucked.length}` : "") + (suffix?.(shoot) ?? "");
        const own = node.kind === "theme" ? [after.trim()] : nameLines(node, after, room, font);
        const tall = Math.max(
          row + (own.length - 1) * Math.min(row, font * LEADING),
          2 * radius + 1,
        );
        const from = (parent && fruits.get(parent.data)) ?? null;
        fruits.set(shoot, { shoot, parent: from, out, up: top + tall / 2, radius, lines: own });
        top += tall;
      });
    const placed = [...fruits.values()];
    const { up } = placed[0];
    const share = name && measured ? percent(shareOf(limb.topics)) : "";
    const words = lines.length * themeFont * LEADING + girth / 2 + (name ? font * LEADING : 0);
    tops[side] = Math.max(top, up + words) + gap;
    return { limb, side, up, reach, inner: 0, girth, lines, share, fruits: placed };
  });
  // The strands of lower limbs lie outside those of higher ones.
  for (const tier of tiers)
    tier.inner = sum(tiers, ({ side, up, girth }) =>
      side === tier.side && up > tier.up ? girth : 0,
    );
  return {
    tiers,
    middle,
    halves,
    font,
    themeFont,
    row,
    height: Math.max(tops[-1], tops[1]) + MARGIN,
  };
}

/** The tree with the highest rows that fit. Themes always keep their names, so it may still be higher. */
export function geometryOf(limbs: Limb[], room: Room): Geometry {
  const { height, fonts: [, font] = FONTS } = room;
  if (height === undefined) return arrange(limbs, room, (EASY_ROW * font) / FONTS[1]);
  let [low, high] = [LEAST_ROW, 3.6 * font];
  while (high - low > 0.1) {
    const row = (low + high) / 2;
    if (arrange(limbs, room, row).height <= height) low = row;
    else high = row;
  }
  return arrange(limbs, room, low);
}
