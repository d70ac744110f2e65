import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Corpus } from "../../../../shared/corpus.ts";
import { resolveOptions } from "../../../../shared/option.ts";
import type { Project } from "../../../../shared/project.ts";
import { FORMAT_LABELS, READ_OPTIONS } from "../../../../shared/read-options.ts";
import { knownTo } from "../../../../shared/reading.ts";
import { plural } from "../../../base/wording.ts";
import { documentName } from "../../../documents/documents.ts";
import { csv } from "../../../exports/csv.ts";
import { download } from "../../../exports/download.ts";
import { probabilityRows, shareRows } from "../../../exports/tables.ts";
import { documentSharesFor, posteriorsFor } from "../../../jobs/measure.ts";
import { level, NOTHING, pasted } from "../../../state/address/selection.ts";
import { navigate } from "../../../state/address/url.ts";
import { attempt } from "../../../state/messages.ts";
import { fileWorker, measurer } from "../../../state/workers.ts";
import { type DocumentShares, mixer } from "../../../topics/document-shares.ts";
import { isStrange, strangeness } from "../../../topics/strange.ts";
import type { Node } from "../../../topics/topics.ts";
import { Select } from "../../../ui/fields.tsx";
import { type Dropped, FileButton } from "../../../ui/files.tsx";
import { Note } from "../../../ui/parts.tsx";
import { VirtualList } from "../../../ui/virtual-list.tsx";
import { LevelSwitch, levelNoun } from "../level.tsx";
import { MarkedText } from "../marked-text.tsx";
import { MixtureRows, Probabilities, partsIn, useExplanation } from "../mixture.tsx";
import { gistOf, type Whole } from "../rows.tsx";

interface Scored {
  model: Project["fit"]["model"];
  corpus: Corpus;
  documentShares: DocumentShares;
  strange: Float32Array;
  shown: number;
  /** A single file of plain text, which can be read in another way, and the way it was. */
  plain: { sources: Dropped; format: PlainFormat } | null;
}

const PLAIN = ["files", "paragraphs", "lines"] as const;

type PlainFormat = (typeof PLAIN)[number];

/** One file of up to this many lines or paragraphs is taken for one text, as if it were pasted. */
const MOST_PARAGRAPHS = 200;

const typed = signal("");
const scored = signal<Scored | null>(null);

/** Finds the topics of new documents. `format` overrides recognition. */
export async function scoreNew(
  project: Project,
  sources: Dropped,
  format: PlainFormat | null = null,
): Promise<void> {
  await attempt("Finding topics", async (hooks) => {
    const read = (as: typeof format) =>
      fileWorker.run(
        "read",
        { sources, options: resolveOptions(READ_OPTIONS, { format: as }), ...knownTo(project) },
        hooks,
      );
    let reading = await read(format);
    const found = reading.files.length === 1 && PLAIN.find((one) => one === reading.format);
    if (!format && found && found !== "files" && reading.corpus.counts.documents <= MOST_PARAGRAPHS)
      reading = await read("files");
    const { corpus } = reading;
    const plain = found ? { sources, format: reading.format as PlainFormat } : null;
    const documentShares = await documentSharesFor(measurer(hooks), project, corpus);
    const strange = strangeness(project, corpus);
    scored.value = { model: project.fit.model, corpus, documentShares, strange, shown: 0, plain };
  });
}

function Result({
  topics,
  project,
  corpus,
  documentShares,
  strange,
  shown: d,
}: Whole & Scored): JSX.Element {
  const [chosen, setChosen] = useState<number | null>(null);
  const explanation = useExplanation(project, corpus, d);
  const mixture = mixer(documentShares, level.value.nodes)(d);
  if (!mixture)
    return (
      <Note warning>None of its words is in the model, so nothing can be said of its topics.</Note>
    );
  const marked = topics.node(chosen) ?? mixture.parts.find(({ node }) => !node.hidden)?.node;
  const choosing = { marked, onChoose: ({ id }: Node) => setChosen(id) };
  const showOnTree = (): void => {
    pasted.value = mixer(documentShares, topics.all)(d);
    navigate({ ...NOTHING, view: "tree", pasted: true });
  };
  return (
    <section class="columns">
      <div>
        <h2>Its {levelNoun()}s</h2>
        <p class="muted">From {plural(documentShares.lengths[d], "word")} that the model knows.</p>
        {isStrange(strange[d]) && (
          <Note warning>Most of its words are new to the model, and are left unexplained.</Note>
        )}
        <MixtureRows mixture={mixture} {...choosing} />
        <Probabilities topics={topics} explanation={explanation} {...choosing} />
        <div class="buttons">
          {mixture.parts.length > 0 && (
            <button type="button" class="button small" onClick={showOnTree}>
              Show on the tree
            </button>
          )}
          <LevelSwitch topics={topics} />
        </div>
      </div>
      {corpus.texts && (
        <div>
          <MarkedText
            project={project}
            text={corpus.texts[d]}
            partOf={partsIn(explanation, marked)}
          />
        </div>
      )}
    </section>
  );
}

function SaveButtons({
  project,
  corpus,
  documentShares,
  model,
}: Scored & { project: Project }): JSX.Element {
  const saveShares = (): void =>
    download(csv(shareRows(corpus, documentShares, level.value)), "new documents shares", "csv");
  const saveProbabilities = async (): Promise<void> => {
    const posteriors = await attempt("Exporting", (hooks) =>
      posteriorsFor(measurer(hooks), project, corpus),
    );
    if (posteriors)
      download(csv(probabilityRows(corpus, posteriors, model.ids)), "new documents", "csv");
  };
  return (
    <>
      <button type="button" class="button quiet" onClick={saveShares}>
        Save shares as CSV
      </button>
      <button type="button" class="button quiet" onClick={saveProbabilities}>
        Save probabilities
      </button>
    </>
  );
}

export function NewTextView({ topics, project }: Whole): JSX.Element {
  const result = scored.value?.model === project.fit.model ? scored.value : null;
  const plain = result?.plain;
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
          {plain && (
            <Select
              label="Read as"
              value={plain.format}
              choices={PLAIN.map((value) => ({
                value,
                label: value === "files" ? "One text" : FORMAT_LABELS[value],
              }))}
              onChange={(format) => scoreNew(project, plain.sources, format as PlainFormat)}
            />
          )}
          {result && <SaveButtons project={project} {...result} />}
        </div>
      </section>
      {result && result.corpus.counts.documents > 1 && (
        <div class="shelf">
          <VirtualList
            label="New documents"
            count={result.corpus.counts.documents}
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
                  {gistOf(mixer(result.documentShares, level.value.nodes)(d))}
                </small>
              </button>
            )}
          </VirtualList>
        </div>
      )}
      {result && <Result key={result.shown} topics={topics} project={project} {...result} />}
    </div>
  );
}
