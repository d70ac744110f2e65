import type { ComponentChild, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Project } from "../../../shared/project.ts";
import { NONE } from "../../../shared/read-options.ts";
import { termReader } from "../../corpus/tokenize.ts";
import { rankWords, wordAt } from "../../topics/words.ts";
import type { Open } from "./rows.tsx";

const FIRST_SHOWN = 20_000;

/** The words that a topic clearly raises, each with its weight as a share of the largest. */
export function raisedWords({ fit }: Project, topic: number | undefined): Map<string, number> {
  const top = topic === undefined ? [] : rankWords(fit, topic, 0, 60);
  const shares = top.map(
    (at) => [wordAt(fit.model, at), fit.model.weights[at] / fit.model.weights[top[0]]] as const,
  );
  return new Map(shares.filter(([, share]) => share > 0.15));
}

/** A text with a topic's words highlighted. */
export function MarkedText({
  project,
  text,
  topic,
}: Open & { text: string; topic: number | undefined }): JSX.Element {
  const [whole, setWhole] = useState(false);
  const shown = whole ? text : text.slice(0, FIRST_SHOWN);
  const raised = raisedWords(project, topic);
  const parts: ComponentChild[] = [];
  let done = 0;
  termReader(project.tokenizing ?? { language: NONE, stopWords: [], phrases: [] })(
    shown,
    (term, start, end) => {
      const share = raised.get(term);
      if (share === undefined) return;
      parts.push(
        shown.slice(done, start),
        <mark class={share > 0.5 ? "" : "faint"}>{shown.slice(start, end)}</mark>,
      );
      done = end;
    },
  );
  return (
    <>
      <p class="prose" dir="auto">
        {parts}
        {shown.slice(done)}
      </p>
      {shown.length < text.length && (
        <button type="button" class="button small" onClick={() => setWhole(true)}>
          Show the rest
        </button>
      )}
    </>
  );
}
