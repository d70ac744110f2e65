import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { open } from "../../build/node/api.js";
import { espalier, SCRATCH, shown, splits, table } from "./common.mjs";

const vectorsIn = (data) => ["--vectors", join(data, "vectors/english.vec.gz")];
const modelPath = (name) => join(SCRATCH, `${name}.espalier`);

/** @type {(split: import("./common.mjs").Split, name: string, ...flags: string[]) => any} */
const fitSplit = ({ train, vocab, valid }, name, ...flags) =>
  espalier("fit", train, vocab, "--validation", valid, "--out", modelPath(name), ...flags);

/** @param {string} data */
export function presets(data) {
  const rows = splits(data).flatMap((split) =>
    ["paper", "fast", "best"].map((preset) => {
      const fitted = fitSplit(split, "preset", "--preset", preset);
      const test = espalier("evaluate", modelPath("preset"), split.test, ...vectorsIn(data));
      const { units, connections, seconds } = fitted;
      return {
        Corpus: split.name,
        Preset: preset,
        Topics: units,
        Connections: connections,
        Validation: shown(fitted.validation),
        Test: shown(test),
        Interval: `${test.low.toFixed(0)}–${test.high.toFixed(0)}`,
        Unigram: Math.round(test.unigramPerplexity),
        NPMI: test.npmi,
        Diversity: test.diversity,
        Interpretability: test.interpretability,
        Seconds: seconds.total,
      };
    }),
  );
  table("Presets", rows);
}

/**
 * Both of the paper's tables, and its curve against the number of units.
 * @param {string} data
 */
export function paper(data) {
  for (const { name, train, vocab, valid, test } of splits(data)) {
    const { models, sweep } = espalier(
      "compare",
      train,
      vocab,
      "--validation",
      valid,
      "--test",
      test,
      ...vectorsIn(data),
    );
    table(
      `The paper's comparison on ${name}`,
      models.map((row) => ({
        Model: row.name,
        Units: row.units,
        Connections: row.connections,
        Validation: shown(row.validation),
        Test: shown(row.test),
        Interpretability: row.interpretability,
        NPMI: row.coherence,
        Diversity: row.diversity,
        Seconds: row.seconds,
      })),
    );
    table(
      `Dense RS by its units on ${name}`,
      sweep.map((row) => ({
        Units: row.units,
        Validation: shown(row.validation),
        Test: shown(row.test),
      })),
    );
  }
}

/** Pairs of words that share a group, as a set. */
function pairsOf(groups) {
  return new Set(
    groups.flatMap((group) =>
      group.toSorted().flatMap((a, i, all) => all.slice(i + 1).map((b) => `${a} ${b}`)),
    ),
  );
}

/**
 * Agreement with the groups that the HLTA authors' program finds on NIPS.
 * @param {string} data
 */
export async function structure(data) {
  fitSplit(splits(data)[0], "structure", "--levels", "2", "--epochs", "1");
  const { model, hierarchy } = (await open(modelPath("structure"))).fit;
  const reference = JSON.parse(readFileSync(join(data, "nips/hlta-reference.json"), "utf8"));
  let latents = model.vocabulary.map((_, word) => word);
  const rows = [reference.level1, reference.level2].map((theirs, level) => {
    latents = latents.map((latent) => hierarchy.levels[level][latent]);
    const ours = Array.from(new Set(latents.filter((latent) => latent >= 0)), (latent) =>
      model.vocabulary.filter((_, word) => latents[word] === latent),
    );
    const [mine, other] = [pairsOf(ours), pairsOf(theirs)];
    const shared = [...mine].filter((pair) => other.has(pair)).length;
    const names = new Set(theirs.map((group) => group.toSorted().join()));
    return {
      Level: level + 1,
      Groups: ours.length,
      "Reference groups": theirs.length,
      Identical: ours.filter((group) => names.has(group.toSorted().join())).length,
      "Our pairs in theirs": shared / mine.size,
      "Their pairs in ours": shared / other.size,
    };
  });
  table(
    `Structure on nips; the latent tree's log-likelihood is ${hierarchy.logLikelihood.toFixed(1)}`,
    rows,
  );
}

/**
 * The two estimators on small and large models. The paper's cost is linear in its runs, so 8 are timed.
 * @param {string} data
 */
export function estimators(data) {
  const [nips] = splits(data);
  const models = {
    "SBM, 4 levels": ["--levels", "4"],
    SBM: ["--levels", "2"],
    "SBM, 1 level": ["--levels", "1"],
  };
  const rows = Object.entries(models).map(([name, flags]) => {
    const { units } = fitSplit(nips, "estimated", ...flags);
    const score = (...how) => espalier("evaluate", modelPath("estimated"), nips.test, ...how);
    const [usual, ours, theirs] = [
      score(),
      score("--estimator", "length"),
      score("--estimator", "paper", "--runs", "8"),
    ];
    const full = (theirs.seconds * 104) / 8;
    return {
      Model: name,
      Units: units,
      Exact: usual.estimator === "exact" ? usual.perplexity.toFixed(1) : "",
      Length: ours.perplexity.toFixed(1),
      "Paper's": theirs.annealed.toFixed(1),
      "Length, s": ours.seconds,
      "Paper's at 100 runs, s": Math.round(full),
      Ratio: Math.round(full / ours.seconds),
    };
  });
  table("Estimators on the nips test set", rows);
}

/**
 * The defaults on corpora that they were not tuned on.
 * @param {string} data
 */
export function others(data) {
  const folder = (name) => readdirSync(join(data, name)).map((file) => join(data, name, file));
  const made = (name, texts) => {
    writeFileSync(join(SCRATCH, name), texts.join("\n"));
    return [join(SCRATCH, name), "--format", "lines"];
  };
  const rowsOf = (file) =>
    readFileSync(join(data, file), "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split("\t"));
  const articles = rowsOf("bbc/corpus.tsv").map(([text]) => text);
  const paragraphs = rowsOf("sotu/documents.txt");
  const opening = (text, words) => text.split(/\s+/).slice(0, words).join(" ");
  const years = Array.from(new Set(paragraphs.map(([, year]) => year)), (year) =>
    paragraphs.filter((row) => row[1] === year).map(([, , text = ""]) => text),
  );
  const corpora = {
    ...Object.fromEntries(["ap", "nips-full", "bbc", "sotu"].map((name) => [name, folder(name)])),
    "300 bbc articles": made("few.txt", articles.filter((_, i) => i % 7 === 0).slice(0, 300)),
    "Five-word bbc titles": made(
      "titles.txt",
      articles.map((text) => opening(text, 5)),
    ),
    "Whole addresses among 14-word openings": made(
      "mixed.txt",
      years.flatMap((texts, i) =>
        i % 2 ? [texts.join(" ")] : texts.slice(0, 30).map((text) => opening(text, 14)),
      ),
    ),
  };
  table(
    "Other corpora, on held-out documents",
    Object.entries(corpora).map(([name, files]) => {
      const { units, words, validation, npmi, seconds } = espalier(
        "fit",
        ...files,
        "--out",
        modelPath("other"),
      );
      return {
        Corpus: name,
        Words: words,
        Topics: units,
        Perplexity: shown(validation),
        Unigram: Math.round(validation.unigramPerplexity),
        NPMI: npmi,
        Seconds: seconds.total,
      };
    }),
  );
}
