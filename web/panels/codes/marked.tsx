import type { ComponentChild, JSX } from "preact";
import type { Corpus } from "../../../shared/corpus.ts";
import { readable } from "../../base/readable.ts";
import type { Reason } from "../../codes/reasons.ts";
import type { Span } from "../../codes/terms.ts";
import { commonestWords } from "../../documents/documents.ts";

export interface Highlight {
  find(text: string): Span[];
  /** It is not one of a code's own words. */
  faint?: boolean;
  /** The key of its code. */
  tag?: string;
}

/** A document as it is read. That of a matrix is its words, the commonest first. */
export const bodyOf = (corpus: Corpus, d: number): string =>
  corpus.texts
    ? readable(corpus.texts[d])
    : commonestWords(corpus, d, 400)
        .map(({ word }) => word.replaceAll("_", " "))
        .join(", ");

export function Highlighted({ text, by }: { text: string; by: Highlight[] }): JSX.Element {
  const marks = by
    .flatMap(({ find, ...look }) => find(text).map((span) => ({ span, ...look })))
    .sort((a, b) => a.span[0] - b.span[0]);
  const parts: ComponentChild[] = [];
  let done = 0;
  for (const { span, faint, tag } of marks) {
    if (span[0] < done) continue;
    parts.push(
      text.slice(done, span[0]),
      <mark class={faint ? "faint" : undefined} data-tag={tag}>
        {text.slice(...span)}
      </mark>,
    );
    done = span[1];
  }
  return (
    <>
      {parts}
      {text.slice(done)}
    </>
  );
}

export function Facts({ corpus, d }: { corpus: Corpus; d: number }): JSX.Element {
  const facts = corpus.metadata.filter(({ values }) => values[d] && values[d].length < 60);
  return (
    <p class="about">
      {facts.map(({ name, values }) => (
        <span key={name}>
          {name} <b>{values[d]}</b>
        </span>
      ))}
    </p>
  );
}

/** Why the machine gave a code, in a few words. */
export function describeReason({ by, words }: Reason): string {
  const some = words
    .slice(0, 3)
    .map((word) => `“${word}”`)
    .join(", ");
  if (by === "words") return `has ${some}`;
  return `is like others with this code${by === "cue" ? `, as in ${some}` : ""}`;
}
