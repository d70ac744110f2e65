import { expect, test } from "vitest";
import { ladder, secondsTo } from "../../tools/bench/ladder.mjs";

const run = async (iterations: number) => ({
  iterations,
  seconds: iterations / 10,
  perplexity: 400 + 1200 / iterations,
});

test.each([
  [440, [20, 40, 160], 3],
  [410, [20, 40, 80, 160], 12],
  [600, [5, 10, 20, 160], 0.6],
  [405, [20, 40, 80, 160], undefined],
])("a perplexity of %i takes runs of %j iterations, and %s s", async (target, lengths, seconds) => {
  const runs = await ladder(run, target, 160);
  expect(runs.map(({ iterations }) => iterations)).toEqual(lengths);
  expect(secondsTo(runs, target)).toEqual(seconds && expect.closeTo(seconds));
});
