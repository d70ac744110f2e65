import type { JSX } from "preact";
import { hasCounts } from "../../../shared/project.ts";
import { chosenGrouping } from "../../state/address/grouping.ts";
import { reading } from "../../state/address/screen.ts";
import { CheckView } from "../codes/check-view.tsx";
import { CodebookView, mayCode } from "../codes/codebook-view.tsx";
import { CorrectView } from "../codes/correct-view.tsx";
import { HandInView } from "../codes/hand-in-view.tsx";
import { MetadataView } from "../compare/metadata-view.tsx";
import { SearchView } from "../compare/search.tsx";
import { SteerView } from "../steer/steer-view.tsx";
import { steerable } from "../steer/topic-steering.tsx";
import { CompareView } from "./models/compare-view.tsx";
import { FitView } from "./models/fit-view.tsx";
import { LinksView } from "./models/links-view.tsx";
import type { Open, Whole } from "./rows.tsx";
import { DocumentsView } from "./views/documents-view.tsx";
import { MaskView } from "./views/mask-view.tsx";
import { NamesView } from "./views/names-view.tsx";
import { NewTextView } from "./views/new-text-view.tsx";
import { OverviewView } from "./views/overview-view.tsx";
import { TopicsView, WeightsView } from "./views/topics-view.tsx";
import { TreeView } from "./views/tree-view.tsx";

/** What people come to do, each with the question that it answers. One with no view is not shown. */
export const TASKS = {
  Topics: "What is in here?",
  Read: "What do they say?",
  Codes: "How many say it?",
  Compare: "What differs?",
  "Model details": "How well does the model fit?",
};

export type Task = keyof typeof TASKS;

/** A view that `needs` something is shown only for a whole project that has it. */
export type View = {
  task: Task;
  label: string;
  /** It has no use for the filter. */
  unfiltered?: boolean;
  /** It has no use for the inspector, and takes its room. */
  wide?: boolean;
  /** It is only for changing the project, and is not offered to a reader. */
  edits?: boolean;
} & (
  | { View(props: Open): JSX.Element; needs?: undefined }
  | { View(props: Whole): JSX.Element; needs(whole: Whole): unknown }
);

const whole = (): boolean => true;
const coded = ({ project }: Whole): unknown => mayCode(project) && project.coding?.codes.length;
const alone = { wide: true, unfiltered: true };

/** Each view, by its name in the address. A task opens on its first. */
const VIEWS: Record<string, View> = {
  overview: { task: "Topics", label: "Overview", View: OverviewView },
  tree: { task: "Topics", label: "Tree", View: TreeView },
  topics: { task: "Topics", label: "Words", View: TopicsView },
  mask: { task: "Topics", label: "Mask", View: MaskView, needs: whole },
  names: { task: "Topics", label: "Names", View: NamesView, ...alone, edits: true },
  steer: {
    task: "Topics",
    label: "Steer",
    View: SteerView,
    needs: ({ project }) => steerable(project),
  },

  documents: {
    task: "Read",
    label: "Documents",
    View: DocumentsView,
    needs: ({ project }) => project.corpus,
  },
  new: { task: "Read", label: "New text", View: NewTextView, needs: whole, ...alone },

  codes: {
    task: "Codes",
    label: "Codebook",
    View: CodebookView,
    needs: ({ project }) => mayCode(project) || project.coding?.codes.length,
    wide: true,
  },
  correct: { task: "Codes", label: "Correct", View: CorrectView, needs: coded, wide: true },
  check: { task: "Codes", label: "Check", View: CheckView, needs: coded, ...alone },
  "hand-in": { task: "Codes", label: "Hand in", View: HandInView, needs: coded, wide: true },

  metadata: {
    task: "Compare",
    label: "Metadata",
    View: MetadataView,
    needs: ({ topics }) => topics.documentShares && chosenGrouping.value,
  },

  fit: { task: "Model details", label: "Fit", View: FitView, needs: whole, ...alone },
  weights: { task: "Model details", label: "Weights", View: WeightsView, unfiltered: true },
  links: { task: "Model details", label: "Links", View: LinksView, unfiltered: true },
  count: {
    task: "Model details",
    label: "Number of topics",
    View: SearchView,
    needs: ({ project }) => hasCounts(project),
    edits: true,
    ...alone,
  },
  compare: {
    task: "Model details",
    label: "Compare models",
    View: CompareView,
    needs: ({ project }) =>
      project.comparisons.length > 0 || (hasCounts(project) && !reading.value),
    ...alone,
  },
};

/** The views that what is open can fill. */
export function viewsFor({ topics, project }: Open): Record<string, View> {
  return Object.fromEntries(
    Object.entries(VIEWS).filter(
      ([, { needs, edits }]) =>
        !(edits && reading.value) && (!needs || (project && needs({ topics, project }))),
    ),
  );
}
