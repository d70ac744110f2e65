import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { shownTopics } from "../../state/address/filter.ts";
import { ofCodes } from "../../state/address/grouping.ts";
import { embedded, reading, working } from "../../state/address/screen.ts";
import { selected, selectedDocument, word } from "../../state/address/selection.ts";
import { place } from "../../state/address/url.ts";
import * as current from "../../state/project/project.ts";
import { useRewind } from "../../ui/rewind.ts";
import { CodesPanel } from "../compare/codes-panel.tsx";
import { HistoryButtons } from "../history-buttons.tsx";
import { Introduction } from "../share/introduction.tsx";
import { ProjectName } from "../share/project-name.tsx";
import { ShareButton } from "../share/share.tsx";
import { WhatChanged } from "../steer/what-changed.tsx";
import { currentView } from "../tabs.tsx";
import { Brand, LookButton, Stored } from "../top.tsx";
import { ExportMenu } from "./export-menu.tsx";
import { FilterBar, FilterButton, nothingPasses } from "./filter/filter-bar.tsx";
import { DocumentPanel } from "./inspector/document-panel.tsx";
import { NodePanel } from "./inspector/node-panel.tsx";
import { WordPanel } from "./inspector/word-panel.tsx";
import { ModelPanel } from "./models/model-panel.tsx";
import { WeightsPanel } from "./models/weights-panel.tsx";
import { Outline } from "./outline.tsx";
import { Present } from "./present.tsx";
import { leavePanel, revealPanel } from "./reveal.ts";
import type { Open, Whole } from "./rows.tsx";
import { Search } from "./search.tsx";
import { Tasks, ViewsOfTask } from "./tasks.tsx";
import { type Task, viewsFor } from "./views.ts";

/** An address that names no view opens on the tree if it speaks of the tree, or is for an iframe. */
function usualView(): string {
  const { embed, theme, fold, pasted } = place.value;
  return embed || theme || fold || pasted ? "tree" : "overview";
}

function Inspector({
  topics,
  project,
  view,
  task,
}: Open & { view: string; task: Task }): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const [d, w, node] = [selectedDocument.value, word.value, selected.value];
  const subject = d !== null ? `Document ${d + 1}` : w !== null ? `Word ${w}` : (node?.title ?? "");
  useRewind(box, [subject]);
  useLayoutEffect(() => {
    if (!subject) leavePanel();
    // Whoever is working in a chart should not have it taken from under their finger.
    else if (!document.querySelector(".plot.fill:is(:hover, :focus-within)")) revealPanel();
  }, [subject]);
  return (
    <aside ref={box} class="inspector" aria-label="Selection">
      <output class="offstage">
        {subject}
        {subject === node?.title && `: ${node.name}`}
      </output>
      <WhatChanged topics={topics} project={project} />
      {d !== null && project ? (
        <DocumentPanel topics={topics} project={project} d={d} />
      ) : w !== null ? (
        <WordPanel topics={topics} project={project} word={w} />
      ) : node && task === "Model details" ? (
        <WeightsPanel topics={topics} node={node} />
      ) : node ? (
        <NodePanel topics={topics} project={project} node={node} />
      ) : view === "metadata" && ofCodes.value && project ? (
        <CodesPanel project={project} />
      ) : view === "tree" ? (
        <section>
          <h2>Outline</h2>
          <Outline topics={topics} />
        </section>
      ) : (
        <ModelPanel topics={topics} project={project} />
      )}
    </aside>
  );
}

export function Explore(): JSX.Element | null {
  // An address with a selection opens on its view all the same, and not on the panel below it.
  useLayoutEffect(() => void scrollTo(0, 0), []);
  const [explored, topics, project] = [
    current.explored.value,
    shownTopics.value,
    current.project.value,
  ];
  if (!explored || !topics) return null;
  if (place.value.view === "present")
    return <Present topics={topics} project={project} name={explored.name} />;
  const views = viewsFor({ topics, project });
  const view = currentView(views, usualView());
  const { View, task, wide, unfiltered } = views[view];
  const blocked = !unfiltered && nothingPasses({ topics, project });
  return (
    <main class="workspace">
      <header class="top project">
        <div class="whose">
          {!embedded.value && <Brand />}
          <ProjectName name={explored.name} />
        </div>
        <Tasks views={views} current={view} />
        {!embedded.value && (
          <div class="actions">
            <Stored />
            <LookButton />
            <ExportMenu explored={explored} />
            {reading.value ? (
              <button type="button" class="button" onClick={() => (working.value = true)}>
                Edit a copy
              </button>
            ) : (
              <ShareButton saved={explored} />
            )}
          </div>
        )}
      </header>
      {!embedded.value && <Introduction project={project} />}
      <div class="bar">
        <ViewsOfTask views={views} current={view} />
        <div class="actions">
          <HistoryButtons />
          <Search topics={topics} project={project} wide={wide} />
          {project?.corpus && !unfiltered && <FilterButton />}
        </div>
      </div>
      {!unfiltered && <FilterBar topics={topics} project={project} />}
      <div class={wide || blocked ? "split wide" : "split"}>
        <div class="stage">
          {blocked || <View topics={topics} project={project as Whole["project"]} />}
        </div>
        {!wide && !blocked && (
          <Inspector topics={topics} project={project} view={view} task={task} />
        )}
      </div>
    </main>
  );
}
