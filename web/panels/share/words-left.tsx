import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Project } from "../../../shared/project.ts";
import { plural } from "../../base/wording.ts";
import { showsNames } from "../../corpus/names.ts";
import { namesLeft } from "../../saved/withhold-words.ts";
import { chooseSending, sending } from "../../state/storage/sending.ts";
import { Note } from "../../ui/parts.tsx";

/** What a copy without the texts still spells out, with a way to keep each name out of it. */
export function WordsLeft({ project }: { project: Project }): JSX.Element {
  const { names } = sending.value;
  const { corpus, fit, foundNames } = project;
  const left = useMemo(() => namesLeft(project), [corpus, fit.model, foundNames]);
  const all = left.every((name) => names.includes(name));
  const toggle = (name: string): void =>
    chooseSending({
      names: names.includes(name) ? names.filter((one) => one !== name) : [...names, name],
    });
  return (
    <Note>
      <p>
        Words that are used only once or twice are kept out too. The topics' other words can be read
        in the copy.{" "}
        {left.length > 0
          ? `They include ${plural(left.length, "word")} that the texts write like names. Press any to keep it out: no figure changes.`
          : showsNames(project)
            ? "The texts write none of them as a name."
            : "Names cannot be told from other words here."}
      </p>
      {left.length > 0 && (
        <div class="chips names-left">
          <button
            type="button"
            class="button small"
            onClick={() => chooseSending({ names: all ? [] : left })}
          >
            {all ? "Let all go" : "Keep all out"}
          </button>
          {left.map((name) => (
            <button
              key={name}
              type="button"
              class="chip"
              aria-label={`Keep out ${name}`}
              aria-pressed={names.includes(name)}
              onClick={() => toggle(name)}
            >
              {name}
            </button>
          ))}
        </div>
      )}
      <p>If a name is missing here, drop it under Steer. Metadata and notes go as they are.</p>
    </Note>
  );
}
