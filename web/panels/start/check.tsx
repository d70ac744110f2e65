import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Corpus } from "../../../shared/corpus.ts";
import { FIT_OPTIONS, type FitOptions, learnerFor } from "../../../shared/fit-options.ts";
import { readableStart } from "../../base/readable.ts";
import { formatCount, plural } from "../../base/wording.ts";
import { commonestWords } from "../../documents/documents.ts";
import { describeBytes, describeSeconds, estimate, jobOf } from "../../jobs/estimate.ts";
import { adviseVectors } from "../../notices/fit.ts";
import { cancelDraft, changeDraft, draft as current, type Draft } from "../../state/check/draft.ts";
import { reread, setValidation } from "../../state/check/draft-edits.ts";
import { setMistake } from "../../state/check/mistakes.ts";
import { learnDraft, obstacle } from "../../state/runs/learning.ts";
import { threads } from "../../state/workers.ts";
import { Field, Text } from "../../ui/fields.tsx";
import { FileButton } from "../../ui/files.tsx";
import { Note, Stat } from "../../ui/parts.tsx";
import { OptionFields } from "../option-fields.tsx";
import { TopicCount } from "../steer/topic-count.tsx";
import { HowRead } from "./how-read.tsx";
import { LeftOutList } from "./left-out.tsx";
import { Vocabulary } from "./vocabulary.tsx";

function Preview({ corpus }: { corpus: Corpus }): JSX.Element {
  const columns = corpus.metadata.slice(0, 3);
  const rows = Array.from({ length: Math.min(5, corpus.counts.documents) }, (_, d) => d);
  return (
    <table class="preview">
      <thead>
        <tr>
          <th>Document</th>
          {columns.map(({ name }) => (
            <th key={name} class="optional">
              {name}
            </th>
          ))}
          <th class="wide">{corpus.texts ? "Text" : "Commonest words"}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((d) => (
          <tr key={d}>
            <td>{corpus.titles?.[d] || corpus.documentIds[d]}</td>
            {columns.map(({ name, values }) => (
              <td key={name} class="optional">
                {values[d]}
              </td>
            ))}
            <td class="wide">
              {readableStart(corpus.texts?.[d] ?? "", 200) ||
                commonestWords(corpus, d, 10)
                  .map(({ word, count }) => `${word} ${count}`)
                  .join(" · ") || <em>Empty</em>}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Its content is made only when it is opened. */
function Fold({
  title,
  aside,
  children,
}: {
  title: string;
  aside: string;
  children: ComponentChildren;
}): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details class="card" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {title} <small>{aside}</small>
      </summary>
      {open && children}
    </details>
  );
}

const isDense = ({ model }: FitOptions): boolean => model === "rs" || model === "rs-pruned";

function changeOptions(options: FitOptions): void {
  // A field that is no longer shown must not stand in the way.
  if (!isDense(options)) setMistake(FIT_OPTIONS.units, null);
  changeDraft({
    options: {
      ...options,
      units: isDense(options) ? options.units : null,
      topics: learnerFor(options) === "factors" ? options.topics : null,
    },
  });
}

function describeValidation(validation: Draft["validation"]): string {
  if (!validation) return "Choose files…";
  return Array.isArray(validation)
    ? validation[0].name
    : `${plural(validation.counts.documents, "document")}, as before`;
}

function Advanced({ draft: { options, validation } }: { draft: Draft }): JSX.Element {
  return (
    <>
      <OptionFields
        table={FIT_OPTIONS}
        values={options}
        only={[
          "preset",
          "model",
          "vectors",
          ...(isDense(options) ? ["units" as const] : []),
          "levels",
          "islandSize",
          "share",
          "epochs",
          "seed",
        ]}
        onChange={changeOptions}
      />
      <Field
        label="Validation documents"
        help="With the same vocabulary. Without them, a share of the documents is held out."
      >
        {(id) => (
          <div class="buttons" id={id}>
            <FileButton name="validation" class="button small" onFiles={setValidation}>
              {describeValidation(validation)}
            </FileButton>
            {validation && (
              <button type="button" class="button quiet small" onClick={() => setValidation(null)}>
                Remove
              </button>
            )}
          </div>
        )}
      </Field>
    </>
  );
}

export function Check(): JSX.Element | null {
  const draft = current.value;
  if (!draft) return null;
  const { reading, selection, options, sources } = draft;
  const { corpus, notices, offers } = reading;
  const cost =
    selection && estimate(jobOf(corpus.counts.documents, selection, options, threads.value));
  const hindrance = obstacle.value ?? (draft.settled && cost?.advice);
  return (
    <main class="page check" key={draft.id}>
      <header>
        <h1 class="eyebrow">Check what was read</h1>
        <Text
          class="title"
          label="Project name"
          value={draft.name}
          live
          onCommit={(name) => changeDraft({ name: name || null })}
        />
      </header>
      <section class="card" aria-label="What was read">
        <div class="stats">
          <Stat label="documents" value={formatCount(corpus.counts.documents)} />
          <Stat label="words counted" value={formatCount(reading.tokens)}>
            Every use of every word
            {reading.tokenizing ? ", leaving out numbers and stop words such as “the”" : ""}.
          </Stat>
          <Stat label="distinct words" value={formatCount(corpus.counts.words)} />
          <Stat label="modelled" value={formatCount(selection?.words.length ?? 0)}>
            The words that topics will be made of. Open Vocabulary below to see which, and why.
          </Stat>
        </div>
        <Preview corpus={corpus} />
        {draft.from && (
          <Note>
            Learning “{draft.from.name}” again
            {options.topics !== null && `, with about ${plural(options.topics, "topic")}`}. The
            topics that survive will keep their numbers, names, notes and themes.
          </Note>
        )}
        {selection?.wantsVectors && options.topics === null && (
          <Note warning>
            {adviseVectors(
              sources.length > 0
                ? "drop that file here"
                : "drop that file here together with the texts",
            )}
            at the foot of this page.
          </Note>
        )}
        {notices.map((notice) => (
          <Note key={notice}>{notice}</Note>
        ))}
        {[...new Set(offers.map(({ why }) => why))].map((why) => (
          <Note key={why} warning>
            {why}
            {offers
              .filter((offer) => offer.why === why)
              .map(({ option, value, label }) => (
                <span key={label}>
                  {" "}
                  <button
                    type="button"
                    class="button small"
                    onClick={() => reread({ [option]: value })}
                  >
                    {label}
                  </button>
                </span>
              ))}
          </Note>
        ))}
      </section>
      {Boolean(reading.leftOut?.length) && <LeftOutList draft={draft} />}
      {sources.length > 0 && (
        <section class="card">
          <h2>How it was read</h2>
          <HowRead draft={draft} />
        </section>
      )}
      <Fold
        title="Vocabulary"
        aside={
          selection?.notices[0] ?? (selection ? "Every word is modelled." : "No words are left.")
        }
      >
        <Vocabulary draft={draft} />
      </Fold>
      <Fold title="Advanced settings" aside={`Effort: ${options.preset}`}>
        <Advanced draft={draft} />
      </Fold>
      <footer class="launch">
        {hindrance && (
          <div class="hindrance" role="alert">
            <Note warning>{hindrance}</Note>
          </div>
        )}
        {isDense(options) || learnerFor(options) === "factors" ? (
          <TopicCount options={options} onChange={(next) => changeDraft({ options: next })} />
        ) : (
          <span>With these advanced settings, the paper's method finds the number of topics.</span>
        )}
        <small>
          {cost &&
            `About ${describeSeconds(cost.seconds)} and ${describeBytes(cost.bytes)} of memory`}
        </small>
        <button type="button" class="button quiet" onClick={cancelDraft}>
          Cancel
        </button>
        <button
          type="button"
          class="button primary large"
          disabled={Boolean(hindrance)}
          onClick={learnDraft}
        >
          Learn
        </button>
      </footer>
    </main>
  );
}
