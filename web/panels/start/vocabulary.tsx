import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import {
  REASON,
  REASON_LABELS,
  VOCABULARY_OPTIONS,
  type WordSelection,
} from "../../../shared/vocabulary-options.ts";
import { formatCount } from "../../base/wording.ts";
import { chooseWords, type Draft } from "../../state/check/draft.ts";
import { SearchBox, Select } from "../../ui/fields.tsx";
import { VirtualList } from "../../ui/virtual-list.tsx";
import { OptionFields } from "../option-fields.tsx";

const SHOWN = [
  { value: "all", label: "All words" },
  { value: "in", label: "Modelled" },
  { value: "out", label: "Left out" },
];

function Words({ draft, selection }: { draft: Draft; selection: WordSelection }): JSX.Element {
  const { vocabulary } = draft.reading.corpus;
  const { dropped } = draft.choice;
  const { reasons, totals, documents } = selection;
  const [query, setQuery] = useState("");
  const [shown, setShown] = useState("all");
  const ordered = useMemo(
    () => vocabulary.map((_, word) => word).sort((a, b) => totals[b] - totals[a]),
    [vocabulary, totals],
  );
  const rows = useMemo(
    () =>
      ordered.filter(
        (word) =>
          (shown === "all" || (reasons[word] === REASON.chosen) === (shown === "in")) &&
          vocabulary[word].toLowerCase().includes(query.trim().toLowerCase()),
      ),
    [ordered, shown, query, reasons, vocabulary],
  );
  const stopped = draft.reading.tokenizing?.stopWords.includes(query.trim().toLowerCase());
  return (
    <>
      <div class="toolbar">
        <SearchBox label="Find a word" value={query} onInput={setQuery} />
        <Select label="Words to show" value={shown} choices={SHOWN} onChange={setShown} />
        <small>
          {stopped ? `“${query.trim()}” is on the stop list.` : `${formatCount(rows.length)} shown`}
        </small>
      </div>
      <div class="vocabulary">
        <div class="word-row head" aria-hidden="true">
          <span>Word</span>
          <span>Uses</span>
          <span>Documents</span>
          <span>Status</span>
        </div>
        <VirtualList label="Vocabulary" count={rows.length} rowHeight={34} version={query + shown}>
          {(i) => {
            const [word, reason] = [vocabulary[rows[i]], reasons[rows[i]]];
            const out = reason === REASON.dropped;
            return (
              <div class={reason === REASON.chosen ? "word-row" : "word-row out"}>
                <span>{word}</span>
                <span>{formatCount(totals[rows[i]])}</span>
                <span>{formatCount(documents[rows[i]])}</span>
                <span>{REASON_LABELS[reason]}</span>
                {(out || reason === REASON.chosen) && (
                  <button
                    type="button"
                    class="button quiet small"
                    aria-label={`${out ? "Restore" : "Drop"} ${word}`}
                    onClick={() =>
                      chooseWords({
                        dropped: out
                          ? dropped.filter((other) => other !== word)
                          : [...dropped, word],
                      })
                    }
                  >
                    {out ? "Restore" : "Drop"}
                  </button>
                )}
              </div>
            );
          }}
        </VirtualList>
      </div>
    </>
  );
}

/** Which words are in and out, and why. */
export function Vocabulary({ draft }: { draft: Draft }): JSX.Element {
  const { selection, choice } = draft;
  return (
    <>
      <OptionFields
        table={VOCABULARY_OPTIONS}
        values={choice.options}
        derived={selection?.applied}
        onChange={(options) => chooseWords({ options })}
      />
      {selection && <Words draft={draft} selection={selection} />}
    </>
  );
}
