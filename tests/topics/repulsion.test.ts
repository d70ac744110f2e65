import { forceManyBody, forceSimulation, randomLcg, range } from "d3";
import { expect, test } from "vitest";
import { repulsion } from "../../web/topics/repulsion.ts";

const afterTick = (nodes, force) =>
  forceSimulation(nodes).stop().force("apart", force).tick().nodes();

test("distant nodes repel as in D3's own force, taken exactly", () => {
  const random = randomLcg(0.3);
  const theirs = range(30).map((i) => ({ x: 60 * i, y: 500 * random() }));
  const ours = structuredClone(theirs);
  afterTick(theirs, forceManyBody().strength(-110).theta(1e-6));
  afterTick(ours, repulsion(ours, 110, 38));
  for (const [i, { vx, vy }] of theirs.entries())
    expect([ours[i].vx, ours[i].vy]).toEqual([expect.closeTo(vx, 9), expect.closeTo(vy, 9)]);
});

test("overlapping nodes share the way to where they just touch", () => {
  const nodes = [10, 20].map((x) => ({ x, y: 0, vx: 0, vy: 0 }));
  repulsion(nodes, 0, 38)(1);
  expect(nodes.map(({ x, vx }) => x + vx)).toEqual([expect.closeTo(-4), expect.closeTo(34)]);
});
