import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { csvFormatRows, max, mean, median, range } from "d3";
import { SCRATCH, table } from "./common.mjs";

const CODED = ["restaurants", "hotel", "policy"];

/** Model-written codebooks for corpora that nothing was tuned on, written down before any run. */
const OTHERS = {
  sentences: {
    entertainment: "music, film, movie, band, singer, game",
    geography: "island, river, mountain, ocean, lake, desert",
    health: "disease, virus, hospital, patient, infection, doctor",
    politics: "government, president, election, minister, law, war",
    "science/technology": "scientist, research, computer, internet, cell, atom",
    sports: "team, player, sport, match, olympic, race",
    travel: "travel, tourist, hotel, flight, visa, airport",
  },
  agnews: {
    World: "government, war, minister, president, iraq",
    Sports: "game, team, season, coach, win",
    Business: "company, market, stocks, profit, prices",
    "Sci/Tech": "software, internet, computer, technology, space",
  },
  banking: {
    age_limit: "age, old, children, minor",
    apple_pay_or_google_pay: "apple pay, google pay, apple watch",
    card_about_to_expire: "expire, expiry, expiration",
    card_swallowed: "swallow, stuck, retained, ate",
    exchange_rate: "exchange rate",
    lost_or_stolen_card: "lost, stolen, missing",
    passcode_forgotten: "passcode, password",
    request_refund: "refund, money back, return",
    terminate_account: "close, delete, terminate",
    transaction_charged_twice: "twice, duplicate, double",
  },
  usenet: {
    "misc.forsale": "for sale, offer, shipping, asking, condition",
    "rec.autos": "car, engine, dealer, ford, toyota",
    "rec.motorcycles": "bike, motorcycle, ride, helmet",
    "rec.sport.hockey": "hockey, nhl, playoff, goalie, puck",
    "sci.crypt": "encryption, clipper, crypto, nsa, cipher",
    "sci.med": "doctor, disease, medical, patient, treatment",
    "sci.space": "nasa, orbit, shuttle, spacecraft, moon",
    "talk.politics.guns": "gun, firearm, weapon, handgun",
  },
};

const [ROUNDS, ROUND] = [10, 10];

/** Rows of id, codes and text. */
function rowsOf(path) {
  const lines = String(gunzipSync(readFileSync(path)))
    .split("\n")
    .slice(1);
  return lines
    .filter(Boolean)
    .map((line) => line.split("\t"))
    .map(([, codes, text], d) => ({ id: `d${d}`, codes: codes.split(";"), text }));
}

const linesOf = (entries) =>
  entries.map(([name, words]) => ({ name, seeds: words.split(",").map((word) => word.trim()) }));

const sourceOf = (rows) => ({
  name: "texts.csv",
  blob: new Blob([csvFormatRows([["id", "text"], ...rows.map(({ id, text }) => [id, text])])]),
});

/** The codes' mean F1, and the median by which their counts are off. */
function score(rows, codebook, has) {
  const figures = codebook.map(({ name }) => {
    const [given, real] = [
      rows.filter((row) => has(row, name)),
      rows.filter((row) => row.codes.includes(name)),
    ];
    const right = given.filter((row) => row.codes.includes(name)).length;
    return [(2 * right) / (given.length + real.length), Math.abs(given.length / real.length - 1)];
  });
  return { f1: mean(figures, ([f1]) => f1), off: median(figures, ([, off]) => off) };
}

async function accuracy(api, rows, codebook) {
  const patterns = new Map(
    codebook.map(({ name, seeds }) => {
      const words = seeds.map((seed) => seed.replace(/[^\w ]/g, "\\$&"));
      return [name, new RegExp(`\\b(${words.join("|")})`, "i")];
    }),
  );
  const scored = async (model) => {
    const { documentIds, coded } = await api.codes(model);
    const found = new Map(documentIds.map((id, d) => [id, coded[d]]));
    return score(rows, codebook, ({ id }, name) => found.get(id).includes(name));
  };
  let model = await api.fit(await api.read([sourceOf(rows)]), { codebook });
  const first = await scored(model);
  const [names, answers] = [codebook.map(({ name }) => name), join(SCRATCH, "answers.csv")];
  for (let round = 0; round < ROUNDS; round++) {
    const ids = await api.review(model, { next: ROUND });
    const asked = rows.filter(({ id }) => ids.includes(id));
    const cells = asked.map(({ id, codes }) => [id, ...names.map((one) => +codes.includes(one))]);
    writeFileSync(answers, csvFormatRows([["id", ...names], ...cells]));
    ({ model } = await api.edit(model, { answers }));
  }
  const last = await scored(model);
  return {
    "keywords' F1": score(rows, codebook, ({ text }, name) => patterns.get(name).test(text)).f1,
    "F1 at first": first.f1,
    "F1 after 100 answers": last.f1,
    "count off by": last.off,
  };
}

/** How far the codes agree with people's, beside a search for the beginnings of their words. */
export async function coding(data) {
  const api = await import("../../build/node/api.js");
  mkdirSync(SCRATCH, { recursive: true });
  const results = [];
  for (const corpus of [...CODED, ...Object.keys(OTHERS)]) {
    const tuned = CODED.includes(corpus);
    const path = join(data, tuned ? "coded" : "labelled", corpus);
    const entries = tuned
      ? String(readFileSync(`${path}.txt`))
          .trim()
          .split("\n")
          .map((line) => line.split(":"))
      : Object.entries(OTHERS[corpus]);
    const figures = await accuracy(api, rowsOf(`${path}.tsv.gz`), linesOf(entries));
    results.push({ corpus, "used in tuning": tuned ? "yes" : "no", ...figures });
  }
  table("Codes against people's", results);
}

const SPEED_CODES = linesOf(
  `oil, crude, barrel;stock, share, investor;profit, earnings, quarter;election, vote, candidate;
  iraq, baghdad, insurgent;israel, gaza, palestinian;microsoft, windows;internet, web, online;
  phone, wireless, mobile;space, nasa, orbit;baseball, red sox, yankees;football, quarterback;
  olympic, medal, athens;tennis, open, seed;court, judge, lawsuit;job, layoff, union;
  airline, flight, bankrupt*;drug, vaccine, flu;nuclear, iran, north korea;hurricane, storm, flood`
    .split(";")
    .map((words, i) => [`Code ${i + 1}`, words]),
);

/** Milliseconds on the clock, and of the processor. */
async function timed(work) {
  const [start, used] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(used);
  return { ms: performance.now() - start, "processor ms": (user + system) / 1000 };
}

/** On one thread, as in the page. The documents are news items, each with half of another to tell it apart. */
export async function codingSpeed(data, sizes = [10_000, 100_000]) {
  const api = await import("../../build/node/api.js");
  const inner = await import("../../build/node/internals.js");
  const engine = await inner.loadEngine({ threads: 1 });
  const news = rowsOf(join(data, "labelled/agnews.tsv.gz"));
  const results = [];
  for (const count of sizes) {
    const rows = range(count).map((d) => {
      const other = news[(d + 1 + Math.floor(d / news.length)) % news.length].text;
      return {
        id: `d${d}`,
        text: `${news[d % news.length].text} ${other.slice(other.length / 2)}`,
      };
    });
    const reading = await api.read([sourceOf(rows)]);
    const model = await api.fit(reading, { epochs: 1, topics: 40, vectors: "none" });
    let [coder, coding] = [null, inner.withCodebook(inner.NO_CODING, SPEED_CODES, count)];
    const learn = () => {
      coding = inner.withLearned(coding, coder.learn({ ...coding, codebook: SPEED_CODES }));
    };
    const whole = await timed(async () => {
      coder = await inner.Coder.of(engine, inner.materialOf(model));
      learn();
    });
    results.push({ documents: count, work: "Code them all, from the counts", ...whole });
    const turns = [];
    for (let turn = 0; turn < (count > 10_000 ? 5 : 100); turn++) {
      const answer = () => {
        const [document] = inner.nextToAnswer(model.corpus, coding, 1);
        const [yes, no] = [true, false].map((side) =>
          coding.codes
            .filter((code) => code.chances[document] > 127 === side)
            .map(({ name }) => name),
        );
        coding = inner.withAnswers(coding, [{ document, yes, no }]);
        learn();
      };
      turns.push(await timed(answer));
    }
    for (const [name, of] of Object.entries({ median, slowest: max })) {
      const figures = Object.keys(whole).map((key) => [key, of(turns, (turn) => turn[key])]);
      const work = `Ask, and learn from the answer: ${name} of ${turns.length}`;
      results.push({ documents: count, work, ...Object.fromEntries(figures) });
    }
    coder.delete();
  }
  table("Coding with 20 codes", results);
}
