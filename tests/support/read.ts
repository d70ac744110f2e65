import { resolveOptions } from "../../shared/option.ts";
import { READ_OPTIONS } from "../../shared/read-options.ts";
import { readCorpus } from "../../web/corpus/read.ts";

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
