import { closeSync, openSync, writeFileSync, writeSync } from "node:fs";
import { bisectRight, cumsum, randomLcg, randomLogNormal, range, shuffler } from "d3";

/** Draws positions in proportion to their weights. */
function sampler(weights, random) {
  const cumulative = cumsum(weights);
  return () => bisectRight(cumulative, random() * cumulative.at(-1));
}

/**
 * Writes a corpus in LDA-C form, with its vocabulary, and gives each planted topic's words, commonest first.
 *
 * Word frequencies follow Zipf's law, and every word belongs to one topic. Topics come in themes of
 * about ten. A document has three topics, mostly of one theme, and takes 60% of its tokens from them
 * and the rest from the whole vocabulary. Lengths are log-normal, with a mean of about 200.
 *
 * @param {{ documents: number, words: number, topics: number, counts: string, vocab: string }} plan
 * @returns {string[][]}
 */
export function plantCorpus({ documents, words, topics, counts, vocab }) {
  const random = randomLcg(0.326);
  const zipf = range(words).map((rank) => 1 / (rank + 20));
  // Each round of ranks is dealt out afresh, so that every topic has common and rare words.
  const owners = range(Math.ceil(words / topics)).flatMap(() => shuffler(random)(range(topics)));
  const members = range(topics).map((topic) =>
    range(words).filter((word) => owners[word] === topic),
  );
  const fromTopic = members.map((own) =>
    sampler(
      own.map((word) => zipf[word]),
      random,
    ),
  );
  const anyWord = sampler(zipf, random);
  const length = randomLogNormal.source(random)(Math.log(185), 0.4);
  const below = (bound) => Math.floor(random() * bound);

  const file = openSync(counts, "w");
  for (let d = 0; d < documents; d++) {
    const first = below(topics);
    const related = () =>
      random() < 0.6 ? Math.min(topics - 1, first - (first % 10) + below(10)) : below(topics);
    const chosen = [first, related(), related()];
    const tally = new Map();
    for (let left = Math.ceil(length()); left > 0; left--) {
      const topic = chosen[below(3)];
      const word = random() < 0.6 ? members[topic][fromTopic[topic]()] : anyWord();
      tally.set(word, (tally.get(word) ?? 0) + 1);
    }
    writeSync(
      file,
      `${tally.size} ${[...tally]
        .sort(([a], [b]) => a - b)
        .map((pair) => pair.join(":"))
        .join(" ")}\n`,
    );
  }
  closeSync(file);
  const name = (word) => `word${word}`;
  writeFileSync(vocab, range(words).map(name).join("\n"));
  return members.map((own) => own.map(name));
}
