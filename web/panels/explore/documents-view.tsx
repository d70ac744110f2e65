import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Corpus } from "../../../shared/corpus.ts";
import { plural } from "../../../shared/limits.ts";
import { type Posteriors, probability } from "../../../shared/posteriors.ts";
import { percent } from "../../charts/chart.ts";
import { selectDocument, selectedDocument, topic } from "../../state/selection.ts";
import { documentName, rankDocuments, topicsOfDocument } from "../../topics/documents.ts";
import { topicName } from "../../topics/words.ts";
import { SearchBox } from "../../ui/fields.tsx";
import { Empty, Meter } from "../../ui/parts.tsx";
import { Hint } from "../../ui/popover.tsx";
import { VirtualList } from "../../ui/virtual-list.tsx";
import { colourOfTopic, type Open } from "./rows.tsx";

function matching(corpus: Corpus, query: string): Uint8Array | null {
  if (!query) return null;
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i");
  const columns = [
    corpus.documentIds,
    corpus.titles,
    ...corpus.metadata.map(({ values }) => values),
    corpus.texts,
  ].filter((values) => values !== null);
  return Uint8Array.from(corpus.documentIds, (_, d) =>
    columns.some((values) => pattern.test(values[d])) ? 1 : 0,
  );
}

export function DocumentsView({ project }: Open): JSX.Element {
  const corpus = project.corpus as Corpus;
  const posteriors = project.posteriors as Posteriors;
  const [query, setQuery] = useState("");
  const by = topic.value;
  const ranked = useMemo(
    () =>
      by === null ? Uint32Array.from(posteriors.lengths.keys()) : rankDocuments(posteriors, by),
    [posteriors, by],
  );
  const found = useMemo(() => matching(corpus, query.trim()), [corpus, query]);
  const rows = useMemo(() => (found ? ranked.filter((d) => found[d]) : ranked), [ranked, found]);
  const selected = selectedDocument.value;
  const gist = (d: number): string =>
    corpus.texts?.[d].slice(0, 240) ??
    topicsOfDocument(posteriors, d)
      .slice(0, 3)
      .map((unit) => topicName(project, unit))
      .join("  ·  ");
  return (
    <>
      <div class="toolbar">
        <SearchBox label="Search the documents" value={query} onInput={setQuery} />
        <small>
          {plural(rows.length, "document")}
          {by === null
            ? ". Select a topic to rank them by it."
            : `, strongest in topic ${by + 1} first`}
        </small>
        {by !== null && (
          <Hint about="this order">
            Many documents have a topic almost for certain, so they are ranked by the weight of the
            evidence (the log-odds), with an allowance for their length. The percentage is the
            probability that a document has the topic.
          </Hint>
        )}
      </div>
      {rows.length === 0 && (
        <Empty title="No document matches">Titles, ids, metadata and texts were searched.</Empty>
      )}
      <VirtualList label="Documents" count={rows.length} rowHeight={58} version={rows}>
        {(i) => {
          const d = rows[i];
          const share =
            by === null || posteriors.lengths[d] === 0
              ? null
              : probability(posteriors.codes[by * posteriors.documents + d]);
          return (
            <button
              type="button"
              class="entry"
              aria-pressed={d === selected}
              onClick={() => selectDocument(d)}
            >
              <span class="grow">
                <span>
                  <b>{documentName(corpus, d)}</b>
                  {corpus.metadata.slice(0, 3).map(
                    ({ name, values }) =>
                      values[d] && (
                        <em key={name} class="badge">
                          {values[d]}
                        </em>
                      ),
                  )}
                  {posteriors.lengths[d] === 0 && <em class="badge warning">empty</em>}
                </span>
                <small>{gist(d)}</small>
              </span>
              {share !== null && by !== null && (
                <small class="share">
                  <Meter share={share} colour={colourOfTopic(project, by)} /> {percent(share)}
                </small>
              )}
            </button>
          );
        }}
      </VirtualList>
    </>
  );
}
