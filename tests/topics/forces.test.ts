import { forceLink, forceManyBody, forceSimulation, forceX, forceY, randomLcg, range } from "d3";
import { expect, test } from "vitest";
import {
  bodiesFor,
  centre,
  gather,
  move,
  repel,
  springsOf,
  stretch,
} from "../../web/layout/forces.ts";

function bodiesAt(x, y = []) {
  const bodies = bodiesFor(x.length);
  bodies.x.set(x);
  bodies.y.set(y);
  return bodies;
}

/** Takes D3's forces and ours through some ticks at full strength, from the same places. */
function expectAsInD3(forces, ticks, act) {
  const random = randomLcg(0.3);
  const nodes = range(30).map((i) => ({ x: 60 * i, y: 500 * random() }));
  const bodies = bodiesAt(...["x", "y"].map((axis) => nodes.map((node) => node[axis])));
  const simulation = forceSimulation(nodes).stop().alphaDecay(0);
  for (const [i, force] of forces.entries()) simulation.force(String(i), force);
  simulation.tick(ticks);
  for (let tick = 0; tick < ticks; tick++) {
    act(bodies);
    move(bodies);
  }
  for (const key of ["x", "y", "vx", "vy"])
    expect([...bodies[key]]).toEqual(nodes.map((node) => expect.closeTo(node[key], 9)));
}

test("distant bodies repel as in D3's own force, taken exactly", () => {
  expectAsInD3([forceManyBody().strength(-110).theta(1e-6)], 1, (bodies) =>
    repel(bodies, 110, 38, bodiesFor(30)),
  );
});

test("a forest's springs and the pull to the centre act as D3's do", () => {
  const parent = range(30).map((i) => (i % 11 === 0 ? -1 : Math.floor(i / 3)));
  const pull = (i) => 0.1 + (i % 4) / 10;
  const links = parent.flatMap((source, target) => (source < 0 ? [] : { source, target }));
  const theirs = forceLink(links)
    .distance(40)
    .strength(({ target }) => pull(target.index));
  expectAsInD3([theirs, forceX().strength(0.05), forceY().strength(0.08)], 10, (bodies) => {
    stretch(bodies, springsOf(parent, pull), 40, 1);
    centre(bodies, 0.05, 0.08);
  });
});

test("overlapping bodies share the way to where they just touch", () => {
  const bodies = bodiesAt([10, 20]);
  repel(bodies, 0, 38, bodiesFor(2));
  expect([...bodies.vx]).toEqual([expect.closeTo(-14), expect.closeTo(14)]);
});

test("a group is drawn to its own middle, and others are not", () => {
  const bodies = bodiesAt([0, 7, 10], [4, 7, 0]);
  gather(bodies, Int32Array.of(0, 2), 0.5);
  expect([[...bodies.vx], [...bodies.vy]]).toEqual([
    [2.5, 0, -2.5],
    [-1, 0, 1],
  ]);
});
