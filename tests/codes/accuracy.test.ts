import { mean, randomLcg, range } from "d3";
import { expect, test } from "vitest";
import { accuracyOf, kappaOf } from "../../web/codes/accuracy.ts";
import { NO_CODING } from "../../web/codes/coding.ts";
import { isSample, sampleOrder } from "../../web/codes/review.ts";

const [DOCUMENTS, SAMPLE, TRIALS] = [2000, 200, 250];

/** Whether each of many checks holds the truth, for a machine that errs at these rates. */
function coverage(prevalence, precision, recall) {
  const random = randomLcg(prevalence + precision / 10 + recall / 100);
  const alarm = (prevalence * recall * (1 / precision - 1)) / (1 - prevalence);
  return mean(range(TRIALS), () => {
    const strata = [0, 1].map(() => ({ size: 0, sampled: 0, found: 0 }));
    let truth = 0;
    for (let d = 0; d < DOCUMENTS; d++) {
      const has = Number(random() < prevalence);
      const stratum = strata[Number(random() < (has ? recall : alarm))];
      truth += has;
      stratum.size++;
      if (d < SAMPLE) [stratum.sampled, stratum.found] = [stratum.sampled + 1, stratum.found + has];
    }
    const { low, high } = accuracyOf(0, strata[1], strata[0]);
    return Number(low <= truth && truth <= high);
  });
}

test("95% intervals hold the true count, for rare codes and poor machines too", () => {
  const machines = [
    [0.95, 0.95],
    [0.9, 0.5],
    [0.4, 0.9],
  ];
  const held = [0.003, 0.02, 0.1, 0.4].flatMap((prevalence) =>
    machines.map(([precision, recall]) => coverage(prevalence, precision, recall)),
  );
  expect(Math.min(...held)).toBeGreaterThan(0.9);
  expect(mean(held)).toBeGreaterThan(0.94);
  expect(mean(held)).toBeLessThan(0.985);
});

test("a check's figures are those worked by hand, and one of every document is exact", () => {
  expect(
    accuracyOf(7, { size: 100, sampled: 10, found: 8 }, { size: 900, sampled: 90, found: 2 }),
  ).toMatchObject({
    estimate: 7 + 80 + 20,
    precision: 0.8,
    recall: 0.8,
    sample: 100,
    byBoth: 8,
    byMachine: 10,
    byCoder: 10,
  });
  expect(
    accuracyOf(1, { size: 5, sampled: 5, found: 4 }, { size: 20, sampled: 20, found: 3 }),
  ).toMatchObject({ estimate: 8, low: 8, high: 8 });
  // SciPy: betabinom(900, 3.5, 97.5).ppf([0.025, 0.975]) is 6 and 72.
  expect(
    accuracyOf(0, { size: 0, sampled: 0, found: 0 }, { size: 1000, sampled: 100, found: 3 }),
  ).toMatchObject({ low: 3 + 6, high: 3 + 72, precision: null, recall: 0 });
});

test("κ is Cohen's", () => {
  const verdicts = (...runs) =>
    new Map(runs.flatMap(([count, yes]) => Array(count).fill(yes)).entries());
  const first = verdicts([25, true], [25, false], [9, true]);
  expect(kappaOf(first, verdicts([20, true], [5, false], [10, true], [15, false]))).toBeCloseTo(
    0.4,
  );
  expect(kappaOf(verdicts([5, false]), verdicts([5, false]))).toBeNull();
  expect(kappaOf(first, new Map())).toBeNull();
});

test("a sample is spread evenly over the file, and no other choice passes for it", () => {
  const corpus = { documentIds: range(20_000).map(String) };
  const sample = sampleOrder(corpus, NO_CODING).slice(0, 2000);
  for (const groupOf of [(d) => d % 10, (d) => Math.floor(d / 2000)]) {
    const sizes = range(10).map((group) => sample.filter((d) => groupOf(d) === group).length);
    expect(10 * mean(sizes, (size) => (size - 200) ** 2 / 200)).toBeLessThan(22);
  }
  expect(isSample(corpus, NO_CODING, sample)).toBe(true);
  expect(isSample(corpus, NO_CODING, range(2000))).toBe(false);
  expect(
    isSample(
      corpus,
      NO_CODING,
      sample.filter((d) => d % 2),
    ),
  ).toBe(false);
});
