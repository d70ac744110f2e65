import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Answer, CERTAIN, type Code } from "../../../shared/codes.ts";
import type { Corpus } from "../../../shared/corpus.ts";
import { marker, reasonFor } from "../../codes/reasons.ts";
import { locator } from "../../codes/terms.ts";
import { documentName } from "../../documents/documents.ts";
import { bodyOf, describeReason, Facts, type Highlight, Highlighted } from "./marked.tsx";

/** A code's key goes by its place in the codebook. */
const KEYS = "1234567890abcdefghijklmnopqrstuvwxyz";
/** From this chance on, a code that was not given is pointed out. */
const PERHAPS = 0.2 * CERTAIN;

interface Props {
  corpus: Corpus;
  d: number;
  codes: Code[];
  /** The names of the codes to ask about; by default, all. */
  asked?: string[];
  /** Those that are ticked at first. */
  given: string[];
  /** Nothing of the machine's is shown. */
  blind?: boolean;
  onAccept(answer: Answer): void;
  onBack?(): void;
  onSkip?(): void;
  /** Goes above the codes. */
  children: ComponentChildren;
}

function hintFor(corpus: Corpus, code: Code, d: number, i: number): [string, Highlight] | null {
  const reason = reasonFor(corpus, code, d);
  const [has, worded] = [code.has[d] === 1, reason.by === "words"];
  if (!has && !worded && code.chances[d] < PERHAPS) return null;
  const find = worded ? marker(code.forms) : locator(reason.words);
  return [
    `${has ? "" : "perhaps: "}${describeReason(reason)}`,
    { find, faint: !(has && worded), tag: KEYS[i] },
  ];
}

/** One document, and its codes to tick from the keyboard. Give each document its own key. */
export function AnswerCard(props: Props): JSX.Element {
  const { corpus, d, codes, asked, given, blind, onAccept, onBack, onSkip, children } = props;
  const page = useRef<HTMLElement>(null);
  const [, setTurn] = useState(0);
  // Keys can come faster than the page is drawn. What is shown stays as it was, while the machine learns on.
  const ticked = useRef(new Set(given)).current;
  const [hints] = useState(() =>
    codes.map((code, i) => (blind ? null : hintFor(corpus, code, d, i))),
  );
  const names = codes.map(({ name }) => name).filter((name) => asked?.includes(name) ?? true);
  const toggle = (name: string): void => {
    if (!ticked.delete(name)) ticked.add(name);
    setTurn((turn) => turn + 1);
  };
  const accept = (): void =>
    onAccept({
      document: d,
      yes: names.filter((name) => ticked.has(name)),
      no: names.filter((name) => !ticked.has(name)),
    });
  useLayoutEffect(() => {
    page.current?.focus({ preventScroll: true });
    // On a narrow screen the codes are below the text.
    scrollTo(0, 0);
  }, []);
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as HTMLElement;
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (target.closest("input:not([type=checkbox]), textarea, select, dialog")) return;
      if (document.querySelector(":popover-open")) return;
      const name = codes[event.key.length === 1 ? KEYS.indexOf(event.key.toLowerCase()) : -1]?.name;
      const action = names.includes(name)
        ? () => toggle(name)
        : {
            Enter: target.closest("button, a, summary") ? undefined : accept,
            ArrowLeft: onBack,
            ArrowRight: onSkip,
          }[event.key];
      if (!action) return;
      event.preventDefault();
      // A key that is held down must not answer for documents that nobody read.
      if (!event.repeat) action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  const body = bodyOf(corpus, d);
  return (
    <div class="answering">
      <article ref={page} tabIndex={-1} aria-label="The document to code">
        <h2>{documentName(corpus, d)}</h2>
        <p class="prose" dir="auto">
          <Highlighted text={body} by={hints.flatMap((hint) => (hint ? [hint[1]] : []))} />
          {!body.trim() && <span class="muted">This document is empty.</span>}
        </p>
        <Facts corpus={corpus} d={d} />
      </article>
      <aside aria-label="Its codes">
        <header>{children}</header>
        <div class="ticks">
          {codes.map(
            ({ name }, i) =>
              names.includes(name) && (
                <label key={name} class="tick">
                  <kbd class={KEYS[i] ? undefined : "none"}>{KEYS[i]}</kbd>
                  <span class="grow">
                    {name}
                    {hints[i] && <small>{hints[i][0]}</small>}
                  </span>
                  <input
                    type="checkbox"
                    aria-label={name}
                    aria-keyshortcuts={KEYS[i]}
                    checked={ticked.has(name)}
                    onChange={() => toggle(name)}
                  />
                </label>
              ),
          )}
        </div>
        <footer>
          <button type="button" class="button" disabled={!onBack} onClick={onBack}>
            <kbd>←</kbd> Back
          </button>
          {onSkip && (
            <button type="button" class="button" onClick={onSkip}>
              Skip <kbd>→</kbd>
            </button>
          )}
          <button type="button" class="button primary grow" onClick={accept}>
            {names.some((name) => ticked.has(name)) ? "Accept" : "None of these"}
            <kbd>Enter</kbd>
          </button>
        </footer>
      </aside>
    </div>
  );
}
