import { join } from "node:path";
import { randomLcg, range } from "d3";
import * as analysis from "../../build/node/internals.js";
import { espalier, SCRATCH, table } from "./common.mjs";
import { corpusOf, PLANS, simulate, subjectsOf } from "./studies.mjs";

const STUDIES = 1000;

/** How often chance gives a clear topic, how often intervals hold the truth, and how often a true difference is found. */
export function inference() {
  const row = (name, plan) => {
    const { any, found, differences, shares } = simulate(analysis, plan, STUDIES);
    return {
      Groups: name,
      [plan.gap ? "Found" : "Any clear"]: plan.gap ? found : any,
      "Differences held": differences,
      "Shares held": shares,
    };
  };
  table(
    `${STUDIES} studies with no true difference`,
    Object.entries(PLANS).map(([name, plan]) => row(name, plan)),
  );
  table("A true difference of ten points", [row("400 and 400", { sizes: [400, 400], gap: 0.1 })]);
}

/** Seconds, and seconds of the processor. */
function timed(work) {
  const [start, used] = [performance.now(), process.cpuUsage()];
  work();
  const { user, system } = process.cpuUsage(used);
  return { Seconds: (performance.now() - start) / 1000, "CPU seconds": (user + system) / 1e6 };
}

/** Each question, of 100 topics by 100,000 made-up documents with five columns; and the search for a number of topics. */
export function effects(data) {
  const [random, documents] = [randomLcg(1), range(100_000)];
  const pick = (count) => Math.floor(count * random());
  const columns = {
    party: () => "ab"[pick(2)],
    region: () => `region ${pick(8)}`,
    age: () => String(18 + pick(60)),
    rating: () => String(1 + pick(10)),
    date: () => new Date(Date.UTC(2015, 0, 1 + pick(3650))).toISOString().slice(0, 10),
  };
  const metadata = Object.entries(columns).map(([name, value]) => ({
    name,
    values: documents.map(value),
  }));
  const shares = range(100).map(() => new Float32Array(documents.length));
  for (const d of documents) for (const part of [0.5, 0.2, 0.1]) shares[pick(100)][d] += part;
  const questions = [
    [
      "Party, with four columns held equal",
      analysis.effectsOf,
      { column: "party", adjust: "region,age,rating,date" },
    ],
    [
      "Eight regions, with four columns held equal",
      analysis.effectsOf,
      { column: "region", adjust: "party,age,rating,date" },
    ],
    ["What goes with the rating", analysis.outcomesOf, { column: "rating" }],
  ];
  table(
    "100 topics by 100,000 documents",
    questions.map(([Question, ask, wishes]) => {
      // Nothing is remembered from one question to the next.
      const [corpus, subjects] = [
        corpusOf(documents, structuredClone(metadata)),
        subjectsOf(shares),
      ];
      return { Question, ...timed(() => ask(analysis.studyOf(corpus, subjects, wishes), wishes)) };
    }),
  );

  const model = join(SCRATCH, "search.espalier");
  espalier("fit", join(data, "labelled/bills.tsv.gz"), "--out", model);
  const start = performance.now();
  const { trials } = espalier("search", model);
  table(
    `Numbers of topics for 1,000 bills, in ${((performance.now() - start) / 1000).toFixed(1)} s`,
    trials,
  );
}
