import type { Column, Corpus, Counts, Tokenizing } from "../../shared/corpus.ts";
import { termReader } from "../corpus/tokenize.ts";

// Takes each document's title out of wherever else it stands: its text, its counts, its metadata.

/** Marks a character that is to go. It is no character of any text. */
const GONE = "\ufffe";
const WORDY = /[\p{L}\p{N}]/u;
/** In these scripts a title may touch the next word. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;

/** Without case and with plain spaces, and as long as before. */
const folded = (text: string): string =>
  text.replaceAll("İ", "i").toLowerCase().replace(/\s/g, " ");

function marked(text: string, title: string): string {
  const wanted = folded(title).replace(/[ .]+$/, "");
  if (!WORDY.test(wanted)) return text;
  const plain = folded(text);
  const joined = (at: number): boolean => {
    const pair = [plain[at - 1] ?? "", plain[at] ?? ""];
    return pair.every((char) => WORDY.test(char) && !UNSPACED.test(char));
  };
  let [result, done] = ["", 0];
  for (
    let at = plain.indexOf(wanted);
    at >= 0;
    at = plain.indexOf(wanted, Math.max(done, at + 1))
  ) {
    if (joined(at) || joined(at + wanted.length)) continue;
    result += text.slice(done, at) + GONE.repeat(wanted.length);
    done = at + wanted.length;
  }
  return result + text.slice(done);
}

function tidied(text: string): string {
  if (!text.includes(GONE)) return text;
  return text
    .replace(/\ufffe+/g, GONE)
    .replace(/^(\ufffe[\s.:|–—-]*)+|\ufffe[\s.]*$/g, "")
    .replaceAll(GONE, "…")
    .trim();
}

/** Rows that follow one another with one title may be passages, with the title cut between two. */
function erased(texts: string[], titles: string[]): string[] {
  const result: string[] = [];
  for (let first = 0, last = 1; first < texts.length; first = last++) {
    const title = titles[first];
    let run = marked(texts[first], title);
    for (; titles[last] === title; last++) {
      const pair = marked(`${run} ${texts[last]}`, title);
      result.push(tidied(pair.slice(0, run.length)));
      run = pair.slice(run.length + 1);
    }
    result.push(tidied(run));
  }
  return result;
}

/** No word of a changed text counts more often than it still stands there. */
function recounted(corpus: Corpus, texts: string[], tokenizing: Tokenizing): Counts {
  const { counts, vocabulary } = corpus;
  const read = termReader(tokenizing);
  const [offsets, ids, values] = [
    counts.offsets.slice(),
    counts.ids.slice(),
    counts.values.slice(),
  ];
  let to = 0;
  for (const [d, text] of texts.entries()) {
    const left = text === corpus.texts?.[d] ? null : new Map<string, number>();
    if (left) read(text, (term) => left.set(term, (left.get(term) ?? 0) + 1));
    for (let at = counts.offsets[d]; at < counts.offsets[d + 1]; at++) {
      const most = left ? (left.get(vocabulary[counts.ids[at]]) ?? 0) : counts.values[at];
      if (most === 0) continue;
      ids[to] = counts.ids[at];
      values[to++] = Math.min(most, counts.values[at]);
    }
    offsets[d + 1] = to;
  }
  return { ...counts, offsets, ids: ids.slice(0, to), values: values.slice(0, to) };
}

/** A column that mostly repeats the titles goes. In another, "Good" beside the title "Good" is chance. */
function columnsWithout(metadata: Column[], titles: string[]): Column[] {
  const titled = titles.filter(Boolean).length;
  return metadata.flatMap((column) => {
    const cells = column.values.map((cell, d) =>
      cell.length + 1 < titles[d].length ? cell : marked(cell, titles[d]),
    );
    const repeats = cells.filter((cell) => cell.includes(GONE)).length;
    if (repeats === 0) return [column];
    if (repeats > titled / 2) return [];
    const values = cells.map((cell, d) =>
      titles[d].split(" ").length > 2 ? tidied(cell) : column.values[d],
    );
    return [{ ...column, values }];
  });
}

export function withoutTitles(corpus: Corpus, tokenizing: Tokenizing | null): Corpus {
  const { titles } = corpus;
  if (!titles) return corpus;
  const texts = corpus.texts && erased(corpus.texts, titles);
  const changed = texts?.some((text, d) => text !== corpus.texts?.[d]);
  return {
    ...corpus,
    titles: null,
    texts,
    counts: texts && changed && tokenizing ? recounted(corpus, texts, tokenizing) : corpus.counts,
    metadata: columnsWithout(corpus.metadata, titles),
  };
}
