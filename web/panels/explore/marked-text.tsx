import type { ComponentChild, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Project } from "../../../shared/project.ts";
import { NONE } from "../../../shared/read-options.ts";
import { readable } from "../../base/readable.ts";
import { termReader } from "../../corpus/tokenize.ts";

const FIRST_SHOWN = 20_000;

/** A word is marked faintly from this part of it, and fully from that. Lower marks more words. */
const FAINT = 0.1;
const FULL = 0.4;

export function Marked({ part, children }: { part: number; children: string }): ComponentChild {
  return part < FAINT ? children : <mark class={part < FULL ? "faint" : ""}>{children}</mark>;
}

/** A text with its words highlighted by the part of each that went to a topic or theme. */
export function MarkedText({
  project,
  text: original,
  partOf,
  sought,
}: {
  project: Project;
  text: string;
  partOf(word: string): number;
  /** What to mark instead, whether or not it is a word of the model. */
  sought?: RegExp | null;
}): JSX.Element {
  const [whole, setWhole] = useState(false);
  // Whoever counts the tags as words needs to see them.
  const raw = project.tokenizing?.cleaning?.includes("markup") === false;
  const text = useMemo(() => (raw ? original : readable(original)), [original, raw]);
  const shown = whole ? text : text.slice(0, FIRST_SHOWN);
  const parts: ComponentChild[] = [];
  let done = 0;
  const visit = (part: number, start: number, end: number): void => {
    if (part < FAINT) return;
    parts.push(shown.slice(done, start), <Marked part={part}>{shown.slice(start, end)}</Marked>);
    done = end;
  };
  if (sought)
    for (const { 0: match, index } of shown.matchAll(sought)) visit(1, index, index + match.length);
  else
    termReader(project.tokenizing ?? { language: NONE, stopWords: [], phrases: [] })(
      shown,
      (term, start, end) => visit(partOf(term), start, end),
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
