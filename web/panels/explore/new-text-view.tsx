import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Corpus } from "../../../shared/corpus.ts";
import { plural } from "../../../shared/limits.ts";
import { resolveOptions } from "../../../shared/option.ts";
import { type Posteriors, probability } from "../../../shared/posteriors.ts";
import type { Project } from "../../../shared/project.ts";
import { READ_OPTIONS } from "../../../shared/read-options.ts";
import { knownTo } from "../../../shared/reading.ts";
import { percent } from "../../charts/chart.ts";
import { csv } from "../../exports/csv.ts";
import { download } from "../../exports/download.ts";
import { documentRows } from "../../exports/tables.ts";
import { attempt } from "../../state/messages.ts";
import { pasted } from "../../state/selection.ts";
import { navigate } from "../../state/url.ts";
import { clerk, engine } from "../../state/workers.ts";
import { documentName, topicsOfDocument } from "../../topics/documents.ts";
import { topicName } from "../../topics/words.ts";
import { type Dropped, FileButton } from "../../ui/files.tsx";
import { Note } from "../../ui/parts.tsx";
import { VirtualList } from "../../ui/virtual-list.tsx";
import { MarkedText } from "./marked-text.tsx";
import { type Open, TopicRow } from "./rows.tsx";

const typed = signal("");
const scored = signal<{
  fit: Project["fit"];
  corpus: Corpus;
  posteriors: Posteriors;
  shown: number;
} | null>(null);

/** Finds the topics of new documents. `format` overrides recognition. */
export async function scoreNew(
  project: Project,
  sources: Dropped,
  format: "files" | null = null,
): Promise<void> {
  await attempt("Finding topics", async (hooks) => {
    const { corpus } = await clerk.run(
      "read",
      { sources, options: resolveOptions(READ_OPTIONS, { format }), ...knownTo(project) },
      hooks,
    );
    scored.value = {
      fit: project.fit,
      corpus,
      posteriors: await engine.run("infer", { model: project.fit.model, corpus }, hooks),
      shown: 0,
    };
  });
}

function Result({
  project,
  corpus,
  posteriors,
  d,
}: Open & { corpus: Corpus; posteriors: Posteriors; d: number }): JSX.Element {
  const [chosen, setChosen] = useState<number | null>(null);
  const topics = topicsOfDocument(posteriors, d);
  const marked = chosen !== null && topics.includes(chosen) ? chosen : topics[0];
  const chance = (topic: number): number =>
    probability(posteriors.codes[topic * posteriors.documents + d]);
  if (posteriors.lengths[d] === 0)
    return (
      <Note warning>None of its words is in the model, so nothing can be said of its topics.</Note>
    );
  const showOnTree = (): void => {
    pasted.value = new Map(topics.map((topic) => [topic, chance(topic)]));
    navigate({ view: "tree", pasted: "1", topic: null, word: null, doc: null });
  };
  return (
    <section class="columns">
      <div>
        <h2>Its topics</h2>
        <p class="muted">
          From {plural(posteriors.lengths[d], "word")} that the model knows.
          {topics.length === 0 && " No topic is more likely present than not."}
        </p>
        {topics.slice(0, 12).map((topic) => (
          <TopicRow
            key={topic}
            project={project}
            topic={topic}
            pressed={topic === marked}
            onClick={() => setChosen(topic)}
          >
            {percent(chance(topic))}
          </TopicRow>
        ))}
        {topics.length > 0 && (
          <div class="buttons">
            <button type="button" class="button small" onClick={showOnTree}>
              Show on the tree
            </button>
          </div>
        )}
      </div>
      {corpus.texts && (
        <div>
          <MarkedText project={project} text={corpus.texts[d]} topic={marked} />
        </div>
      )}
    </section>
  );
}

export function NewTextView({ project }: Open): JSX.Element {
  const result = scored.value?.fit === project.fit ? scored.value : null;
  return (
    <div class="scroll padded">
      <section>
        <h2>The topics of a new text</h2>
        <p class="muted">Paste a text, or drop files here. The model stays as it is.</p>
        <textarea
          rows={6}
          aria-label="A new text"
          placeholder="Paste a text"
          value={typed.value}
          onInput={(event) => (typed.value = event.currentTarget.value)}
        />
        <div class="buttons">
          <button
            type="button"
            class="button primary"
            disabled={!typed.value.trim()}
            onClick={() =>
              scoreNew(project, [{ name: "Pasted text", blob: new Blob([typed.value]) }], "files")
            }
          >
            Find its topics
          </button>
          <FileButton name="new" onFiles={(files) => scoreNew(project, files)}>
            Choose files
          </FileButton>
          {result && (
            <button
              type="button"
              class="button quiet"
              onClick={() => download(csv(documentRows(result)), "new documents", "csv")}
            >
              Save as CSV
            </button>
          )}
        </div>
      </section>
      {result && result.posteriors.documents > 1 && (
        <div class="shelf">
          <VirtualList
            label="New documents"
            count={result.posteriors.documents}
            rowHeight={34}
            version={result.corpus}
          >
            {(d) => (
              <button
                type="button"
                class="entry"
                aria-pressed={d === result.shown}
                onClick={() => (scored.value = { ...result, shown: d })}
              >
                <b>{documentName(result.corpus, d)}</b>
                <small class="grow">
                  {topicsOfDocument(result.posteriors, d)
                    .slice(0, 3)
                    .map((topic) => topicName(project, topic))
                    .join("  ·  ")}
                </small>
              </button>
            )}
          </VirtualList>
        </div>
      )}
      {result && (
        <Result
          project={project}
          corpus={result.corpus}
          posteriors={result.posteriors}
          d={result.shown}
        />
      )}
    </div>
  );
}
