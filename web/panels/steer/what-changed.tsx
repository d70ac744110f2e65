import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { percent, plural } from "../../base/wording.ts";
import {
  describeDescent,
  describeExchange,
  describeRest,
  describeTheme,
} from "../../editing/describe.ts";
import type { MovedTopic, Outcome } from "../../editing/outcome.ts";
import { undo, undoLabel } from "../../state/project/history.ts";
import { dismissOutcome, outcome } from "../../state/project/outcome.ts";
import { Icon } from "../../ui/icon.tsx";
import { NodeRow, type Open } from "../explore/rows.tsx";

/** More rows than this are folded away. */
const SHOWN = 4;

function Folded({ rows, noun }: { rows: ComponentChildren[]; noun: string }): JSX.Element {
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

function GoneRow({ id, name, share }: Outcome["gone"][number]): JSX.Element {
  return (
    <div class="row rest gone">
      <span class="number">{id}</span>
      <s class="grow">{name}</s>
      <small>{typeof share === "number" ? `was ${percent(share)}` : "gone"}</small>
    </div>
  );
}

function MovedRow({ topics, moved }: Open & { moved: MovedTopic }): JSX.Element | null {
  const { id, shares, words, gained, lost } = moved;
  const [node, fresh] = [topics.node(id), shares[0] === null];
  const sizes = new Set(shares.flatMap((share) => (share === null ? [] : percent(share))));
  if (!node) return null;
  return (
    <>
      <NodeRow node={node}>
        {fresh && "new, "}
        {[...sizes].join(" → ")}
      </NodeRow>
      <p class="moved">
        <span>{fresh ? words.join(", ") : describeExchange(moved)}</span>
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
  const { label, changed, others, gone, themes } = last;
  const step = open.project?.log.at(-1);
  const said = step?.fit
    ? [describeDescent(open.topics, step), ...themes.map(describeTheme)]
    : describeRest(last);
  const rows = (some: MovedTopic[]) =>
    some.map((one) => <MovedRow key={one.id} {...open} moved={one} />);
  const moves = (
    <>
      <Folded noun="more topic" rows={rows(changed)} />
      <Folded noun="more topic" rows={gone.map((one) => <GoneRow key={one.id} {...one} />)} />
      {others.length > 0 && <h3>Also moved</h3>}
      <Folded noun="more topic" rows={rows(others)} />
    </>
  );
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
      {!step?.fit && moves}
      <Folded
        noun="more remark"
        rows={said.map((sentence) => (
          <p key={sentence} class="muted">
            {sentence}
          </p>
        ))}
      />
      {/* Learning again moves nearly every topic, which would bury the selected one. */}
      {step?.fit && changed.length + gone.length + others.length > 0 && (
        <details>
          <summary>Topic by topic</summary>
          {moves}
        </details>
      )}
    </section>
  );
}
