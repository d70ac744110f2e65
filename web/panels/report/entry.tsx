import { range, sort } from "d3";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Code, Quotation } from "../../../shared/codes.ts";
import type { Corpus } from "../../../shared/corpus.ts";
import { elided, reasonFor, sentenceAround } from "../../codes/reasons.ts";
import { scoresOf } from "../../documents/documents.ts";
import { excerptOf } from "../../documents/samples.ts";
import type { Entry, Quoted } from "../../exports/report/blocks.ts";
import type { Subject } from "../../exports/report/figures.ts";
import { dot, markOf, quotationOf } from "../../exports/report/html.ts";
import { codeQuotation, sourced } from "../../exports/report/quotations.ts";
import { passed } from "../../state/address/filter.ts";
import { write } from "../../state/project/annotations.ts";
import { explored, project } from "../../state/project/project.ts";
import type { Node } from "../../topics/topics.ts";
import { SearchBox, Text } from "../../ui/fields.tsx";
import { Icon } from "../../ui/icon.tsx";
import { quoteForCode, quoteForNode } from "./edits.ts";
import { drawMark } from "./sheet-parts.tsx";

/** How many documents are searched for quotations, and how many of those are offered. */
const [SEARCHED, OFFERED] = [40, 12];

type Offer = Quoted & { pick(): void };

/** How one theme's or code's quotations are changed. */
interface Picker {
  offers(sought: string): Offer[];
  remove(quotation: Quoted): void;
}

const wordsOf = ({ pieces }: Quoted): string => pieces.join("");

/** The documents of highest score that have what is sought. */
function best(texts: string[], score: (d: number) => number, sought: string): number[] {
  const wanted = range(texts.length).filter(
    (d) => score(d) > 0 && (!sought || texts[d].toLowerCase().includes(sought)),
  );
  return sort(wanted, (d) => -score(d)).slice(0, SEARCHED);
}

function nodePicker({ topics }: Subject, corpus: Corpus, node: Node, shown: Quoted[]): Picker {
  const texts = corpus.texts as string[];
  // Those that a filter hides stay picked.
  const picked = (): string[] => explored.value?.report?.quotations[node.id] ?? shown.map(wordsOf);
  return {
    offers(sought) {
      const scores = scoresOf(topics.documentShares, null, node) as Float32Array;
      const words = topics.words(node, 15).map(({ word }) => word);
      const found = best(texts, (d) => scores[d], sought).map((document) => {
        const at = sought ? texts[document].toLowerCase().indexOf(sought) : -1;
        const from = at < 0 ? 0 : sentenceAround(texts[document], [at, at + sought.length])[0];
        const text =
          at < 0
            ? texts[document]
            : elided(texts[document], [from, Math.min(texts[document].length, at + 400)]);
        return { document, ...excerptOf(text, at < 0 ? words : [sought]) };
      });
      return sort(found, ({ merit }) => -merit).map((one) => ({
        ...sourced(corpus, one),
        pick: () => quoteForNode(node.id, [...picked(), one.pieces.join("")]),
      }));
    },
    remove: (quotation) =>
      quoteForNode(
        node.id,
        picked().filter((one) => one !== wordsOf(quotation)),
      ),
  };
}

/** It works on the whole project, since a code's quotations are places in that. */
function codePicker(corpus: Corpus, code: Code): Picker {
  const texts = corpus.texts as string[];
  const placeIn = (document: number, sought: string): Quotation => {
    const at = sought ? texts[document].toLowerCase().indexOf(sought) : -1;
    const [start, end] =
      (at < 0 && reasonFor(corpus, code, document).sentence) ||
      sentenceAround(texts[document], [Math.max(0, at), Math.max(0, at) + (sought.length || 1)]);
    return { document, start, end };
  };
  return {
    offers(sought) {
      const passes = passed.value?.passes;
      const score = (d: number): number =>
        code.has[d] && (!passes || passes[d]) ? 1 + code.chances[d] : 0;
      return best(texts, score, sought).map((document) => {
        const place = placeIn(document, sought);
        const pick = (): void => quoteForCode(code.name, (picked) => [...picked, place]);
        return { ...codeQuotation(corpus, code, place), pick };
      });
    },
    remove: (quotation) =>
      quoteForCode(code.name, (picked) =>
        picked.filter((one) => wordsOf(codeQuotation(corpus, code, one)) !== wordsOf(quotation)),
      ),
  };
}

function Offers({ picker, entry }: { picker: Picker; entry: Entry }): JSX.Element {
  const [sought, setSought] = useState("");
  const offers = useMemo(() => {
    const seen = new Set(entry.quotations.map(wordsOf));
    const all = picker.offers(sought.trim().toLowerCase());
    return all.filter((one) => !seen.has(wordsOf(one)) && seen.add(wordsOf(one))).slice(0, OFFERED);
  }, [entry, sought]);
  return (
    <div class="offers">
      <SearchBox label="Find a quotation that says…" value={sought} onInput={setSought} />
      <ul aria-label={`Quotations for ${entry.name}`}>
        {offers.map((offer) => (
          <li key={wordsOf(offer)}>
            <button type="button" onClick={offer.pick}>
              {drawMark(quotationOf(offer))}
            </button>
          </li>
        ))}
      </ul>
      {offers.length === 0 && <small>None of its documents has more to offer.</small>}
    </div>
  );
}

export function EntryEditor({
  entry,
  subject,
  grey,
}: {
  entry: Entry;
  subject: Subject;
  grey: boolean;
}): JSX.Element {
  const [choosing, setChoosing] = useState(false);
  const { of, name, colour, figure, blocks, quotations } = entry;
  const { explored: copy, without } = subject.brief;
  const [corpus, whole] = [copy.fit && copy.corpus, project.value];
  const node = "node" in of ? subject.topics.node(of.node) : null;
  const code =
    "code" in of &&
    without.every((part) => part === "metadata") &&
    whole?.coding?.codes.find((one) => one.name === of.code);
  const picker =
    corpus?.texts &&
    (node
      ? nodePicker(subject, corpus, node, quotations)
      : code && codePicker(whole?.corpus as Corpus, code));
  return (
    <article>
      <h3>
        {!grey && drawMark(dot(colour))}
        <span>
          {node ? (
            <Text
              label={`Name of ${node.title.toLowerCase()}`}
              value={node.given}
              placeholder={node.found}
              onCommit={(text) => write(node, "name", text)}
            />
          ) : (
            name
          )}
        </span>
        <b>{figure}</b>
      </h3>
      {blocks.map((block) => drawMark(markOf(block, grey)))}
      {quotations.map((quotation) => (
        <div key={wordsOf(quotation)} class="picked">
          {drawMark(quotationOf(quotation))}
          {picker && (
            <button
              type="button"
              class="button quiet small tool"
              aria-label="Take this quotation out"
              onClick={() => picker.remove(quotation)}
            >
              <Icon name="close" />
            </button>
          )}
        </div>
      ))}
      {picker && (
        <button
          type="button"
          class="button quiet small tool"
          aria-expanded={choosing}
          onClick={() => setChoosing(!choosing)}
        >
          {choosing ? "Done" : "+ Add a quotation"}
        </button>
      )}
      {picker && choosing && <Offers picker={picker} entry={entry} />}
    </article>
  );
}
