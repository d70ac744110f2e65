import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Project } from "../../../shared/project.ts";
import { download } from "../../exports/download.ts";
import { EXPORTS, type ExportKind } from "../../exports/kinds.ts";
import { canUndo, undo } from "../../state/annotations.ts";
import { saveFile } from "../../state/library.ts";
import { report } from "../../state/messages.ts";
import { project as open } from "../../state/project.ts";
import { embedded } from "../../state/screen.ts";
import { selectedDocument, topic, word } from "../../state/selection.ts";
import { groupingsOf } from "../../topics/metadata.ts";
import { topicName } from "../../topics/words.ts";
import { Icon } from "../../ui/icon.tsx";
import { Popover } from "../../ui/popover.tsx";
import { ProjectName } from "../share/project-name.tsx";
import { ShareButton } from "../share/share.tsx";
import { currentView, Tabs } from "../tabs.tsx";
import { CompareView } from "./compare-view.tsx";
import { DocumentPanel } from "./document-panel.tsx";
import { DocumentsView } from "./documents-view.tsx";
import { MaskView } from "./mask-view.tsx";
import { MetadataView } from "./metadata-view.tsx";
import { NewTextView } from "./new-text-view.tsx";
import { Overview } from "./overview.tsx";
import type { Open } from "./rows.tsx";
import { Search } from "./search.tsx";
import { TopicPanel } from "./topic-panel.tsx";
import { TopicsView } from "./topics-view.tsx";
import { TreeView } from "./tree-view.tsx";
import { WordPanel } from "./word-panel.tsx";

interface View {
  label: string;
  View(props: Open): JSX.Element;
  needs?(project: Project): unknown;
  /** It has no use for the inspector. */
  wide?: boolean;
}

const VIEWS: Record<string, View> = {
  tree: { label: "Tree", View: TreeView },
  topics: { label: "Topics", View: TopicsView },
  mask: { label: "Mask", View: MaskView },
  documents: { label: "Documents", View: DocumentsView, needs: ({ posteriors }) => posteriors },
  metadata: {
    label: "Metadata",
    View: MetadataView,
    needs: ({ posteriors, corpus }) => posteriors && corpus && groupingsOf(corpus).length > 0,
  },
  new: { label: "New text", View: NewTextView, needs: ({ sketch }) => !sketch, wide: true },
  compare: {
    label: "Compare",
    View: CompareView,
    needs: ({ corpus, comparisons }) =>
      (corpus?.counts.words && !embedded.value) || comparisons.length > 0,
    wide: true,
  },
};

function ExportMenu({ project }: Open): JSX.Element {
  const kinds = (Object.keys(EXPORTS) as ExportKind[]).filter(
    (kind) =>
      (kind !== "documents" || project.posteriors) && (kind !== "parameters" || !project.sketch),
  );
  const save = async (kind: ExportKind): Promise<void> =>
    download(EXPORTS[kind].make(project), `${project.name} ${kind}`, EXPORTS[kind].extension);
  return (
    <Popover class="button" face="Export" menu>
      <button type="button" onClick={() => saveFile(project)}>
        The whole project <small>.espalier</small>
      </button>
      {kinds.map((kind) => (
        <button key={kind} type="button" onClick={() => save(kind).catch(report)}>
          {EXPORTS[kind].label} <small>.{EXPORTS[kind].extension}</small>
        </button>
      ))}
    </Popover>
  );
}

function Inspector({ project }: Open): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const [d, w, t] = [selectedDocument.value, word.value, topic.value];
  const subject =
    d !== null
      ? `Document ${d + 1}`
      : w !== null
        ? `Word ${project.fit.model.vocabulary[w]}`
        : t !== null
          ? `Topic ${t + 1}`
          : "";
  useLayoutEffect(() => box.current?.scrollTo(0, 0), [subject]);
  return (
    <aside ref={box} class="inspector" aria-label="Selection">
      <output class="offstage">
        {subject}
        {d === null && w === null && t !== null && `: ${topicName(project, t)}`}
      </output>
      {d !== null ? (
        <DocumentPanel project={project} d={d} />
      ) : w !== null ? (
        <WordPanel project={project} word={w} />
      ) : t !== null ? (
        <TopicPanel project={project} topic={t} />
      ) : (
        <Overview project={project} />
      )}
    </aside>
  );
}

export function Explore(): JSX.Element | null {
  const project = open.value;
  if (!project) return null;
  const views = Object.fromEntries(
    Object.entries(VIEWS).filter(([, view]) => view.needs?.(project) ?? view.needs === undefined),
  );
  const { View, wide } = views[currentView(views)];
  return (
    <main class="workspace">
      <div class="bar">
        <ProjectName name={project.name} />
        <Tabs views={views} />
        <div class="actions">
          <Search project={project} />
          {canUndo.value && (
            <button
              type="button"
              class="button quiet"
              aria-label="Undo"
              title="Undo"
              onClick={undo}
            >
              <Icon name="undo" />
            </button>
          )}
          {!embedded.value && <ExportMenu project={project} />}
          {!embedded.value && <ShareButton saved={project} />}
        </div>
      </div>
      <div class={wide ? "split wide" : "split"}>
        <div class="stage">
          <View project={project} />
        </div>
        {!wide && <Inspector project={project} />}
      </div>
    </main>
  );
}
