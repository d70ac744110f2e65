import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { csvFormat, csvParse, group, mean, randomLcg } from "d3";
import { open, read } from "../../build/node/api.js";
import { espalier, SCRATCH, table, tokensOf } from "./common.mjs";
import { findMallet, malletTopics } from "./mallet.mjs";
import { findPeer } from "./python.mjs";
import { scores } from "./scores.mjs";

export const CORPORA = {
  small: ["sentences", "banking", "agnews300", "bills200"],
  large: ["bills", "agnews", "stackoverflow", "bbc", "usenet"],
};
const LEVELS = { Topics: [], "Ten themes": ["--themes", "10"] };

/** @type {(data: string, name: string) => { texts: string[], labels: string[] }} */
export function labelled(data, name) {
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
async function answers({ mallet, nmf, bertopic }, file, seed, asked) {
  const path = join(SCRATCH, "meaning.espalier");
  espalier("fit", file, "--out", path, "--seed", String(seed));
  const ours = Object.values(LEVELS).map((cut) => ({
    words: espalier("topics", path, ...cut).topics.map(({ words }) => words.slice(0, 10)),
    shares: asked.map((other) => espalier("infer", path, other, ...cut).shares),
  }));
  const model = await open(path);
  const others = await Promise.all(asked.map(async (f) => (await read([f], { model })).corpus));
  const { vocabulary } = model.fit.model;
  const sample = mallet && malletTopics(mallet, model.corpus, others, vocabulary, seed);
  const factorise = (topics) => {
    const [documents, ...more] = [model.corpus, ...others].map((one) => tokensOf(one, vocabulary));
    const { words, shares } = nmf({ documents, asked: more, topics, seed });
    return { words: words.map((places) => places.map((place) => vocabulary[place])), shares };
  };
  const textsIn = (path) => csvParse(readFileSync(path, "utf8")).map(({ text }) => text);
  return {
    Espalier: ours,
    ...(mallet && { MALLET: ours.map(({ words }) => sample(words.length)) }),
    ...(nmf && { NMF: ours.map(({ words }) => factorise(words.length)) }),
    ...(bertopic && {
      BERTopic: [bertopic({ texts: textsIn(file), asked: asked.map(textsIn), seed })],
    }),
  };
}

/**
 * Topics and themes against people's categories, beside the peers that are installed. MALLET and NMF
 * get the same words and as many topics.
 * @param {string} data
 */
export async function meaning(data) {
  const peers = { mallet: findMallet(), nmf: findPeer("nmf"), bertopic: findPeer("bertopic") };
  const rows = [];
  for (const name of Object.values(CORPORA).flat()) {
    const size = CORPORA.small.includes(name) ? "small" : "large";
    const corpus = labelled(data, name);
    const [whole, sample, thinned] = writeVersions(corpus.texts);
    const first = await answers(peers, whole, 1, [whole, thinned]);
    const second = await answers(peers, sample, 2, [whole]);
    for (const method of Object.keys(first)) {
      for (const [i, level] of Object.keys(LEVELS).entries()) {
        const [one, two] = [first[method][i], second[method][i]];
        if (!one) continue;
        const figures = scores(corpus, {
          first: { ...one, shares: one.shares[0] },
          second: { ...two, shares: two.shares[0] },
          thinned: one.shares[1],
        });
        rows.push({ title: `${level} of ${size} corpora: ${method}`, name, figures });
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
