import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { resumeRun } from "../../state/intake.ts";
import { entries, entryFor, remove, rename, unfinished, unsaved } from "../../state/library.ts";
import { Text } from "../../ui/fields.tsx";
import { Dialog } from "../../ui/parts.tsx";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** What is stored in this browser. */
export function Projects({ kind }: { kind: "topics" | "network" }): JSX.Element | null {
  const [renaming, setRenaming] = useState("");
  const [doomed, setDoomed] = useState<{ id: string; name: string } | null>(null);
  const stored = entries.value.filter(({ id }) => !unsaved.value.has(id));
  const projects = [...Array.from(unsaved.value.values(), entryFor), ...stored].filter(
    (entry) => entry.kind === kind,
  );
  const runs = unfinished.value.filter(
    (run) => run.kind === kind && !projects.some(({ id }) => id === run.id),
  );
  if (projects.length + runs.length === 0) return null;
  const Delete = (target: { id: string; name: string }): JSX.Element => (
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
        {runs.map(({ id, name }) => (
          <li key={id}>
            <div>
              <b>{name}</b>
              <small>Learning was interrupted</small>
            </div>
            <button type="button" class="button small" onClick={() => resumeRun(id)}>
              Resume
            </button>
            <Delete id={id} name={name} />
          </li>
        ))}
        {projects.map(({ id, edits: { name }, summary, updated }) => (
          <li key={id}>
            <div>
              {renaming === id ? (
                <Text
                  label="Project name"
                  value={name}
                  onCommit={(typed) => {
                    if (typed) rename(id, typed);
                    setRenaming("");
                  }}
                />
              ) : (
                <a href={`#project=${id}`}>{name}</a>
              )}
              <small>
                {summary} · {unsaved.value.has(id) ? "not stored" : when.format(updated)}
              </small>
            </div>
            <button
              type="button"
              class="button quiet small"
              aria-label={`Rename ${name}`}
              onClick={() => setRenaming(renaming === id ? "" : id)}
            >
              Rename
            </button>
            <Delete id={id} name={name} />
          </li>
        ))}
      </ul>
      {doomed && (
        <Dialog title={`Delete “${doomed.name}”?`} onClose={() => setDoomed(null)}>
          <p>
            Its model, names and notes will be removed from this browser for good. Your own files
            are not touched.
          </p>
          <div class="buttons end">
            <button type="button" class="button" onClick={() => setDoomed(null)}>
              Keep it
            </button>
            <button
              type="button"
              class="button danger"
              onClick={() => {
                remove(doomed.id);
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
