import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Corpus } from "../../../../shared/corpus.ts";
import { readableStart } from "../../../base/readable.ts";
import { percent, plural } from "../../../base/wording.ts";
import { documentName, rankDocuments, scoresOf } from "../../../documents/documents.ts";
import { looseMatcher, termsOf } from "../../../documents/mentions.ts";
import { passes } from "../../../state/address/filter.ts";
import {
  level,
  selectDocument,
  selected,
  selectedDocument,
} from "../../../state/address/selection.ts";
import { navigate, place, typedIn } from "../../../state/address/url.ts";
import { mixer } from "../../../topics/document-shares.ts";
import { SearchBox } from "../../../ui/fields.tsx";
import { Empty, Meter, Note } from "../../../ui/parts.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { Switch } from "../../../ui/switch.tsx";
import { VirtualList } from "../../../ui/virtual-list.tsx";
import { colourOf, gistOf, type Whole } from "../rows.tsx";
import { MapView } from "./map-view.tsx";

function matching(corpus: Corpus, query: string): Uint8Array | null {
  const terms = termsOf(query);
  if (terms.length === 0) return null;
  const pattern = looseMatcher(terms);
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

function ListView({
  topics: { documentShares },
  project,
  switcher,
}: Whole & { switcher: JSX.Element | null }): JSX.Element {
  const corpus = project.corpus as Corpus;
  const { posteriors } = project;
  const [query, setQuery] = typedIn("search");
  const by = selected.value;
  const ranked = useMemo(() => {
    const scores = by && scoresOf(documentShares, posteriors, by);
    return scores ? rankDocuments(scores) : Uint32Array.from(corpus.documentIds.keys());
  }, [corpus, documentShares, posteriors, by?.units]);
  const found = useMemo(() => matching(corpus, query.trim()), [corpus, query]);
  const kept = passes.value;
  const rows = useMemo(
    () => (found || kept ? ranked.filter((d) => (found?.[d] ?? 1) && (kept?.[d] ?? 1)) : ranked),
    [ranked, found, kept],
  );
  const shown = selectedDocument.value;
  const mixtureOf = documentShares && mixer(documentShares, level.value.nodes);
  const shareOf = documentShares && by && mixer(documentShares, [by]);
  return (
    <>
      <div class="toolbar">
        {switcher}
        <SearchBox label="Search the documents" value={query} onInput={setQuery} />
        <small>
          {plural(rows.length, "document")}
          {by === null
            ? ". Select a topic to rank them by it."
            : `, those with most of ${by.title.toLowerCase()} first`}
        </small>
        {shareOf && (
          <Hint about="this order">
            The percentage is the document's share. Very short documents are ranked lower, since a
            word or two can be all of them.
          </Hint>
        )}
      </div>
      {corpus.counts.words === 0 && (
        <div class="toolbar">
          <Note>
            The sender left the texts out of this copy. Only each document's topics are here.
          </Note>
        </div>
      )}
      {rows.length === 0 && (
        <Empty title="No document matches">Titles, ids, metadata and texts were searched.</Empty>
      )}
      <VirtualList label="Documents" count={rows.length} rowHeight={58} version={rows}>
        {(i) => {
          const d = rows[i];
          const share = shareOf?.(d)?.row()[0];
          return (
            <button
              type="button"
              class="entry"
              aria-pressed={d === shown}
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
                  {(documentShares ?? posteriors)?.lengths[d] === 0 && (
                    <em class="badge warning">empty</em>
                  )}
                </span>
                <small>
                  {corpus.texts ? readableStart(corpus.texts[d], 240) : gistOf(mixtureOf?.(d))}
                </small>
              </span>
              {share !== undefined && by && (
                <small class="share">
                  <Meter share={share} colour={colourOf(by)} /> {percent(share)}
                </small>
              )}
            </button>
          );
        }}
      </VirtualList>
    </>
  );
}

export function DocumentsView(whole: Whole): JSX.Element {
  if (!whole.topics.documentShares || whole.topics.all.length < 2)
    return <ListView {...whole} switcher={null} />;
  const mapped = place.value.show === "map";
  const switcher = (
    <Switch
      label="Show as"
      value={mapped ? "map" : "list"}
      choices={{ list: "List", map: "Map" }}
      onChange={(show) => navigate({ show: show === "map" ? show : null })}
    />
  );
  return mapped ? (
    <MapView {...whole} switcher={switcher} />
  ) : (
    <ListView {...whole} switcher={switcher} />
  );
}
