import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Project } from "../../../shared/project.ts";
import { reading } from "../../state/address/screen.ts";
import { commit } from "../../state/project/history.ts";
import { chooseSending } from "../../state/storage/sending.ts";
import { Text } from "../../ui/fields.tsx";
import { Icon } from "../../ui/icon.tsx";

/** The title is the copy's alone. */
export function TitleAndIntroduction({
  project,
  title,
}: {
  project: Project;
  title: string;
}): JSX.Element {
  const write = (label: string, change: Partial<Project>): void =>
    void commit<Project>(label, (open) => ({ ...open, ...change }), { typing: true });
  return (
    <div class="title-fields">
      <Text
        label="Title"
        value={title}
        live
        onCommit={(typed) => typed && chooseSending({ title: typed })}
      />
      <Text
        label="Introduction"
        rows={2}
        placeholder="An introduction: what these texts are, and what to look at"
        value={project.introduction ?? ""}
        live
        onCommit={(introduction) => write("Write the introduction", { introduction })}
      />
    </div>
  );
}

/** What the reader of a shared page sees first, whichever view it opens on. */
export function Introduction({ project }: { project: Project | null }): JSX.Element | null {
  const [closed, setClosed] = useState(false);
  if (closed || !reading.value || !project?.introduction) return null;
  return (
    <section class="introduction" aria-label="Introduction">
      <p class="prose" dir="auto">
        {project.introduction}
      </p>
      <button
        type="button"
        class="button quiet"
        aria-label="Close the introduction"
        onClick={() => setClosed(true)}
      >
        <Icon name="close" />
      </button>
    </section>
  );
}
