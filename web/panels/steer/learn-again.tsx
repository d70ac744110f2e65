import type { JSX } from "preact";
import { FIT_OPTIONS } from "../../../shared/fit-options.ts";
import type { Project } from "../../../shared/project.ts";
import { aboutSoMany } from "../../jobs/again.ts";
import { draftFrom, draftOver } from "../../state/check/draft.ts";
import { FileButton } from "../../ui/files.tsx";

/** Fewer and More change the number of topics by this factor. */
const STEP = 1.5;

export function LearnAgain({ project }: { project: Project }): JSX.Element {
  const count = project.fit.model.ids.length;
  const { min, max } = FIT_OPTIONS.topics;
  const resize = (label: string, topics: number): JSX.Element => (
    <button
      type="button"
      class="button small"
      disabled={topics < min || topics > max}
      onClick={() => draftFrom(project, aboutSoMany(project.fit.options, topics))}
    >
      {label}
    </button>
  );
  return (
    <section>
      <h2>Learn again</h2>
      <p class="muted">
        This makes a new project, in which the topics that survive keep their numbers, names, notes
        and themes. To add documents, choose the old files and the new together.
      </p>
      <div class="buttons">
        {resize("Fewer topics", Math.floor(count / STEP))}
        {resize("More topics", Math.ceil(count * STEP))}
        <button type="button" class="button small" onClick={() => draftFrom(project, {})}>
          Other settings…
        </button>
        <FileButton
          class="button small"
          name="again"
          onFiles={(files) => draftOver(project, files)}
        >
          Other documents…
        </FileButton>
      </div>
    </section>
  );
}
