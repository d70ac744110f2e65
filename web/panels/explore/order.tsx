import type { JSX } from "preact";
import { strongest } from "../../../shared/model.ts";
import { relevance } from "../../state/selection.ts";
import { DEFAULT_RELEVANCE, type Learned, rankWords } from "../../topics/words.ts";
import { Hint } from "../../ui/popover.tsx";

/** A topic's leading connections in the order that the user chose. */
export function orderedWords(learned: Learned, topic: number, count: number): number[] {
  return relevance.value === null
    ? strongest(learned.model, topic, count)
    : rankWords(learned, topic, relevance.value, count);
}

export function describeOrder(): string {
  return relevance.value === null
    ? "Words are in order of the size of their weight."
    : `Words are in order of weight × frequency^${(relevance.value / 2).toFixed(2)}.`;
}

export function WordOrder(): JSX.Element {
  const byWeight = relevance.value === null;
  return (
    <div class="order">
      <small>Distinctive</small>
      <input
        type="range"
        aria-label="From distinctive to frequent words"
        min={0}
        max={1}
        step={0.05}
        value={relevance.value ?? 0}
        onInput={(event) => (relevance.value = event.currentTarget.valueAsNumber)}
      />
      <small>Frequent</small>
      <button
        type="button"
        class="chip"
        aria-pressed={byWeight}
        title="The paper's order: by the size of the weight, whatever its sign"
        onClick={() => (relevance.value = byWeight ? DEFAULT_RELEVANCE : null)}
      >
        |W|
      </button>
      <Hint about="the order of words">
        A weight of 1 makes a word e ≈ 2.7 times likelier where the topic is present. Distinctive
        ranks by weight alone; Frequent favours words that are used more. |W| is the paper's order,
        by size whatever the sign. A dot marks the words that the topic was built from.
      </Hint>
    </div>
  );
}
