import { join } from "node:path";
import { median } from "d3";
import { topWords } from "../../build/node/internals.js";
import { browserJob } from "./browser.mjs";
import { inTurn, nodeJob, SCRATCH, shown, table } from "./common.mjs";
import { plantCorpus } from "./planted.mjs";

const [train, vocab] = ["planted.ldac", "planted.vocab"].map((file) => join(SCRATCH, file));
const plant = (documents) =>
  plantCorpus({ documents, words: 10_000, topics: 326, counts: train, vocab });
const inTab = (threads) => browserJob({ train, vocab, threads, words: 10_000 });

/** The second thread's gain on a fit that is long enough for the page's own work not to count. */
async function longFit() {
  plant(30_000);
  const runs = await inTurn(3, { one: () => inTab(1), two: () => inTab(2) });
  const [one, two] = Object.values(runs).map((all) =>
    median(all, ({ structure, train, evaluate }) => structure + train + evaluate),
  );
  table("Median seconds of learning from 30,000 planted documents in Chromium", [
    { "One thread": one, "Two threads": two, "Speed-up": one / two },
  ]);
}

/**
 * The size of the paper's largest corpus in one tab, a tenth of it, and growth with the vocabulary.
 * @param {string} data
 */
export async function scale(data) {
  const rows = [];
  for (const documents of [30_000, 300_000]) {
    const planted = plant(documents);
    const { project, ...run } = await inTab(2);
    const owner = new Map(planted.flatMap((words, topic) => words.map((word) => [word, topic])));
    // A planted topic is recovered if it gives eight of some learned topic's ten strongest words.
    const recovered = new Set(
      topWords(project.fit.model).flatMap((words) =>
        words
          .map((word) => owner.get(word))
          .filter((topic, _, all) => all.filter((other) => other === topic).length >= 8),
      ),
    );
    const { validation } = project.fit;
    rows.push({
      Documents: documents,
      Topics: project.fit.model.ids.length,
      "Recovered of 326": recovered.size,
      Read: run.read,
      Structure: run.structure,
      Train: run.train,
      Evaluate: run.evaluate,
      Total: run.total,
      "Peak MB": run.megabytes,
      Perplexity: shown(validation),
      Unigram: Math.round(validation.unigramPerplexity),
      "Selection, ms": Math.round(run.selection),
      Estimate: run.estimate,
    });
  }
  table("A planted corpus of 10,000 words in Chromium, two threads", rows);
  await longFit();

  const files = {
    train: join(data, "nips-full/docword.nips.txt.gz"),
    vocab: join(data, "nips-full/vocab.nips.txt"),
  };
  table(
    "Growth with the vocabulary of nips-full under Node, two threads",
    [1000, 2000, 4000, 8000].map((words) => {
      const run = nodeJob({ ...files, threads: 2, options: { words } });
      return {
        Words: words,
        Topics: run.units,
        Structure: run.structure,
        Train: run.train,
        Evaluate: run.evaluate,
        Total: run.total,
        "Peak MB": run.megabytes,
        Perplexity: shown(run),
      };
    }),
  );
}
