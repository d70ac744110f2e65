import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { percent, plural } from "../../base/wording.ts";
import type { Difference } from "../../editing/differences.ts";
import { undo, undoLabel } from "../../state/project/history.ts";
import { dismissOutcome, type Outcome, outcome } from "../../state/project/outcome.ts";
import { Icon } from "../../ui/icon.tsx";
import { NodeRow, type Open } from "../explore/rows.tsx";

/** More rows than this are folded away. */
const SHOWN = 4;

export function Folded({ rows, noun }: { rows: ComponentChildren[]; noun: string }): JSX.Element {
  const shown = rows.length > SHOWN + 1 ? SHOWN : rows.length;
  return (
    <>
      {rows.slice(0, shown)}
      {rows.length > shown && (
        <details>
          <summary>{plural(rows.length - shown, noun)}</summary>
          {rows.slice(shown)}
        </details>
      )}
    </>
  );
}

export function GoneRow({ id, name, share }: Outcome["gone"][number]): JSX.Element {
  return (
    <div class="row rest gone">
      <span class="number">{id}</span>
      <s class="grow">{name}</s>
      <small>{typeof share === "number" ? `was ${percent(share)}` : "gone"}</small>
    </div>
  );
}

function DifferenceRow({ topics, difference }: Open & { difference: Difference }): JSX.Element {
  const { was, words, gained, lost } = difference;
  const node = topics.node(difference.node.id) ?? difference.node;
  const shares = new Set(
    [was, difference.node].flatMap((one) => (one ? percent(one.share ?? 0) : [])),
  );
  return (
    <>
      <NodeRow node={node}>
        {!was && "new, "}
        {[...shares].join(" → ")}
      </NodeRow>
      <p class="moved">
        {!was && words.join(", ")}
        {gained.map((word) => (
          <ins key={word}>+{word}</ins>
        ))}
        {lost.map((word) => (
          <del key={word}>{word}</del>
        ))}
      </p>
    </>
  );
}

/** What the last edit did. It stays until it is dismissed, undone or followed by another. */
export function WhatChanged(open: Open): JSX.Element | null {
  const box = useRef<HTMLElement>(null);
  const last = outcome.value;
  useEffect(() => {
    // The button that began the edit may have gone with its topic.
    if (document.activeElement === document.body) box.current?.focus();
    else box.current?.scrollIntoView({ block: "nearest" });
  }, [last]);
  if (!last) return null;
  const { label, summary, differences, gone } = last;
  return (
    <section ref={box} class="changed" aria-label="What changed" tabIndex={-1}>
      <div class="heading">
        <h2 class="grow" aria-live="polite">
          {label}
        </h2>
        {undoLabel.value === label && (
          <button type="button" class="button small" onClick={undo}>
            Undo
          </button>
        )}
        <button
          type="button"
          class="button quiet small"
          aria-label="Dismiss"
          onClick={dismissOutcome}
        >
          <Icon name="close" />
        </button>
      </div>
      <p class="muted">{summary}</p>
      <Folded
        noun="more topic"
        rows={differences.map((one) => (
          <DifferenceRow key={one.node.id} {...open} difference={one} />
        ))}
      />
      <Folded noun="more topic" rows={gone.map((one) => <GoneRow key={one.id} {...one} />)} />
    </section>
  );
}
