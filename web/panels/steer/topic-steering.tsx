import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Project } from "../../../shared/project.ts";
import { countCodes, describeCount, isUnchecked, miscountOf } from "../../codes/counts.ts";
import { sameName } from "../../editing/annotate.ts";
import { obstacle } from "../../jobs/edit.ts";
import { passes } from "../../state/address/filter.ts";
import { reading } from "../../state/address/screen.ts";
import { steer, steering } from "../../state/project/steering.ts";
import type { Node, Topics } from "../../topics/topics.ts";
import { Icon } from "../../ui/icon.tsx";
import type { Open } from "../explore/rows.tsx";
import { Entry } from "./entry.tsx";
import { MergeDialog } from "./merge-dialog.tsx";
import { MoveDialog } from "./move-dialog.tsx";

/** Whether the model can be edited here. */
export function steerable(project: Project | null): project is Project {
  return project?.shares != null && obstacle(project) === null && !reading.value;
}

/** How many of a topic's words are offered for taking out. */
const OFFERED = 15;

function WordEditor({ topics, node }: { topics: Topics; node: Node }): JSX.Element {
  const { id } = node;
  return (
    <div class="word-editor">
      <div class="chips">
        {topics.words(node, OFFERED).map(({ word }) => (
          <button
            key={word}
            type="button"
            class="chip"
            aria-label={`Take out ${word}`}
            onClick={() => steer({ takeOut: [{ id, word }] })}
          >
            {word} <Icon name="close" />
          </button>
        ))}
      </div>
      <Entry label="Add a word" action="Add" onEnter={(word) => steer({ add: [{ id, word }] })} />
    </div>
  );
}

/** A theme leads few of the documents that mention it, so its code's count stands beside its own. */
function Mentions({ project, node }: { project: Project; node: Node }): JSX.Element | null {
  const counts = countCodes(project, passes.value);
  const code = counts?.codes.find(({ name }) => sameName(name, node.name));
  if (!counts || !code) return null;
  return (
    <p class="muted">
      The figures above are for what the documents are mostly about. Under Codes, it is mentioned in{" "}
      {describeCount(code, counts)}
      {isUnchecked(code) && ", unchecked"}
      {miscountOf(code) && `, ${miscountOf(code)}`}.
    </p>
  );
}

/** The edits of one topic, or of one of the user's own themes. */
export function NodeSteering({ topics, project, node }: Open & { node: Node }): JSX.Element | null {
  const [open, setOpen] = useState<"merge" | "words" | "move" | null>(null);
  if (!steerable(project)) return null;
  const { id } = node;
  const alone = topics.all.length === 1;
  const action = (label: string, run: () => unknown, barred = false): JSX.Element => (
    <button type="button" class="button small" disabled={barred} onClick={run}>
      {label}
    </button>
  );
  if (node.kind === "theme")
    return node.own && id !== topics.source.mine.other ? (
      <>
        <Mentions project={project} node={node} />
        <div class="buttons">{action("Disband this theme", () => steer({ disband: [id] }))}</div>
      </>
    ) : null;
  return (
    <div class="steering" aria-busy={steering.value}>
      <div class="buttons">
        {action("Merge…", () => setOpen("merge"), alone)}
        {action("Split", () => steer({ split: [id] }))}
        {action("Remove", () => steer({ remove: [id] }), alone)}
        <button
          type="button"
          class="button small"
          aria-pressed={open === "words"}
          onClick={() => setOpen(open === "words" ? null : "words")}
        >
          Words
        </button>
        {action("Move…", () => setOpen("move"))}
      </div>
      {open === "words" && <WordEditor topics={topics} node={node} />}
      {open === "move" && <MoveDialog topics={topics} node={node} onClose={() => setOpen(null)} />}
      {open === "merge" && (
        <MergeDialog topics={topics} node={node} onClose={() => setOpen(null)} />
      )}
    </div>
  );
}
