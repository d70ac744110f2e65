import { readdirSync, readFileSync } from "node:fs";
import { resolveOptions } from "../../shared/option.ts";
import { READ_OPTIONS } from "../../shared/read-options.ts";
import { datesOf, isoDays } from "../../web/base/dates.ts";
import { tallyWords } from "../../web/corpus/match.ts";
import { readCorpus } from "../../web/corpus/read.ts";
import { allNotices } from "../../web/notices/read.ts";

export const sourcesOf = (files) =>
  Object.entries(files).map(([name, content]) => ({ name, blob: new Blob([content]) }));

export const read = (files, options = {}) =>
  readCorpus({ sources: sourcesOf(files), options: resolveOptions(READ_OPTIONS, options) });

export function dense({ counts: { documents, words, offsets, ids, values } }) {
  return Array.from({ length: documents }, (_, d) => {
    const row = Array(words).fill(0);
    for (let at = offsets[d]; at < offsets[d + 1]; at++) row[ids[at]] = values[at];
    return row;
  });
}

export const mtx = (rows, columns, ...entries) =>
  `%%MatrixMarket matrix coordinate integer general\n${rows} ${columns} ${entries.length}\n${entries.join("\n")}\n`;

export const INPUTS = "tests/fixtures/inputs";

export const inputFiles = (name, root = INPUTS) =>
  Object.fromEntries(
    readdirSync(`${root}/${name}`)
      .filter((file) => file !== "expected.json")
      .map((file) => [file, readFileSync(`${root}/${name}/${file}`)]),
  );

/** A reading in the terms that its user would check. */
export function summary(reading) {
  const { corpus, format, emptyDocuments } = reading;
  const { totals } = tallyWords(corpus.counts);
  const time = corpus.metadata.find((column) => column.dateOrder);
  return {
    format,
    notices: allNotices(reading),
    ids: corpus.documentIds,
    titles: corpus.titles,
    texts: corpus.texts,
    empty: emptyDocuments.length,
    words: corpus.vocabulary,
    totals: Object.fromEntries(corpus.vocabulary.map((word, at) => [word, totals[at]])),
    metadata: Object.fromEntries(corpus.metadata.map(({ name, values }) => [name, values])),
    dates: time ? isoDays(datesOf(time)) : null,
  };
}

export const summarise = async (files, options = {}) => summary(await read(files, options));

/** The crashes that come of changing a file's bytes in some ways. */
export async function mutations(file, original) {
  let state = 1;
  const below = (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  const outcomes = new Set();
  for (let round = 0; round < Number(process.env.ESPALIER_MUTATIONS ?? 30); round++) {
    const [from, to] = [below(original.length), below(original.length)];
    const bytes = [
      () =>
        Buffer.from(original).fill(
          below(256),
          from,
          Math.min(original.length, from + 1 + below(3)),
        ),
      () => original.subarray(0, from),
      () => Buffer.concat([original.subarray(0, from), original.subarray(to)]),
    ][round % 3]();
    outcomes.add(
      await read({ [file]: bytes }).then(
        () => "read",
        (error) => (error.name === "InputError" ? "refused" : `${round}: ${error.stack}`),
      ),
    );
  }
  return [...outcomes].filter((outcome) => !["read", "refused"].includes(outcome));
}
