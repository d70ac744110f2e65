import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Code, Coding } from "../../../shared/codes.ts";
import type { Corpus } from "../../../shared/corpus.ts";
import { readable } from "../../base/readable.ts";
import { formatCount } from "../../base/wording.ts";
import { verdicts } from "../../codes/coding.ts";
import { elided, marker, reasonFor, sentenceAround } from "../../codes/reasons.ts";
import { locator, type Span } from "../../codes/terms.ts";
import { documentName } from "../../documents/documents.ts";
import { judge, quote } from "../../state/codes/editing.ts";
import { Icon } from "../../ui/icon.tsx";
import { bodyOf, describeReason, Facts, Highlighted } from "./marked.tsx";

const PAGE = 25;
/** With no word to point to, about so many characters of a document's beginning are shown. */
const OPENING = 240;

interface Props {
  corpus: Corpus;
  coding: Coding;
  /** None for the documents that have no code. */
  code?: Code;
  /** The spellings of words that are being tried, in place of the code's. */
  tried?: string[];
  editable: boolean;
}

function openingOf(text: string): Span {
  const cut = text.length > OPENING ? text.lastIndexOf(" ", OPENING) : text.length;
  return [0, cut > 0 ? cut : Math.min(OPENING, text.length)];
}

/** What the user has selected in an element, as a part of the text that it shows. */
function selectedIn(element: HTMLElement | null, text: string): Span | null {
  const selection = getSelection();
  const chosen = element?.contains(selection?.anchorNode ?? null) ? String(selection).trim() : "";
  const pattern = chosen.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
  const found = chosen && new RegExp(pattern).exec(text);
  return found ? [found.index, found.index + found[0].length] : null;
}

function Mention({
  corpus,
  code,
  tried,
  editable,
  d,
  said,
  onTouch,
}: Props & { d: number; said?: boolean; onTouch(): void }): JSX.Element {
  const [whole, setWhole] = useState(false);
  const prose = useRef<HTMLParagraphElement>(null);
  const forms = tried ?? code?.forms ?? [];
  const reason = reasonFor(corpus, { forms, cues: tried ? [] : (code?.cues ?? []) }, d);
  const text = corpus.texts?.[d] ?? bodyOf(corpus, d);
  const picked = tried ? undefined : code?.quotations.find(({ document }) => document === d);
  const find = reason.by === "cue" ? locator(reason.words) : marker(forms);
  const [first] = corpus.texts ? [] : find(text);
  const span: Span = picked
    ? [picked.start, picked.end]
    : (reason.sentence ?? (first ? sentenceAround(text, first) : openingOf(text)));
  const has = code?.has[d] === 1;
  const verdict = (value: boolean, label: string): JSX.Element => (
    <button
      type="button"
      class="button small quiet"
      aria-pressed={said === value}
      title={`It ${value ? "has" : "does not have"} this code`}
      onClick={() => {
        onTouch();
        judge(d, (code as Code).name, said === value ? null : value);
      }}
    >
      <Icon name={value ? "check" : "close"} /> {label}
    </button>
  );
  const toggleQuotation = (): void => {
    const chosen = selectedIn(prose.current, text);
    const [start, end] = chosen ?? span;
    onTouch();
    quote((code as Code).name, d, picked && !chosen ? null : { document: d, start, end });
  };
  const why =
    said !== undefined
      ? `you answered ${said ? "yes" : "no"}`
      : has
        ? describeReason(reason)
        : "not coded";
  return (
    <li class={said === false ? "mention refused" : "mention"}>
      <p ref={prose} class="prose" dir="auto">
        <Highlighted
          text={readable(whole ? text : elided(text, span))}
          by={[{ find, faint: reason.by === "cue" }]}
        />
      </p>
      {whole && <Facts corpus={corpus} d={d} />}
      <footer>
        <button
          type="button"
          class="source"
          aria-expanded={whole}
          title="Read all of it"
          onClick={() => setWhole(!whole)}
        >
          <Icon name="down" />
          <span>{documentName(corpus, d)}</span>
        </button>
        <small class="grow">{code && !tried && why}</small>
        {editable && code && !tried && (
          <span class="verdicts">
            {verdict(true, "Yes")}
            {verdict(false, "No")}
            {corpus.texts && (
              <button
                type="button"
                class="button small quiet"
                aria-pressed={Boolean(picked)}
                disabled={!has && !picked}
                title="Quote this in the report. Select a part of the text to quote only that."
                onMouseDown={(event) => event.preventDefault()}
                onClick={toggleQuotation}
              >
                Quote
              </button>
            )}
          </span>
        )}
      </footer>
    </li>
  );
}

/** Documents in their order, each by the sentence that earned it a code. One that is answered here stays in sight. */
export function Mentions({ documents, ...props }: Props & { documents: number[] }): JSX.Element {
  const [shown, setShown] = useState(PAGE);
  const touched = useRef(new Set<number>()).current;
  const said = verdicts(props.coding.answers, props.code?.name ?? "");
  const rows = [...new Set([...documents.slice(0, shown), ...touched])].sort((a, b) => a - b);
  return (
    <>
      <ul class="mentions" aria-label="Documents">
        {rows.map((d) => (
          <Mention key={d} {...props} d={d} said={said.get(d)} onTouch={() => touched.add(d)} />
        ))}
      </ul>
      {documents.length > shown && (
        <button type="button" class="button" onClick={() => setShown(shown + 2 * PAGE)}>
          Show more of the {formatCount(documents.length)}
        </button>
      )}
    </>
  );
}
