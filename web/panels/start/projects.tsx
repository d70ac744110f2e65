import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { resumeRun } from "../../state/begin.ts";
import { deleteDraft, restoreDraft } from "../../state/check/draft.ts";
import { sharedName } from "../../state/packaging.ts";
import {
  drafts,
  entries,
  entryFor,
  refresh,
  remove,
  rename,
  unfinished,
  unsaved,
} from "../../state/storage/library.ts";
import { Dialog } from "../../ui/parts.tsx";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A tab that is closed says nothing, so a run elsewhere is looked at this often. */
const WATCH_SECONDS = 2;

interface Doomed {
  name: string;
  /** What will go. */
  holds: string;
  erase(): void;
}

/** The way back to the project that a shared page carries. */
export function SharedProject(): JSX.Element | null {
  if (sharedName === null) return null;
  return (
    <section>
      <h2 class="eyebrow">Shared in this page</h2>
      <div class="cards">
        <a class="card example" href="#shared=1">
          <b>{sharedName}</b>
          <span>As it was sent.</span>
        </a>
      </div>
    </section>
  );
}

function Renaming({ id, name, onDone }: { id: string; name: string; onDone(): void }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  const save = (): void => {
    const typed = field.current?.value.trim();
    if (typed && typed !== name) rename(id, typed);
    onDone();
  };
  const onKeyDown = ({ key, isComposing }: KeyboardEvent): void => {
    if (key === "Enter" && !isComposing) save();
    if (key === "Escape" && !isComposing) onDone();
  };
  return (
    <li>
      <div>
        <input
          ref={field}
          type="text"
          aria-label="Project name"
          defaultValue={name}
          onKeyDown={onKeyDown}
        />
      </div>
      <button type="button" class="button small" onClick={save}>
        Save
      </button>
      <button type="button" class="button quiet small" onClick={onDone}>
        Cancel
      </button>
    </li>
  );
}

/** What is stored in this browser. */
export function Projects({ kind }: { kind: "topics" | "network" }): JSX.Element | null {
  const [renaming, setRenaming] = useState("");
  const [doomed, setDoomed] = useState<Doomed | null>(null);
  const stored = entries.value.filter(({ id }) => !unsaved.value.has(id));
  const projects = [...Array.from(unsaved.value.values(), entryFor), ...stored].filter(
    (entry) => entry.kind === kind,
  );
  const runs = unfinished.value.filter(
    (run) => run.kind === kind && !projects.some(({ id }) => id === run.id),
  );
  const begun = drafts.value.filter(
    ({ id }) => kind === "topics" && !runs.some((run) => run.draft === id),
  );
  const watching = runs.some(({ live }) => live);
  useEffect(() => {
    const timer = watching ? setInterval(refresh, 1000 * WATCH_SECONDS) : undefined;
    return () => clearInterval(timer);
  }, [watching]);
  if (projects.length + runs.length + begun.length === 0) return null;
  const deleteButton = (target: Doomed): JSX.Element => (
    <button
      type="button"
      class="button quiet small"
      aria-label={`Delete ${target.name}`}
      onClick={() => setDoomed(target)}
    >
      Delete
    </button>
  );
  return (
    <section>
      <h2 class="eyebrow">Your projects, kept in this browser</h2>
      <ul class="projects">
        {runs.map(({ id, name, live }) => (
          <li key={id}>
            <div>
              <b>{name}</b>
              <small>{live ? "Learning in another tab" : "Learning was interrupted"}</small>
            </div>
            {!live && (
              <button type="button" class="button small" onClick={() => resumeRun(id)}>
                Resume
              </button>
            )}
            {!live &&
              deleteButton({ name, holds: "documents and progress", erase: () => remove(id) })}
          </li>
        ))}
        {begun.map(({ id, name, updated }) => (
          <li key={id}>
            <div>
              <b>{name}</b>
              <small>Not learned yet · {when.format(updated)}</small>
            </div>
            <button type="button" class="button small" onClick={() => restoreDraft(id)}>
              Continue
            </button>
            {deleteButton({ name, holds: "documents and settings", erase: () => deleteDraft(id) })}
          </li>
        ))}
        {projects.map(({ id, edits: { name }, summary, updated }) =>
          renaming === id ? (
            <Renaming key={id} id={id} name={name} onDone={() => setRenaming("")} />
          ) : (
            <li key={id}>
              <div>
                <a href={`#project=${id}`}>{name}</a>
                <small>
                  {summary} · {unsaved.value.has(id) ? "not stored" : when.format(updated)}
                </small>
              </div>
              <button
                type="button"
                class="button quiet small"
                aria-label={`Rename ${name}`}
                onClick={() => setRenaming(id)}
              >
                Rename
              </button>
              {deleteButton({ name, holds: "model, names and notes", erase: () => remove(id) })}
            </li>
          ),
        )}
      </ul>
      {doomed && (
        <Dialog title={`Delete “${doomed.name}”?`} onClose={() => setDoomed(null)}>
          <p>
            Its {doomed.holds} will be removed from this browser for good. Your own files are not
            touched.
          </p>
          <div class="buttons end">
            <button type="button" class="button" onClick={() => setDoomed(null)}>
              Keep it
            </button>
            <button
              type="button"
              class="button danger"
              onClick={() => {
                doomed.erase();
                setDoomed(null);
              }}
            >
              Delete for good
            </button>
          </div>
        </Dialog>
      )}
    </section>
  );
}
