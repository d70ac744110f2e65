import { readFileSync } from "node:fs";
import { csvParse, max, randomLcg, range } from "d3";
import { expect, test } from "vitest";
import { corpusOf, madeUp, PLANS, simulate, subjectsOf } from "../../tools/bench/studies.mjs";
import { contrastOf } from "../../web/analysis/contrast.ts";
import { effectsOf } from "../../web/analysis/effects.ts";
import { corrected } from "../../web/analysis/inference.ts";
import { outcomesOf } from "../../web/analysis/outcome.ts";
import { studyOf } from "../../web/analysis/study.ts";
import { trendOf } from "../../web/analysis/trends.ts";
import { studyFrom } from "../support/simulate.ts";

const read = (name) => readFileSync(`tests/fixtures/effects/${name}`, "utf8");
const [table, statsmodels] = [csvParse(read("shares.csv")), JSON.parse(read("statsmodels.json"))];
const exported = (asked) =>
  studyOf(
    corpusOf(
      range(table.length),
      ["region", "age", "desk", "date", "rating"].map((name) => ({
        name,
        values: table.map((row) => row[name]),
      })),
    ),
    subjectsOf(
      table.columns
        .filter((name) => /^share_/.test(name))
        .map((name) => table.map((row) => +row[name])),
    ),
    asked,
  );

test.each(statsmodels.effects)(
  "estimates and errors are statsmodels': $asked",
  ({ asked, values }) => {
    expect(
      effectsOf(exported(asked), asked).effects.map(({ estimate, se }) => [estimate, se]),
    ).toEqual(values.map((pair) => pair.map((value) => expect.closeTo(value, 9))));
  },
);

test("weighted ratings and q are statsmodels'", () => {
  const close = (values) => values.map((value) => expect.closeTo(value, 9));
  expect(outcomesOf(exported({ column: "rating" })).outcomes.map(({ mean }) => mean)).toEqual(
    close(statsmodels.ratings),
  );
  expect(corrected([...statsmodels.p, null].map((p) => ({ p }))).map(({ q }) => q)).toEqual([
    ...close(statsmodels.q),
    null,
  ]);
});

// The benchmark runs every plan, many more times.
test.each([
  ["5 and 50", 150],
  ["25 and 25", 100],
  ["5 and 5 long texts", 150],
  ["6 and 6 sources", 100],
])(
  "with no true difference, %s seldom have a clear topic, and intervals hold the truth",
  (name, runs) => {
    const { any, differences } = simulate({ studyOf, contrastOf, trendOf }, PLANS[name], runs);
    expect(any).toBeLessThanOrEqual(0.07);
    expect(differences).toBeGreaterThan(0.93);
    expect(differences).toBeLessThan(0.98);
  },
);

test("ten points are found with 400 documents a side, and their interval holds them", () => {
  const plan = { sizes: [400, 400], gap: 0.1 };
  const { found, differences } = simulate({ studyOf, contrastOf, trendOf }, plan, 40);
  expect(found).toBeGreaterThan(0.85);
  expect(differences).toBeGreaterThan(0.93);
});

test("with many observations the interval is the usual one, and leaves out 0 just when p is below 0.05", () => {
  const { corpus, subjects } = madeUp({ sizes: [3000, 2000], gap: 0.05 }, randomLcg(3));
  const study = studyOf(corpus, subjects, {});
  const { differences } = contrastOf(study, { group: "b" });
  for (const { estimate, se, low, high, p } of differences) {
    expect([(estimate - low) / se, (high - estimate) / se]).toEqual(
      Array(2).fill(expect.closeTo(1.96, 0.7)),
    );
    expect(low > 0 || high < 0).toBe(p < 0.05);
  }
  const { effects } = effectsOf(study);
  expect(effects).toMatchObject(
    differences.toSorted((a, b) => a.subject.id - b.subject.id).map(({ shares, ...same }) => same),
  );
});

test("for values of 0 and 1, a mean's interval is near the exact mid-p one", () => {
  const intervalOf = (hits) => {
    const study = studyFrom({ side: range(200).map((d) => (d < 40 ? "a" : "b")) }, [
      range(200).map((d) => Number(d < hits || d > 150)),
    ]);
    const [{ low, high }] = trendOf(study, study.subjects[0]);
    return [low, high];
  };
  // Solved from the binomial distribution, for 0, 4 and 20 of 40.
  expect([0, 4, 20].flatMap(intervalOf)).toEqual(
    [0, 0.0722, 0.0326, 0.2238, 0.348, 0.652].map((end) => expect.closeTo(end, 1.9)),
  );
});

test("six sources with little of a topic give an interval near their own shares", () => {
  const shares = [0.074, 0.02, 0.03, 0.001, 0.004, 0.01];
  const blogs = range(1200).map((d) => Math.min(5, Math.floor((d / 1200) ** 2 * 6)));
  const study = studyFrom(
    { party: blogs.map((blog) => (blog < 3 ? "left" : "right")), blog: blogs.map(String) },
    [blogs.map((blog) => shares[blog])],
    { column: "party" },
  );
  const [{ low, high, estimate, clear }] = contrastOf(study, { group: "left" }).differences;
  expect([clear, low < estimate - 0.02, high < 2 * max(shares)]).toEqual([false, true, true]);
});

test("a difference that is wholly due to a third column, or to a wave in time, vanishes when adjusted", () => {
  const random = randomLcg(5);
  const rows = range(1500).map((d) => {
    const [old, wave] = [random() < 0.5, Math.sin(d / 240) ** 2];
    const parties = [old ? 0.8 : 0.2, 0.1 + 0.8 * wave].map((odds) =>
      random() < odds ? "a" : "b",
    );
    const shares = [old ? 0.5 : 0.1, 0.6 * wave].map((odds) => Number(random() < odds) * random());
    return {
      old,
      parties,
      shares,
      date: new Date(Date.UTC(2015, 0, d)).toISOString().slice(0, 10),
    };
  });
  for (const [i, adjust] of ["age", "date"].entries()) {
    const study = studyFrom(
      {
        party: rows.map(({ parties }) => parties[i]),
        age: rows.map(({ old }) => (old ? "old" : "young")),
        date: rows.map(({ date }) => date),
      },
      [rows.map(({ shares }) => shares[i])],
      { column: "party" },
    );
    const [plain, held] = [{}, { adjust }].map((asked) => effectsOf(study, asked).effects[0]);
    expect([plain.clear, held.clear, Math.abs(held.estimate / plain.estimate) < 0.25]).toEqual([
      true,
      false,
      true,
    ]);
    expect(contrastOf(study, { group: "b", adjust }).differences[0].p).toBeCloseTo(held.p, 9);
  }
});

test("a rating's interval holds the true mean about 95% of the time", () => {
  const random = randomLcg(7);
  const held = range(60).flatMap(() => {
    const topics = range(200).map(() => Math.floor(8 * random() ** 2));
    const rating = topics.map((topic) => 1 + 4 * Number(random() < (topic + 1) / 10));
    const columns = range(8).map((own) =>
      topics.map((topic) => Number(topic === own) * (0.5 + random() / 2)),
    );
    return outcomesOf(studyFrom({ rating: rating.map(String) }, columns)).outcomes.map(
      ({ low, high }, topic) => low <= 1 + 0.4 * (topic + 1) && 1 + 0.4 * (topic + 1) <= high,
    );
  });
  expect(held.filter(Boolean).length / held.length).toBeCloseTo(0.955, 1.3);
});

test("what cannot be estimated is refused with its cause", () => {
  const columns = {
    party: [..."aaabbbccc"],
    wing: [..."llllllrrr"],
    "age, years": [..."123123124"],
  };
  const study = studyFrom(columns, [range(9).map((d) => d / 10)], { column: "party" });
  expect(() => effectsOf(study, { adjust: "wing" })).toThrow(
    "party cannot be told apart from wing",
  );
  expect(() => effectsOf(study, { adjust: "party" })).toThrow("itself");
  expect(() => effectsOf(study, { reference: "z" })).toThrow('the party "z"');
  expect(() => outcomesOf(study)).toThrow("does not hold numbers");
  expect(effectsOf(study, { adjust: "age, years", reference: "b" })).toMatchObject({
    terms: ["a", "c"],
    adjusted: [{ name: "age, years", as: "line" }],
  });
});
