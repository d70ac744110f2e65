import { expect, test } from "vitest";
import { mostTypical } from "../../shared/network.ts";
import { posteriorOf } from "../../web/networks/posterior.ts";

/** Forty sweeps, of which the first twenty are warm-up and look like nothing else. */
const chain = (widthsAt, edgesAt = () => 500) => ({
  start: "empty",
  trace: Array.from({ length: 40 }, (_, i) => {
    const widths = i < 20 ? [90, 9, 9, 9, 9] : widthsAt(i - 20);
    return { sweep: i + 1, likelihood: 0, edges: edgesAt(i), depth: widths.length, widths };
  }),
});
const steady = (...widths) => chain(() => widths);
const of = (...chains) =>
  posteriorOf({
    chains: chains.map((one, c) => (one.start && c % 2 ? { ...one, start: "wide" } : one)),
    warmUp: 20,
    widest: 100,
  });

test("the posterior counts only sweeps after the warm-up, from all chains", () => {
  const { depths, depth, widths, verdict } = of(
    steady(10, 3),
    chain((i) => (i < 5 ? [12, 4, 1] : [11, 3])),
  );
  expect([depths, depth]).toEqual([[0, 0, 35 / 40, 5 / 40], 2]);
  expect(widths[0]).toEqual({ median: 11, low: 10, high: 12 });
  expect(verdict).toEqual([
    "The 2 chains agree: 2 hidden layers, with 10 to 11 units in the first.",
  ]);
});

test.each([
  ["agree", [20, 5], [26, 7]],
  ["agree", [], []],
  ["roughly", [20, 5], [20, 12]],
  ["roughly", [20, 5], [20, 5, 2]],
  ["disagree", [20, 5], [27, 5]],
  ["disagree", [20], [20, 5, 2]],
])("chains are said to %s at %j and %j", (agreement, a, b) => {
  expect(of(steady(...a), steady(...b)).agreement).toBe(agreement);
});

test("other reasons for doubt are named", () => {
  expect(of(steady(5)).agreement).toBe("unknown");
  const growing = chain(
    () => [5],
    (i) => 20 * i,
  );
  expect(of(growing, growing).verdict[1]).toMatch(/still gaining edges/);
  expect(of(steady(100), steady(100)).verdict[1]).toMatch(/limit of 100 units/);
  expect(posteriorOf({ chains: [steady(5)], warmUp: 35, widest: 100 })).toBeNull();
});

test("the typical network has the likeliest depth first, and then the nearest widths", () => {
  const networks = [[10, 3, 1], [30, 3], [13, 4], [10]].map((widths) =>
    [64, ...widths].map((width) => ({ bias: new Float32Array(width) })),
  );
  expect(mostTypical(networks, steady(10, 3).trace.slice(20))).toBe(networks[2]);
});

test("the verdict says when the start decided the width", () => {
  expect(of(steady(15), steady(90)).verdict.join()).toMatch(
    /15 units from empty, and 90 units from wide/,
  );
  expect(of(steady(90), steady(15)).verdict.join()).not.toMatch(/start/);
  expect(of(steady(15), steady(15), steady(15)).verdict).toHaveLength(1);
  const alike = posteriorOf({ chains: [steady(15), steady(15)], warmUp: 20, widest: 100 });
  expect(alike.verdict[1]).toMatch(/All began empty/);
});
