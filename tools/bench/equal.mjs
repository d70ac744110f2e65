import { join } from "node:path";
import { mean, median, min, range, sum } from "d3";
import { open, read } from "../../build/node/api.js";
import { say } from "../setup/shell.mjs";
import { espalier, SCRATCH, shown, splits, table, tokensOf } from "./common.mjs";
import { ladder, secondsTo } from "./ladder.mjs";
import { ldaPerplexity } from "./lda.mjs";
import { findMallet, malletSeconds, malletTrainer } from "./mallet.mjs";
import { findPeer, tomotopyTrainer } from "./python.mjs";
import { findText2vec, text2vecTrainer } from "./text2vec.mjs";

/**
 * Trains LDA on one thread. `seconds` leaves out starting, reading and writing.
 * @typedef {(topics: number, iterations: number) => Promise<{ seconds: number, model: import("./lda.mjs").Lda }>} Trainer
 */

// The peers' settings did best on the validation documents, in short runs over a small grid.
const MALLET_EARLY = { "optimize-burn-in": 0, "optimize-interval": 5 };
const MALLET_FIRST_ALPHA_SUM = { nips: 50, newsgroups: 5 };
const TEXT2VEC_ALPHA_SUM = { nips: 30, newsgroups: 6 };
const TEXT2VEC_BETA = 0.05;

/** By corpus and preset, each peer's most iterations. */
const CAPS = {
  nips: {
    fast: { MALLET: 160, text2vec: 400, tomotopy: 160 },
    best: { MALLET: 160, text2vec: 400, tomotopy: 160 },
  },
  newsgroups: { fast: { MALLET: 640, text2vec: 640, tomotopy: 640 } },
};

/** Tokens times steps for one score, which takes a few seconds. */
const SCORING_WORK = 1.5e7;
const MOST_STEPS = 80;

/** MALLET's runs, and Espalier's before, between and after them. */
const CLOCK_ROUNDS = 2;
const CLOCK_RUNS = 8;

const MODEL = join(SCRATCH, "equal.espalier");

/** The seconds of Espalier's whole job on one thread. */
function timeOurs({ train, vocab, valid }, preset) {
  const flags = ["--validation", valid, "--preset", preset, "--threads", "1", "--out", MODEL];
  const start = performance.now();
  espalier("fit", train, vocab, ...flags);
  return (performance.now() - start) / 1000;
}

/** That job's median, with its score on the test documents. */
async function ours(split, preset) {
  const times = range(preset === "fast" ? 9 : 3).map(() => timeOurs(split, preset));
  const { vocabulary, unitBias } = (await open(MODEL)).fit.model;
  const score = espalier("evaluate", MODEL, split.test);
  return { seconds: median(times), vocabulary, topics: unitBias.length, score };
}

/** @returns {Record<string, Trainer>} The peers that are installed. */
function trainers({ mallet, rscript, tomotopy }, name, corpus, { vocabulary, topics }) {
  const settings = { ...MALLET_EARLY, alpha: MALLET_FIRST_ALPHA_SUM[name] };
  const priors = { alpha: TEXT2VEC_ALPHA_SUM[name] / topics, beta: TEXT2VEC_BETA };
  return {
    ...(mallet && { MALLET: malletTrainer(mallet, corpus, vocabulary, settings) }),
    ...(rscript && { text2vec: text2vecTrainer(rscript, corpus, vocabulary, priors) }),
    ...(tomotopy && { tomotopy: tomotopyTrainer(tomotopy, corpus, vocabulary, settings.alpha) }),
  };
}

/** Each peer's runs towards the perplexity of Espalier's `fitted`, as pairs of a name and runs. */
async function theirs(programs, split, fitted, caps) {
  const { corpus } = await read([split.train, split.vocab]);
  const test = tokensOf((await read([split.test, split.vocab])).corpus, fitted.vocabulary);
  const steps = Math.min(MOST_STEPS, Math.ceil(SCORING_WORK / sum(test, ({ length }) => length)));
  const peers = [];
  for (const [peer, train] of Object.entries(trainers(programs, split.name, corpus, fitted))) {
    const run = async (iterations) => {
      say(`${peer} on ${split.name}: ${fitted.topics} topics, ${iterations} iterations`);
      const { seconds, model } = await train(fitted.topics, iterations);
      return { iterations, seconds, ...ldaPerplexity(model, test, steps) };
    };
    peers.push([peer, await ladder(run, fitted.score.perplexity, caps[peer])]);
  }
  return peers;
}

function peerCells(peer, runs, fitted) {
  const seconds = secondsTo(runs, fitted.score.perplexity);
  const best = min(runs, (run) => run.perplexity);
  const capped = runs.at(-1);
  return {
    Peer: peer,
    "Peer to the same, s": seconds ?? `not by the cap; ${Math.round(best)} at best`,
    "Peer ÷ Espalier": seconds
      ? seconds / fitted.seconds
      : `over ${(capped.seconds / fitted.seconds).toFixed(1)}`,
    "Cap, iterations": capped.iterations,
    "Cap, s": capped.seconds,
    "Perplexity at the cap": Math.round(capped.perplexity),
  };
}

const runCells = (peer, { iterations, seconds, perplexity, low, high }) => ({
  Peer: peer,
  Iterations: iterations,
  Seconds: seconds,
  "Test perplexity": perplexity.toFixed(1),
  Bracket: `${low.toFixed(0)}–${high.toFixed(0)}`,
});

/**
 * The time that LDA needs to reach Espalier's test perplexity with as many topics, on one thread.
 * @param {string} data
 */
export async function equal(data) {
  const programs = {
    mallet: findMallet(),
    rscript: findText2vec(),
    tomotopy: findPeer("tomotopy"),
  };
  const [times, details] = [[], []];
  for (const split of splits(data))
    for (const [preset, caps] of Object.entries(CAPS[split.name])) {
      say(`Timing Espalier's ${preset} on ${split.name}`);
      const fitted = await ours(split, preset);
      const job = { Corpus: split.name, Preset: preset, Topics: fitted.topics };
      const own = { ...job, "Test perplexity": shown(fitted.score), "Espalier, s": fitted.seconds };
      const peers = await theirs(programs, split, fitted, caps);
      if (peers.length === 0) times.push(own);
      for (const [peer, runs] of peers) {
        times.push({ ...own, ...peerCells(peer, runs, fitted) });
        details.push(...runs.map((run) => ({ ...job, ...runCells(peer, run) })));
      }
    }
  table("Time to equal perplexity: Espalier from start to exit, a peer's training alone", times);
  if (details.length > 0) table("The peers' runs", details);
}

/**
 * `fast` from start to exit on one thread, with MALLET's fixed job as the clock.
 * @param {string} data
 */
export async function clock(data) {
  const mallet = findMallet();
  if (!mallet) return;
  const rows = [];
  for (const split of splits(data)) {
    const spell = () => range(CLOCK_RUNS).map(() => timeOurs(split, "fast"));
    const [own, peer] = [spell(), []];
    while (peer.length < CLOCK_ROUNDS) {
      peer.push(await malletSeconds(mallet, split));
      own.push(...spell());
    }
    // Means, since a long run of MALLET's is itself a mean over the machine's slow and quick spells.
    rows.push({
      Corpus: split.name,
      "Espalier, s": mean(own),
      "Its fastest, s": min(own),
      "MALLET, s": mean(peer),
      "MALLET ÷ Espalier": mean(peer) / mean(own),
    });
  }
  table("From start to exit, against MALLET's fixed job of 100 topics and 1,000 iterations", rows);
}
