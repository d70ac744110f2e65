import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { csvFormat, group, mean, randomLcg } from "d3";
import { open, read } from "../../build/node/api.js";
import { espalier, SCRATCH, table } from "./common.mjs";
import { findMallet, malletTopics } from "./mallet.mjs";
import { scores } from "./scores.mjs";

const CORPORA = ["bills", "agnews", "stackoverflow", "bbc", "usenet"];
const LEVELS = { Topics: [], "Ten themes": ["--themes", "10"] };

function labelled(data, name) {
  const cells = (bytes) =>
    String(bytes)
      .split("\n")
      .filter(Boolean)
      .map((line) => line.split("\t"));
  if (name === "bbc") {
    const rows = cells(readFileSync(join(data, "bbc/corpus.tsv")));
    return { texts: rows.map((row) => row[0]), labels: rows.map((row) => row[2]) };
  }
  const [, ...rows] = cells(gunzipSync(readFileSync(join(data, `labelled/${name}.tsv.gz`))));
  return { texts: rows.map((row) => row.at(-1)), labels: rows.map((row) => row[1]) };
}

/** The texts without their labels: all, nine in ten, and each with a third of its words. */
function writeVersions(texts) {
  const random = randomLcg(0.5);
  const some = (items, share) => items.filter(() => random() < share);
  const thinned = texts.map((text) => some(text.split(" "), 1 / 3).join(" "));
  return [texts, some(texts, 0.9), thinned].map((version, i) => {
    const path = join(SCRATCH, `texts-${i}.csv`);
    writeFileSync(path, csvFormat(version.map((text, d) => ({ id: `d${d}`, text }))));
    return path;
  });
}

/** One run of each method on `file`: by method and level, its words and its shares of `asked`. */
async function answers(mallet, file, seed, asked) {
  const path = join(SCRATCH, "meaning.espalier");
  espalier("fit", file, "--out", path, "--seed", String(seed));
  const ours = Object.values(LEVELS).map((cut) => ({
    words: espalier("topics", path, ...cut).topics.map(({ words }) => words.slice(0, 10)),
    shares: asked.map((other) => espalier("infer", path, other, ...cut).shares),
  }));
  if (!mallet) return { Espalier: ours };
  const model = await open(path);
  const others = await Promise.all(asked.map(async (f) => (await read([f], { model })).corpus));
  const learn = malletTopics(mallet, model.corpus, others, model.fit.model.vocabulary, seed);
  return { Espalier: ours, MALLET: ours.map(({ words }) => learn(words.length)) };
}

/**
 * Topics and themes against people's categories, beside MALLET with the same words and as many topics.
 * @param {string} data
 */
export async function meaning(data) {
  const mallet = findMallet();
  const rows = [];
  for (const name of CORPORA) {
    const corpus = labelled(data, name);
    const [whole, sample, thinned] = writeVersions(corpus.texts);
    const first = await answers(mallet, whole, 1, [whole, thinned]);
    const second = await answers(mallet, sample, 2, [whole]);
    for (const method of Object.keys(first)) {
      for (const [i, level] of Object.keys(LEVELS).entries()) {
        const [one, two] = [first[method][i], second[method][i]];
        const figures = scores(corpus, {
          first: { ...one, shares: one.shares[0] },
          second: { ...two, shares: two.shares[0] },
          thinned: one.shares[1],
        });
        rows.push({ title: `${level}: ${method}`, name, figures });
      }
    }
  }
  for (const [title, some] of group(rows, (row) => row.title)) {
    const means = Object.keys(some[0].figures).map((key) => [
      key,
      mean(some, ({ figures }) => figures[key]),
    ]);
    table(title, [
      ...some.map(({ name, figures }) => ({ Corpus: name, ...figures })),
      { Corpus: "Mean", ...Object.fromEntries(means) },
    ]);
  }
}
