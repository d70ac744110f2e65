import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasCounts } from "../../../shared/project.ts";
import { topBy } from "../../base/top.ts";
import { formatCount } from "../../base/wording.ts";
import { NOTHING, select } from "../../state/address/selection.ts";
import { navigate } from "../../state/address/url.ts";
import type { Node } from "../../topics/topics.ts";
import { Icon } from "../../ui/icon.tsx";
import { revealPanel } from "./reveal.ts";
import { NodeTag, type Open } from "./rows.tsx";

type Hit = { word: string; uses: number | null; unmodelled?: boolean } | { node: Node };

/** A hidden topic is found by its name or number, and is marked; it is not offered for a word. */
function find({ topics, project }: Open, query: string): Hit[] {
  if (!query) return [];
  const { vocabulary, uses, unitsOf } = topics.lexicon;
  const named = topics
    .everyNode()
    .filter(({ id, given }) => String(id) === query || given.toLowerCase().includes(query));
  const words = topBy(0, vocabulary.length, 6, (position) => {
    const text = vocabulary[position].toLowerCase();
    if (!text.includes(query)) return Number.NEGATIVE_INFINITY;
    const closeness = text === query ? 100 : text.startsWith(query) ? 50 : 0;
    return closeness + Math.log1p(uses(vocabulary[position]) ?? 0);
  }).map((position) => vocabulary[position]);
  const raising = words
    .slice(0, 1)
    .flatMap(unitsOf)
    .flatMap(({ unit, weight }) => (weight > 0 ? [topics.all[unit]] : []))
    .filter((node) => !node.hidden && !named.includes(node));
  return [
    ...named.slice(0, 3).map((node) => ({ node })),
    ...words.map((word) => ({ word, uses: uses(word) })),
    ...raising.slice(0, 3).map((node) => ({ node })),
    ...(project && hasCounts(project) && !words.some((word) => word.toLowerCase() === query)
      ? [{ word: query, uses: null, unmodelled: true }]
      : []),
  ];
}

/** Finds any word, and topics and themes by name or number. */
export function Search(open: Open): JSX.Element {
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const hits = find(open, query.trim().toLowerCase());
  const choose = (hit: Hit | undefined): void => {
    if (!hit) return;
    if ("word" in hit) navigate({ ...NOTHING, word: hit.word });
    else select(hit.node.id);
    setQuery("");
    revealPanel();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: hits.length - 1 }[event.key];
    if (event.isComposing) return;
    if (event.key === "Enter") choose(hits[active]);
    if (event.key === "Escape") setQuery("");
    if (step === undefined || hits.length === 0) return;
    event.preventDefault();
    setActive((active + step) % hits.length);
  };
  return (
    <div class="search">
      <Icon name="search" />
      <input
        id="search"
        type="text"
        role="combobox"
        autocomplete="off"
        aria-label="Search words and topics"
        placeholder="Search any word"
        aria-expanded={hits.length > 0}
        aria-controls="hits"
        aria-activedescendant={hits.length > 0 ? `hit-${active}` : undefined}
        value={query}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
        onBlur={() => setQuery("")}
      />
      <div id="hits" role="listbox" aria-label="Matches" class="hits" hidden={hits.length === 0}>
        {hits.map((hit, i) => (
          <div
            key={i}
            id={`hit-${i}`}
            role="option"
            tabIndex={-1}
            class="row"
            aria-selected={i === active}
            onMouseDown={() => choose(hit)}
          >
            {"word" in hit ? (
              <>
                <span class="grow">{hit.word}</span>
                <small>
                  {hit.unmodelled
                    ? "in the documents"
                    : hit.uses === null
                      ? "word"
                      : `${formatCount(hit.uses)} uses`}
                </small>
              </>
            ) : (
              <NodeTag node={hit.node} />
            )}
          </div>
        ))}
      </div>
      {query.trim() && hits.length === 0 && (
        <output class="hits none">No word of the model is like that.</output>
      )}
    </div>
  );
}
