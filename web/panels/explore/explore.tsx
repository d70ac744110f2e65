import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { hasCounts } from "../../../shared/project.ts";
import { shownTopics } from "../../state/address/filter.ts";
import { chosenGrouping } from "../../state/address/grouping.ts";
import { embedded } from "../../state/address/screen.ts";
import { selected, selectedDocument, word } from "../../state/address/selection.ts";
import { place } from "../../state/address/url.ts";
import * as current from "../../state/project/project.ts";
import { useRewind } from "../../ui/rewind.ts";
import { HistoryButtons } from "../history-buttons.tsx";
import { ProjectName } from "../share/project-name.tsx";
import { ShareButton } from "../share/share.tsx";
import { SteerView } from "../steer/steer-view.tsx";
import { steerable } from "../steer/topic-steering.tsx";
import { WhatChanged } from "../steer/what-changed.tsx";
import { currentView, Tabs } from "../tabs.tsx";
import { ExportMenu } from "./export-menu.tsx";
import { FilterBar, FilterButton, nothingPasses } from "./filter/filter-bar.tsx";
import { DocumentPanel } from "./inspector/document-panel.tsx";
import { NodePanel } from "./inspector/node-panel.tsx";
import { WordPanel } from "./inspector/word-panel.tsx";
import { CompareView } from "./models/compare-view.tsx";
import { ModelPanel } from "./models/model-panel.tsx";
import { ReportDialog, reporting } from "./report-dialog.tsx";
import { leavePanel, revealPanel } from "./reveal.ts";
import type { Open, Whole } from "./rows.tsx";
import { Search } from "./search.tsx";
import { DocumentsView } from "./views/documents-view.tsx";
import { MaskView } from "./views/mask-view.tsx";
import { MetadataView } from "./views/metadata-view.tsx";
import { NewTextView } from "./views/new-text-view.tsx";
import { OverviewView } from "./views/overview-view.tsx";
import { TopicsView } from "./views/topics-view.tsx";
import { TreeView } from "./views/tree-view.tsx";

/** A view that `needs` something is shown only for a whole project that has it. */
type View = {
  label: string;
  /** It is not about the documents, and has no use for the inspector or the filter. */
  wide?: boolean;
  seldom?: boolean;
} & (
  | { View(props: Open): JSX.Element; needs?: undefined }
  | { View(props: Whole): JSX.Element; needs(whole: Whole): unknown }
);

const VIEWS: Record<string, View> = {
  overview: { label: "Overview", View: OverviewView },
  tree: { label: "Tree", View: TreeView },
  topics: { label: "Topics", View: TopicsView },
  mask: { label: "Mask", View: MaskView, needs: () => true },
  documents: { label: "Documents", View: DocumentsView, needs: ({ project }) => project.corpus },
  metadata: {
    label: "Metadata",
    View: MetadataView,
    needs: ({ topics }) => topics.documentShares && chosenGrouping.value,
  },
  steer: { label: "Steer", View: SteerView, needs: ({ project }) => steerable(project) },
  new: { label: "New text", View: NewTextView, needs: () => true, wide: true, seldom: true },
  compare: {
    label: "Compare models",
    seldom: true,
    View: CompareView,
    needs: ({ project }) =>
      project.comparisons.length > 0 || (hasCounts(project) && !embedded.value),
    wide: true,
  },
};

/** An address that names no view opens on the tree if it speaks of the tree, or is for an iframe. */
function usualView(): string {
  const { embed, theme, branch, fold, islands, links, pasted } = place.value;
  return embed || theme || branch || fold || islands || links || pasted ? "tree" : "overview";
}

function Inspector({ topics, project, view }: Open & { view: string }): JSX.Element {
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
      ) : node ? (
        <NodePanel topics={topics} project={project} node={node} />
      ) : (
        <ModelPanel topics={topics} project={project} listThemes={view !== "overview"} />
      )}
    </aside>
  );
}

export function Explore(): JSX.Element | null {
  const [explored, topics, project] = [
    current.explored.value,
    shownTopics.value,
    current.project.value,
  ];
  if (!explored || !topics) return null;
  const views = Object.fromEntries(
    Object.entries(VIEWS).filter(
      ([, { needs }]) => !needs || (project && needs({ topics, project })),
    ),
  );
  const view = currentView(views, usualView());
  const { View, wide } = views[view];
  const blocked = !wide && nothingPasses({ topics, project });
  return (
    <main class="workspace">
      <div class="bar">
        <ProjectName name={explored.name} />
        <Tabs views={views} current={view} />
        <div class="actions">
          <Search topics={topics} project={project} />
          {project?.corpus && !wide && <FilterButton />}
          <HistoryButtons />
          {!embedded.value && <ExportMenu explored={explored} />}
          {!embedded.value && <ShareButton saved={explored} />}
        </div>
      </div>
      {!wide && <FilterBar topics={topics} project={project} />}
      {reporting.value && <ReportDialog explored={explored} />}
      <div class={wide || blocked ? "split wide" : "split"}>
        <div class="stage">
          {blocked || <View topics={topics} project={project as Whole["project"]} />}
        </div>
        {!wide && !blocked && <Inspector topics={topics} project={project} view={view} />}
      </div>
    </main>
  );
}
