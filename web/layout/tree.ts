import { mean, range, sum } from "d3";
import { breathe } from "../base/pace.ts";
import { type Branch, ownersOf } from "../topics/branches.ts";
import type { Source } from "../topics/topics.ts";
import {
  type Bodies,
  bodiesFor,
  centre,
  gather,
  move,
  repel,
  springsOf,
  stretch,
} from "./forces.ts";

/** The topics as a map, by unit. It is the same for any number of themes. */
export interface Layout {
  x: Float64Array;
  y: Float64Array;
  /** Each topic's neighbour towards the tree's centre, or -1. A topic's branch is all that lies beyond it. */
  inward: Int32Array;
  /** The topics in each one's branch, itself included. */
  sizes: Int32Array;
}

/** More settles the map further, and delays its first drawing. */
const TICKS = 220;
/** The pull towards a theme's middle, at a coarse cut, the usual one and a fine one. More packs it tighter. */
const COHESION = [0.02, 0.15, 0.07];
/** The pull of a link within a theme and between two. More of the second shortens links, and mixes themes. */
const LINK_PULL = { within: 0.35, between: 0.015 };

const known = new Map<string, { steps: Generator<void, Layout>; layout?: Layout }>();

/** Hangs each tree of the forest from the topic that splits it most evenly. */
function recentre(parent: ArrayLike<number>): Pick<Layout, "inward" | "sizes"> {
  const topics = range(parent.length);
  const below = new Int32Array(parent.length).fill(1);
  const neighbours = topics.map((): number[] => []);
  for (const topic of topics.toReversed()) {
    if (parent[topic] < 0) continue;
    below[parent[topic]] += below[topic];
    neighbours[parent[topic]].push(topic);
    neighbours[topic].push(parent[topic]);
  }
  const inward = new Int32Array(parent.length).fill(-2);
  const order: number[] = [];
  const total = topics.map((topic) => below[topic]);
  for (const topic of topics) if (parent[topic] >= 0) total[topic] = total[parent[topic]];
  for (const root of topics.filter((topic) => below[topic] > total[topic] / 2).reverse()) {
    if (inward[root] > -2) continue;
    inward[root] = -1;
    for (let next = order.push(root) - 1; next < order.length; next++) {
      for (const other of neighbours[order[next]].filter((topic) => inward[topic] === -2)) {
        inward[other] = order[next];
        order.push(other);
      }
    }
  }
  const sizes = new Int32Array(parent.length).fill(1);
  for (const topic of order.toReversed())
    if (inward[topic] >= 0) sizes[inward[topic]] += sizes[topic];
  return { inward, sizes };
}

/** Halves a box as the hierarchy divides, so that every theme starts in one piece of it. */
function scatter({ hierarchy, units: { parent } }: Source): Bodies {
  const bodies = bodiesFor(parent.length);
  const side = 42 * Math.sqrt(parent.length);
  const halve = (run: number[], [x, y, width, height]: number[], cuts: Branch[]): void => {
    if (run.length === 1) {
      bodies.x[run[0]] = x + width / 2;
      bodies.y[run[0]] = y + height / 2;
      return;
    }
    // Of the places where a large theme ends, the one nearest the middle: slivers would not last.
    const places = new Map(run.map((unit, place) => [unit, place]));
    const inner = cuts.filter(({ units }) => units.length < run.length && places.has(units[0]));
    const ends = inner.flatMap(({ units, cuts: [from] }) => {
      const end = (places.get(units[0]) as number) + units.length;
      return end < run.length
        ? [{ end, cost: from * (1 + 12 * ((2 * end) / run.length - 1) ** 4) }]
        : [];
    });
    const { end } = ends.reduce((best, one) => (one.cost < best.cost ? one : best));
    const part = end / run.length;
    const [first, second] =
      width > height
        ? [
            [x, y, width * part, height],
            [x + width * part, y, width * (1 - part), height],
          ]
        : [
            [x, y, width, height * part],
            [x, y + height * part, width, height * (1 - part)],
          ];
    halve(run.slice(0, end), first, inner);
    halve(run.slice(end), second, inner);
  };
  const { branches } = hierarchy;
  halve(
    (branches.at(-1) as Branch).units,
    [-0.6 * side, -0.4 * side, 1.2 * side, 0.8 * side],
    branches,
  );
  return bodies;
}

function* arrange(source: Source): Generator<void, Layout> {
  const { hierarchy, usual } = source;
  const { parent } = source.units;
  const count = parent.length;
  const bodies = scatter(source);
  const cuts = [Math.ceil(usual / 3), usual, Math.max(usual, Math.ceil(count / 3))].map(
    hierarchy.cut,
  );
  const themes = ownersOf(cuts[1], count);
  const springs = springsOf(parent, (unit) =>
    themes[unit] === themes[parent[unit]] || count === usual ? LINK_PULL.within : LINK_PULL.between,
  );
  const groups = cuts.flatMap((cut, i) =>
    cut.map(({ units }) => ({ units: Int32Array.from(units), pull: COHESION[i] })),
  );
  const spare = bodiesFor(count);
  for (let tick = 1; tick <= TICKS; tick++) {
    const heat = 0.5 * 0.01 ** (tick / TICKS);
    stretch(bodies, springs, 40, heat);
    repel(bodies, 110 * heat, 38, spare);
    centre(bodies, 0.05 * heat, 0.08 * heat);
    for (const { units, pull } of groups) gather(bodies, units, pull * heat);
    move(bodies);
    yield;
  }
  // Screens are wide, so the longest axis lies across.
  const { x, y } = bodies;
  const [cx, cy] = [mean(x) ?? 0, mean(y) ?? 0];
  const turn =
    Math.atan2(
      2 * sum(x, (_, i) => (x[i] - cx) * (y[i] - cy)),
      sum(x, (_, i) => (x[i] - cx) ** 2 - (y[i] - cy) ** 2),
    ) / 2;
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return {
    x: x.map((_, i) => x[i] * cos + y[i] * sin),
    y: y.map((_, i) => y[i] * cos - x[i] * sin),
    ...recentre(parent),
  };
}

/** Works on a tree's layout for at most this long, and gives it if it is ready. */
function advance(source: Source, milliseconds: number): Layout | undefined {
  const key = [
    Array.from(source.units.parent),
    source.usual,
    ...source.hierarchy.branches.map((branch) => branch.parent),
  ].join();
  const work = known.get(key) ?? { steps: arrange(source) };
  known.set(key, work);
  for (const end = performance.now() + milliseconds; !work.layout && performance.now() < end; ) {
    const step = work.steps.next();
    if (step.done) work.layout = step.value;
  }
  return work.layout;
}

export function layoutOf(source: Source): Layout {
  return advance(source, Number.POSITIVE_INFINITY) as Layout;
}

/** Makes `layoutOf` instant, without holding up the page. */
export async function prepareLayout(source: Source): Promise<void> {
  while (!advance(source, 8)) await breathe();
}

/** Whether `topic` is `root` or lies beyond it. */
export function inBranch({ inward }: Layout, root: number, topic: number): boolean {
  let at = topic;
  while (at >= 0 && at !== root) at = inward[at];
  return at === root;
}
