import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Corpus } from "../../../../shared/corpus.ts";
import type { Project } from "../../../../shared/project.ts";
import { plural } from "../../../base/wording.ts";
import { documentName } from "../../../documents/documents.ts";
import {
  contextIn,
  documentsWith,
  patternOf,
  spread,
  termsOf,
  withForms,
} from "../../../documents/mentions.ts";
import { filter, passes } from "../../../state/address/filter.ts";
import { selected } from "../../../state/address/selection.ts";
import { navigate } from "../../../state/address/url.ts";
import { columnOf } from "../../../topics/document-shares.ts";
import { usePaced } from "../../../ui/paced.ts";
import type { Whole } from "../rows.tsx";

const STEP = 8;

/** The documents that pass the filter and have a word. Null while they are sought, or with no word. */
export function useMentions({ corpus, tokenizing }: Project, word: string | null): number[] | null {
  const kept = passes.value;
  return usePaced(
    async (signal) =>
      corpus && word !== null
        ? documentsWith(corpus, withForms(termsOf(word), tokenizing), kept, signal)
        : null,
    [corpus, word, kept],
  );
}

/** A word where it is used: across the documents, or in those with most of the selected topic. */
export function Contexts({
  topics: { documentShares },
  project,
  word,
}: Whole & { word: string }): JSX.Element {
  const corpus = project.corpus as Corpus;
  const [count, setCount] = useState(STEP);
  const found = useMentions(project, word);
  const node = selected.value;
  if (!found)
    return (
      <section aria-busy="true">
        <h2>In its contexts</h2>
      </section>
    );
  const column = node && documentShares && columnOf(documentShares, node);
  const shown = column
    ? found.toSorted((a, b) => column[b] - column[a]).slice(0, count)
    : spread(found, count);
  const pattern = patternOf(withForms(termsOf(word), project.tokenizing));
  const words = filter.value?.containing?.split(",").map((one) => one.trim()) ?? [];
  const order =
    found.length <= count
      ? ""
      : column
        ? `. First, those with most of ${node.title.toLowerCase()}`
        : ". Here are some, evenly spread";
  return (
    <section>
      <div class="heading">
        <h2>In its contexts</h2>
        <span class="grow" />
        {found.length > 0 && !words.includes(word) && !word.includes(",") && (
          <button
            type="button"
            class="button quiet small"
            onClick={() => navigate({ containing: [...words, word].join(", ") })}
          >
            Filter to these
          </button>
        )}
      </div>
      <p class="muted">
        It is in {found.length > 0 ? plural(found.length, "document") : "no document"}
        {filter.value && " within the filter"}
        {order}.
      </p>
      {shown.map((d) => {
        const context = contextIn(corpus, d, pattern);
        return (
          <button
            key={d}
            type="button"
            class="row context"
            onClick={() => navigate({ doc: d + 1 })}
          >
            {context && (
              <span dir="auto">
                {context.before}
                <mark>{context.match}</mark>
                {context.after}
              </span>
            )}
            <small>{documentName(corpus, d)}</small>
          </button>
        );
      })}
      {found.length > count && (
        <button type="button" class="button small" onClick={() => setCount(4 * count)}>
          Show more
        </button>
      )}
    </section>
  );
}
