import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasCounts } from "../../../shared/project.ts";
import { formatCount } from "../../base/wording.ts";
import { NOTHING, themes } from "../../state/address/selection.ts";
import { navigate } from "../../state/address/url.ts";
import { Icon } from "../../ui/icon.tsx";
import { revealPanel } from "./reveal.ts";
import { NodeTag, type Open } from "./rows.tsx";
import { type Hit, hitsFor } from "./search-hits.ts";

/** Finds any word, and topics and themes by name or number. A `wide` view has no room for what is found. */
export function Search({ topics, project, wide }: Open & { wide?: boolean }): JSX.Element {
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const hits = hitsFor(topics, themes.value, query, Boolean(project && hasCounts(project)));
  const choose = (hit: Hit | undefined): void => {
    if (!hit) return;
    navigate({
      ...NOTHING,
      ...("word" in hit ? { word: hit.word } : { topic: hit.node.id }),
      ...(wide && { view: "tree" }),
      // What is found may lie outside the theme that the tree is focused on.
      theme: null,
    });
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
                <span class="grow">{hit.word.replaceAll("|", " or ")}</span>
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
