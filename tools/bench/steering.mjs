import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { max, mean, min, range, sort, sum } from "d3";
import { table } from "./common.mjs";

/** Five obvious words for each label, written down before any run. */
const CODEBOOKS = {
  agnews: {
    World: "government war minister president iraq",
    Sports: "game team season coach win",
    Business: "company market stocks profit prices",
    "Sci/Tech": "software internet computer technology space",
  },
  bbc: {
    business: "company market economy profit bank",
    entertainment: "film music award star actor",
    politics: "government election party minister labour",
    sport: "match win team player coach",
    tech: "technology computer software internet mobile",
  },
};

const shared = (a, b) => a.words.filter((word) => b.words.includes(word)).length;

/** @template T @param {() => Promise<T>} work @returns {Promise<[T, number]>} */
async function timed(work) {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

async function seeds(api, data) {
  const rows = [];
  for (const [name, codebook] of Object.entries(CODEBOOKS)) {
    const file = name === "bbc" ? "bbc/corpus.tsv" : `labelled/${name}.tsv.gz`;
    const reading = await api.read([join(data, file)]);
    const labels = reading.corpus.metadata.find(({ values }) => values[0] in codebook).values;
    const categories = Object.entries(codebook).map(([label, words]) => ({
      name: label,
      seeds: words.split(" "),
    }));
    const right = async (model) => {
      const themes = await api.topics(model, { themes: "mine" });
      const { main } = await api.shares(model, reading, { themes: "mine" });
      return mean(main, (id, d) => Number(themes.find((one) => one.id === id)?.name === labels[d]));
    };
    const covering = { seeds: categories, cover: true };
    rows.push({
      corpus: name,
      seeded: await right(await api.fit(reading, { seeds: categories })),
      "covered from the start": await right(await api.fit(reading, covering)),
      "covered afterwards": await right((await api.edit(await api.fit(reading), covering)).model),
    });
  }
  table("Share of the documents whose main theme is their label", rows);
}

/** The megabytes in use after each fifth of a hundred edits, of which only the last model is kept. */
async function memoryOver(api, first) {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const used = {};
  let model = first;
  for (const i of range(1, 101)) {
    const ranked = sort(await api.topics(model), (topic) => -topic.share);
    const smallest = ranked.slice(-2).map(({ id }) => id);
    ({ model } = await api.edit(model, i % 2 ? { split: [ranked[0].id] } : { merge: [smallest] }));
    if (i % 20 > 0) continue;
    collect();
    await new Promise((resolve) => setTimeout(resolve, 100));
    const { heapUsed, external } = process.memoryUsage();
    used[`after ${i}`] = (heapUsed + external) / 1e6;
  }
  return used;
}

/** @param {string} data */
export async function steering(data, corpora = ["bills", "agnews", "stackoverflow"]) {
  const api = await import("../../build/node/api.js");
  const [edits, stability, memory] = [[], [], []];
  for (const corpus of corpora) {
    const reading = await api.read([join(data, `labelled/${corpus}.tsv.gz`)]);
    const model = await api.fit(reading, { reruns: 4 });
    const topics = await api.topics(model);

    // Neither its seed nor its sample is one of the reruns'.
    const [fresh, part] = await Promise.all(
      [reading, await api.read([everyOther(reading)])].map(async (documents) =>
        api.topics(await api.fit(documents, { seed: 101 })),
      ),
    );
    const ranked = sort(topics, (topic) => topic.stability);
    const third = Math.floor(ranked.length / 3);
    const kept = (some, run) => mean(some, (topic) => max(run, (other) => shared(topic, other)));
    stability.push({
      corpus,
      topics: topics.length,
      "most stable, another seed": kept(ranked.slice(-third), fresh),
      "least stable, another seed": kept(ranked.slice(0, third), fresh),
      "most stable, half the texts": kept(ranked.slice(-third), part),
      "least stable, half the texts": kept(ranked.slice(0, third), part),
    });

    const [a, b] = sort(topics, (topic) => -topic.share);
    const dropped = await api.topics(await api.fit(reading, { from: model, drop: [a.words[0]] }));
    const [merged, seconds] = await timed(() => api.edit(model, { merge: [[a.id, b.id]] }));
    const split = await api.edit(model, { split: [a.id] });
    const made = async ({ model: edited, ids }) =>
      (await api.topics(edited)).filter(({ id }) => ids.includes(id));
    const halves = await made(split);
    const removed = await api.edit(model, { remove: [a.id] });
    const left = await api.topics(removed.model);
    edits.push({
      corpus,
      "keep their id and 7 words after --from": mean(topics, (topic) =>
        Number(dropped.some((other) => other.id === topic.id && shared(topic, other) >= 7)),
      ),
      "merged share ÷ the sum": (await made(merged))[0].share / (a.share + b.share),
      "halves' shares ÷ the whole": sum(halves, (half) => half.share) / a.share,
      "words in both halves": shared(halves[0], halves[1]),
      "the smaller half ÷ the whole": min(halves, (half) => half.share) / a.share,
      "documents unexplained after a removal": removed.outcome.unexplained / a.documents,
      "fewest words that another topic kept": min(left, (topic) =>
        shared(
          topic,
          topics.find(({ id }) => id === topic.id),
        ),
      ),
      "seconds for a merge": seconds,
    });
    if (corpus === corpora.at(-1)) memory.push({ corpus, ...(await memoryOver(api, model)) });
  }
  table("Of ten leading words, those kept in a fresh run, by thirds of the topics", stability);
  table("Edits to the largest topics", edits);
  table("Megabytes in use, by the number of edits", memory);
  await seeds(api, data);
}

/** Half of a reading's texts, as a file. */
function everyOther({ corpus }) {
  const records = corpus.texts.flatMap((text, d) => (d % 2 === 0 ? [{ text }] : []));
  return { name: "half.json", blob: new Blob([JSON.stringify(records)]) };
}
