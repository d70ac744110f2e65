import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { hasCounts } from "../../../shared/project.ts";
import * as current from "../../state/project.ts";
import { embedded } from "../../state/screen.ts";
import { selected, selectedDocument, word } from "../../state/selection.ts";
import { groupingsOf } from "../../topics/metadata.ts";
import { HistoryButtons } from "../history-buttons.tsx";
import { ProjectName } from "../share/project-name.tsx";
import { ShareButton } from "../share/share.tsx";
import { currentView, Tabs } from "../tabs.tsx";
import { CompareView } from "./compare-view.tsx";
import { DocumentPanel } from "./document-panel.tsx";
import { DocumentsView } from "./documents-view.tsx";
import { ExportMenu } from "./export-menu.tsx";
import { MaskView } from "./mask-view.tsx";
import { MetadataView } from "./metadata-view.tsx";
import { NewTextView } from "./new-text-view.tsx";
import { NodePanel } from "./node-panel.tsx";
import { Overview } from "./overview.tsx";
import type { Open, Whole } from "./rows.tsx";
import { Search } from "./search.tsx";
import { TopicsView } from "./topics-view.tsx";
import { TreeView } from "./tree-view.tsx";
import { WordPanel } from "./word-panel.tsx";

/** A view that `needs` something is shown only for a whole project that has it. */
type View = { label: string /** It has no use for the inspector. */; wide?: boolean } & (
  | { View(props: Open): JSX.Element; needs?: undefined }
  | { View(props: Whole): JSX.Element; needs(whole: Whole): unknown }
);

const VIEWS: Record<string, View> = {
  tree: { label: "Tree", View: TreeView },
  topics: { label: "Topics", View: TopicsView },
  mask: { label: "Mask", View: MaskView, needs: () => true },
  documents: { label: "Documents", View: DocumentsView, needs: ({ project }) => project.corpus },
  metadata: {
    label: "Metadata",
    View: MetadataView,
    needs: ({ topics, project: { corpus } }) =>
      topics.division && corpus && groupingsOf(corpus).length > 0,
  },
  new: { label: "New text", View: NewTextView, needs: () => true, wide: true },
  compare: {
    label: "Compare",
    View: CompareView,
    needs: ({ project }) =>
      project.comparisons.length > 0 || (hasCounts(project) && !embedded.value),
    wide: true,
  },
};

function Inspector({ topics, project }: Open): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const [d, w, node] = [selectedDocument.value, word.value, selected.value];
  const subject = d !== null ? `Document ${d + 1}` : w !== null ? `Word ${w}` : (node?.title ?? "");
  useLayoutEffect(() => box.current?.scrollTo(0, 0), [subject]);
  return (
    <aside ref={box} class="inspector" aria-label="Selection">
      <output class="offstage">
        {subject}
        {subject === node?.title && `: ${node.name}`}
      </output>
      {d !== null && project ? (
        <DocumentPanel topics={topics} project={project} d={d} />
      ) : w !== null ? (
        <WordPanel topics={topics} project={project} word={w} />
      ) : node ? (
        <NodePanel topics={topics} project={project} node={node} />
      ) : (
        <Overview topics={topics} project={project} />
      )}
    </aside>
  );
}

export function Explore(): JSX.Element | null {
  const [explored, topics, project] = [
    current.explored.value,
    current.topics.value,
    current.project.value,
  ];
  if (!explored || !topics) return null;
  const views = Object.fromEntries(
    Object.entries(VIEWS).filter(
      ([, { needs }]) => !needs || (project && needs({ topics, project })),
    ),
  );
  const { View, wide } = views[currentView(views)];
  return (
    <main class="workspace">
      <div class="bar">
        <ProjectName name={explored.name} />
        <Tabs views={views} />
        <div class="actions">
          <Search topics={topics} />
          <HistoryButtons />
          {!embedded.value && <ExportMenu topics={topics} project={project} explored={explored} />}
          {!embedded.value && <ShareButton saved={explored} />}
        </div>
      </div>
      <div class={wide ? "split wide" : "split"}>
        <div class="stage">
          <View topics={topics} project={project as Whole["project"]} />
        </div>
        {!wide && <Inspector topics={topics} project={project} />}
      </div>
    </main>
  );
}
