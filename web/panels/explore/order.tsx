import type { JSX } from "preact";
import { order } from "../../state/address/selection.ts";
import type { Topics } from "../../topics/topics.ts";
import { Hint } from "../../ui/popover.tsx";

export function describeOrder({ lexicon }: Topics): string {
  return lexicon.whole
    ? `Words are in order of relevance, at ${order.value.toFixed(2)} from distinctive (0) to frequent (1).`
    : "";
}

/** A link's words have one order only. */
export function WordOrder({ topics }: { topics: Topics }): JSX.Element | null {
  if (!topics.lexicon.whole) return null;
  return (
    <div class="order">
      <small>Distinctive</small>
      <input
        type="range"
        aria-label="From distinctive to frequent words"
        min={0}
        max={1}
        step={0.05}
        value={order.value}
        onInput={(event) => (order.value = event.currentTarget.valueAsNumber)}
      />
      <small>Frequent</small>
      <Hint about="the order of words">
        Frequent puts first the words that it uses most; Distinctive favours those that are most its
        own. A bar shows how a word scores beside the first.
      </Hint>
    </div>
  );
}
