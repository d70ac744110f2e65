import { formatCount, plural } from "../base/wording.ts";
import { type PartWordings, some, someQuoted } from "./notice.ts";

type Few = { words: string[]; documents: number };

export const fewWords = ({ words, documents }: Few): string =>
  `Only ${plural(words.length, "distinct word")} (${some(words)}) in ${plural(documents, "document")}.`;

/** What is noticed in files, tables and matrices. */
export const TABLE_NOTICES = {
  encoding: ({ file, encoding }: { file: string; encoding: string }) =>
    `${file} is not UTF-8, and was read as ${encoding.replace(/^w/, "W")}.`,
  "no-effect": ({ flag, label }: { flag: string; label: string }) =>
    `The setting “${label}” (--${flag}) has no effect on these files.`,
  "empty-documents": ({ count, ids, texts }: { count: number; ids: string[]; texts: boolean }) =>
    `${plural(count, "empty document")}${texts ? " (blank, or only stop words)" : ""}, kept in place but not learned from: ${some(ids)}.`,
  "unused-words": ({ words }: { words: string[] }) =>
    `${plural(words.length, "word")} in no document, set aside: ${some(words)}.`,
  "shared-ids": () => "Some documents share an id. They are kept as separate rows.",
  "metadata-by-id": (found: { file: string; column: string; count: number; of: number }) =>
    `${found.file} describes ${formatCount(found.count)} of ${plural(found.of, "document")}, matched by its column "${found.column}".`,
  "metadata-by-order": ({ file }: { file: string }) =>
    `${file} was matched to the documents by the order of its rows.`,
  "r-metadata": ({ name }: { name: string }) =>
    `The object "${name}" has a row for each document, and was taken to describe them.`,
  "repeated-words": ({ count }: { count: number }) =>
    `${plural(count, "word")} came twice in the vocabulary; the later one has its position added.`,
  "ids-from-one": () =>
    "Id 0 never occurs, so ids are taken to count from 1, as gensim's do. If they count from 0, set the first word id to 0.",
  "no-vocabulary": () =>
    "There is no vocabulary, so the words are numbered. Add the file that names them.",
  "long-vocabulary": ({ words, width }: { words: number; width: number }) =>
    `The vocabulary has ${plural(words, "word")} and the matrix only ${formatCount(width)}, so the last ones are taken as unused.`,
  "metadata-columns": ({ names }: { names: string[] }) =>
    `Kept as metadata, since they do not hold counts: ${some(names, 8)}.`,
  "words-chosen": (chosen: { count: number; of: number; rank: string | null; whole: boolean }) =>
    `Modelling ${formatCount(chosen.count)} of ${plural(chosen.of, "word")}${
      chosen.rank
        ? `, chosen by ${chosen.rank === "tfidf" ? "mean TF-IDF" : "frequency"}`
        : chosen.whole
          ? ": all but stop words and any that you left out"
          : ": all that pass the filters"
    }.`,
  "few-counted": (few: Few) => `${fewWords(few)} Check that this table holds counts of words.`,
  "few-words": (few: Few & { table: boolean }) =>
    `${fewWords(few)} Check that the right ${few.table ? "column" : "format"} was read.`,
  "single-words": () => "Most texts are a single word. Check that the right column was read.",
  "mostly-empty": ({ filled }: { filled: number }) =>
    `Only ${formatCount(filled)} of the rows have any words. Check that the right column was read.`,
  "not-pixels": ({ names }: { names: string[] }) => `Not taken for pixels: ${some(names)}.`,
  scaled: ({ low, high }: { low: number; high: number }) =>
    `Values from ${low} to ${high} were scaled from black to white.`,
};

/** The files, and the parts of tables, that a reader may leave out. */
export const TABLE_PARTS = {
  // Here the names are the refusals.
  unreadable: ({ count, names }) =>
    count === 1
      ? names[0]
      : `${plural(count, "file")} that could not be read. ${names.slice(0, 5).join(" ")}`,
  "unused-files": ({ count, files }) =>
    `${plural(count, "file")} with no part to play: ${some(files)}.`,
  "text-columns": ({ count, names }) =>
    `${plural(count, "more column")} of text, kept as metadata and not counted: ${someQuoted(names)}.`,
  objects: ({ count, names, files }) =>
    `${plural(count, "other object")} in ${some(files)}: ${someQuoted(names)}.`,
  "nested-fields": ({ names }) =>
    `${plural(names.length, "nested field")} with no single value for a document: ${someQuoted(names)}.`,
  "word-columns": ({ count, names }) =>
    `${plural(count, "column")} about the words, and not the documents: ${someQuoted(names)}.`,
  sheets: ({ count, names, files }) =>
    `${plural(count, "other sheet")} of ${some(files)}: ${someQuoted(names)}.`,
  "hidden-sheets": ({ count, names, files }) =>
    `${plural(count, "hidden sheet")} of ${some(files)}: ${someQuoted(names)}.`,
  "hidden-columns": ({ count, names, files }) =>
    `${plural(count, "hidden column")} of ${some(files)}: ${someQuoted(names)}.`,
  "hidden-rows": ({ count, files }) =>
    `${plural(count, "row")} hidden or filtered out in ${some(files)}.`,
  "error-cells": ({ count, names }) =>
    `${plural(count, "cell")} with a spreadsheet's error in place of a value: ${some(names)}.`,
  "blank-answers": ({ count }) => `${plural(count, "blank answer")}.`,
  "header-rows": ({ count, files }) =>
    `${plural(count, "row")} under the header of ${some(files)}, taken to describe the columns.`,
  totals: ({ count, names }) =>
    `${plural(count, "total")} of the other rows or columns: ${someQuoted(names)}.`,
  unassigned: ({ count, names }) =>
    `${plural(count, "row")} of reads that belong to no gene: ${someQuoted(names)}.`,
  returns: ({ count, files }) =>
    `${plural(count, "row")} with a negative quantity in ${some(files)}.`,
  "title-rows": ({ count, names, files }) =>
    `${plural(count, "row")} above the table in ${some(files)}: ${someQuoted(names, 2)}.`,
  "closing-notes": ({ count, files }) =>
    `${plural(count, "line")} without counts at the end of ${some(files)}.`,
  "wordless-rows": ({ count, files }) => `${plural(count, "row")} with no word in ${some(files)}.`,
  uncalculated: ({ count, names, files }) =>
    `${plural(count, "formula")} with no result in ${some(files)}, the first in ${names[0]}. Open the workbook in a spreadsheet program and save it, so that they are calculated.`,
} satisfies PartWordings;
