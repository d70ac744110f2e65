import { sum } from "d3";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Corpus } from "../../../shared/corpus.ts";
import { probabilitiesOf } from "../../../shared/posteriors.ts";
import type { Project } from "../../../shared/project.ts";
import { percent } from "../../base/wording.ts";
import { type Explanation, explain } from "../../jobs/explain.ts";
import { report } from "../../state/messages.ts";
import { measurer } from "../../state/workers.ts";
import type { Mixture } from "../../topics/document-shares.ts";
import type { Node, Topics } from "../../topics/topics.ts";
import { NodeRow, Unexplained } from "./rows.tsx";

// One document's topics, whether it is of the corpus or new.

const LISTED = 12;

/** Null until the engine has answered. A copy without word counts has only its probabilities. */
export function useExplanation(
  { fit: { model }, posteriors }: Project,
  corpus: Corpus,
  d: number,
): Explanation | null {
  const [found, setFound] = useState<{ corpus: Corpus; d: number; explanation: Explanation }>();
  const counted = corpus.counts.words > 0;
  useEffect(() => {
    let wanted = counted;
    if (wanted)
      explain(measurer(), model, corpus, d).then(
        (explanation) => wanted && setFound({ corpus, d, explanation }),
        report,
      );
    return () => {
      wanted = false;
    };
  }, [model, corpus, d, counted]);
  if (!counted)
    return posteriors && { probabilities: probabilitiesOf(posteriors, d), parts: new Map() };
  return found?.corpus === corpus && found.d === d ? found.explanation : null;
}

/** Gives the part of each of the document's words that went to a topic or theme. */
export function partsIn(
  explanation: Explanation | null,
  node: Node | undefined,
): (word: string) => number {
  const units = new Set(node?.units);
  return (word) =>
    sum(explanation?.parts.get(word) ?? [], ({ unit, part }) => (units.has(unit) ? part : 0));
}

interface Choosing {
  marked: Node | undefined;
  onChoose(node: Node): void;
}

export function MixtureRows({
  mixture,
  marked,
  onChoose,
}: Choosing & { mixture: Mixture<Node> }): JSX.Element {
  const { parts, unexplained } = mixture;
  const rest = parts.slice(LISTED);
  return (
    <>
      {parts.length === 0 && <p class="muted">There is too little to go on.</p>}
      {parts.slice(0, LISTED).map(({ node, share }) => (
        <NodeRow key={node.id} node={node} pressed={node === marked} onClick={() => onChoose(node)}>
          {percent(share)}
        </NodeRow>
      ))}
      {rest.length > 0 && (
        <small>
          and {rest.length} more, with {percent(sum(rest, ({ share }) => share))} in all
        </small>
      )}
      <Unexplained>{percent(unexplained)}</Unexplained>
    </>
  );
}

/** The model's own posterior, folded away unless it is all that there is. */
export function Probabilities({
  topics,
  explanation,
  open,
  marked,
  onChoose,
}: Choosing & {
  topics: Topics;
  explanation: Explanation | null;
  open?: boolean;
}): JSX.Element | null {
  const chances = explanation?.probabilities;
  if (!chances) return null;
  const likeliest = topics.all.toSorted((a, b) => chances[b.units[0]] - chances[a.units[0]]);
  return (
    <details class="chances" open={open}>
      <summary>Probabilities</summary>
      <p class="muted">
        How sure the model is that each topic is present at all. With few words to go on, all are
        near one half.
      </p>
      {likeliest.slice(0, LISTED).map((node) => (
        <NodeRow key={node.id} node={node} pressed={node === marked} onClick={() => onChoose(node)}>
          {percent(chances[node.units[0]])}
        </NodeRow>
      ))}
    </details>
  );
}
