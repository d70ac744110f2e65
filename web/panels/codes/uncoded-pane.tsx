import { range } from "d3";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CodeCounts } from "../../../shared/codes.ts";
import { formatCount } from "../../base/wording.ts";
import { describeCount } from "../../codes/counts.ts";
import { passes } from "../../state/address/filter.ts";
import { codeFromTopic, codingOf } from "../../state/codes/editing.ts";
import { Regrouper } from "../../topics/document-shares.ts";
import { Swatch } from "../../ui/parts.tsx";
import { colourOf, type Whole } from "../explore/rows.tsx";
import { Mentions } from "./mentions.tsx";

const OFFERED = 8;

/** The documents that have no code, and their topics as codes to be. */
export function UncodedPane({
  topics,
  project,
  counts,
  editable,
}: Whole & { counts: CodeCounts | null; editable: boolean }): JSX.Element {
  const [chosen, setChosen] = useState<number | null>(null);
  const { corpus } = project;
  const coding = codingOf(project);
  const uncoded = range(corpus?.counts.documents ?? 0).filter(
    (d) => (passes.value?.[d] ?? true) && !coding.codes.some(({ has }) => has[d]),
  );
  const held = topics.all.map((node) => ({ node, documents: [] as number[] }));
  if (topics.documentShares) {
    const reader = new Regrouper(topics.documentShares, topics.all);
    for (const d of uncoded) held[reader.read(d)]?.documents.push(d);
  }
  const offered = held
    .filter(({ node, documents }) => documents.length > 0 && !node.hidden)
    .sort((a, b) => b.documents.length - a.documents.length)
    .slice(0, OFFERED);
  const shown = offered.find(({ node }) => node.id === chosen);
  return (
    <section aria-label="No code">
      <header>
        <h2 class="title">{counts ? "No code" : "Write your first code"}</h2>
      </header>
      {counts ? (
        <p class="figure">
          <b>{describeCount({ documents: counts.uncoded, texts: null }, counts)}</b> with none of
          the codes
        </p>
      ) : (
        <p class="lead">
          A code is something that you want to count, such as rude staff: a name, and a few words
          that are signs of it. Espalier finds the documents that mention it, learns from your
          corrections, and tells you how far to trust the count. Name a code, import a codebook, or
          start from a topic.
        </p>
      )}
      {offered.length > 0 && (
        <>
          <h3>{counts ? "What they are mainly about" : "The largest topics"}</h3>
          <ul class="offered">
            {offered.map(({ node, documents }) => (
              <li key={node.id}>
                <button
                  type="button"
                  class="grow"
                  aria-pressed={node.id === chosen}
                  onClick={() => setChosen(node.id === chosen ? null : node.id)}
                >
                  <Swatch colour={colourOf(node)} />
                  <b>{node.name}</b>
                  <small class="grow">{node.leading.slice(0, 7).join(", ")}</small>
                  <small title="Documents whose main topic it is">
                    {formatCount(documents.length)}
                  </small>
                </button>
                {editable && (
                  <button type="button" class="button small" onClick={() => codeFromTopic(node)}>
                    Make a code
                  </button>
                )}
              </li>
            ))}
          </ul>
        </>
      )}
      {corpus && (corpus.texts || corpus.counts.words > 0) && (counts || shown) && (
        <Mentions
          key={chosen}
          corpus={corpus}
          coding={coding}
          editable={false}
          documents={shown?.documents ?? uncoded}
        />
      )}
    </section>
  );
}
