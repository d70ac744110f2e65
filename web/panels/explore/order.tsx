import type { JSX } from "preact";
import { DEFAULT_RELEVANCE } from "../../../shared/shares.ts";
import { order } from "../../state/address/selection.ts";
import type { Topics } from "../../topics/topics.ts";
import { Hint } from "../../ui/popover.tsx";

export function describeOrder({ lexicon }: Topics): string {
  if (!lexicon.whole) return "";
  return order.value === "weight"
    ? "Words are in order of the size of their weight."
    : `Words are in order of relevance, at ${order.value.toFixed(2)} from distinctive (0) to frequent (1).`;
}

/** A link's words have one order only. */
export function WordOrder({ topics }: { topics: Topics }): JSX.Element | null {
  if (!topics.lexicon.whole) return null;
  const byWeight = order.value === "weight";
  return (
    <div class="order">
      <small>Distinctive</small>
      <input
        type="range"
        aria-label="From distinctive to frequent words"
        min={0}
        max={1}
        step={0.05}
        value={byWeight ? 0 : order.value}
        onInput={(event) => (order.value = event.currentTarget.valueAsNumber)}
      />
      <small>Frequent</small>
      <button
        type="button"
        class="chip"
        aria-pressed={byWeight}
        title="The paper's order: by the size of the weight, whatever its sign"
        onClick={() => (order.value = byWeight ? DEFAULT_RELEVANCE : "weight")}
      >
        |W|
      </button>
      <Hint about="the order of words">
        Frequent puts first the words that it accounts for most of; Distinctive favours those that
        are most its own. |W| is the paper's order, by the size of the weight whatever its sign. A
        weight of 1 makes a word e ≈ 2.7 times likelier where the topic is present. A dot marks the
        words that a topic was built from.
      </Hint>
    </div>
  );
}
