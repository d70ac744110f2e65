import { forceLink, forceSimulation, forceX, forceY, mean, range, sum } from "d3";
import { breathe } from "../../shared/pace.ts";
import { repulsion } from "./repulsion.ts";
import type { Learned } from "./words.ts";

/** The topics' tree as a map. */
export interface Layout {
  x: Float64Array;
  y: Float64Array;
  /** Each topic's neighbour towards the tree's centre, or -1. A topic's branch is all that lies beyond it. */
  inward: Int32Array;
  /** The topics in each one's branch, itself included. */
  sizes: Int32Array;
}

const TICKS = 220;
const known = new Map<string, { steps: Generator<void, Layout>; layout?: Layout }>();

/** Hangs the tree from the topic that splits it most evenly. Gives the topics from there outwards. */
function recentre(parent: Int32Array): Pick<Layout, "inward" | "sizes"> & { order: number[] } {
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
  for (const root of [
    topics.findLast((topic) => below[topic] > parent.length / 2) ?? 0,
    ...topics,
  ]) {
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
  return { inward, sizes, order };
}

function* arrange(parent: Int32Array): Generator<void, Layout> {
  const { inward, sizes, order } = recentre(parent);
  // Each branch starts in a wedge of its own, so that the forces have no crossings to undo.
  const nodes = order.map(() => ({ x: 0, y: 0, next: 0 }));
  const children = new Int32Array(parent.length);
  order.forEach((topic, i) => {
    const above = nodes[inward[topic]];
    if (!above) {
      Object.assign(nodes[topic], {
        x: 25 * Math.sqrt(i) * Math.cos(2.4 * i),
        y: 25 * Math.sqrt(i) * Math.sin(2.4 * i),
      });
      return;
    }
    const wedge = (2 * Math.PI * sizes[topic]) / parent.length;
    const [angle, reach] = [above.next + wedge / 2, 30 + 9 * Math.sqrt(sizes[topic])];
    Object.assign(nodes[topic], {
      x: above.x + reach * Math.cos(angle),
      y: above.y + reach * Math.sin(angle),
      next: above.next,
    });
    above.next += wedge;
    children[inward[topic]]++;
  });
  const links = order
    .filter((topic) => inward[topic] >= 0)
    .map((topic) => ({
      source: inward[topic],
      target: topic,
      length: 20 + 6 * Math.sqrt(children[inward[topic]] + children[topic]),
    }));
  const simulation = forceSimulation(nodes)
    .stop()
    .alphaDecay(1 - 0.005 ** (1 / TICKS))
    .force(
      "links",
      forceLink(links)
        .distance((link) => link.length)
        .strength(0.9),
    )
    .force("apart", repulsion(nodes, 110, 38))
    .force("x", forceX().strength(0.06))
    .force("y", forceY().strength(0.06));
  for (let tick = 0; tick < TICKS; tick++) {
    simulation.tick();
    yield;
  }
  // Screens are wide, so the longest axis lies across.
  const [cx, cy] = [mean(nodes, (node) => node.x) ?? 0, mean(nodes, (node) => node.y) ?? 0];
  const turn =
    Math.atan2(
      2 * sum(nodes, ({ x, y }) => (x - cx) * (y - cy)),
      sum(nodes, ({ x, y }) => (x - cx) ** 2 - (y - cy) ** 2),
    ) / 2;
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return {
    x: Float64Array.from(nodes, ({ x, y }) => x * cos + y * sin),
    y: Float64Array.from(nodes, ({ x, y }) => y * cos - x * sin),
    inward,
    sizes,
  };
}

/** Works on a tree's layout for at most this long, and gives it if it is ready. */
function advance(parent: Int32Array, milliseconds: number): Layout | undefined {
  const key = parent.join();
  const work = known.get(key) ?? { steps: arrange(parent) };
  known.set(key, work);
  for (const end = performance.now() + milliseconds; !work.layout && performance.now() < end; ) {
    const step = work.steps.next();
    if (step.done) work.layout = step.value;
  }
  return work.layout;
}

export function layoutOf({ model }: Learned): Layout {
  return advance(model.parent, Number.POSITIVE_INFINITY) as Layout;
}

/** Makes `layoutOf` instant, without holding up the page. */
export async function prepareLayout({ model }: Learned): Promise<void> {
  while (!advance(model.parent, 8)) await breathe();
}

/** Whether `topic` is `root` or lies beyond it. */
export function inBranch({ inward }: Layout, root: number, topic: number): boolean {
  let at = topic;
  while (at >= 0 && at !== root) at = inward[at];
  return at === root;
}
