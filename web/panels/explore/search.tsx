import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatCount } from "../../../shared/limits.ts";
import type { Project } from "../../../shared/project.ts";
import { selectTopic } from "../../state/selection.ts";
import { navigate } from "../../state/url.ts";
import { topBy } from "../../topics/memo.ts";
import { topicsOfWord } from "../../topics/words.ts";
import { Icon } from "../../ui/icon.tsx";
import { type Open, TopicTag } from "./rows.tsx";

type Hit = { word: number } | { topic: number };

function find({ fit: { model, statistics }, annotations }: Project, query: string): Hit[] {
  if (!query) return [];
  const named = annotations.flatMap(({ name }, topic) =>
    String(topic + 1) === query || name.toLowerCase().includes(query) ? [{ topic }] : [],
  );
  const words = topBy(0, model.vocabulary.length, 6, (word) => {
    const text = model.vocabulary[word].toLowerCase();
    const closeness =
      text === query
        ? 100
        : text.startsWith(query)
          ? 50
          : text.includes(query)
            ? 0
            : Number.NEGATIVE_INFINITY;
    return closeness + Math.log1p(statistics.wordTotals[word]);
  });
  const raising = words.slice(0, 1).flatMap((word) =>
    topicsOfWord(model, word)
      .filter(({ at }) => model.weights[at] > 0)
      .slice(0, 3),
  );
  return [
    ...named.slice(0, 3),
    ...words.map((word) => ({ word })),
    ...raising.filter(({ topic }) => !named.some((hit) => hit.topic === topic)),
  ];
}

/** Finds any word of the model, and topics by name or number. */
export function Search({ project }: Open): JSX.Element {
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const { model, statistics } = project.fit;
  const hits = find(project, query.trim().toLowerCase());
  const choose = (hit: Hit | undefined): void => {
    if (!hit) return;
    if ("word" in hit)
      navigate({
        word: model.vocabulary[hit.word],
        topic: null,
        doc: null,
        pasted: null,
        islands: null,
      });
    else selectTopic(hit.topic);
    setQuery("");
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
                <span class="grow">{model.vocabulary[hit.word]}</span>
                <small>
                  {project.sketch ? "word" : `${formatCount(statistics.wordTotals[hit.word])} uses`}
                </small>
              </>
            ) : (
              <TopicTag project={project} topic={hit.topic} />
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
