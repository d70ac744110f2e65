import type { Filter } from "../../shared/filter-options.ts";
import type { Fit } from "../../shared/fit.ts";
import type { Posteriors } from "../../shared/posteriors.ts";
import { hasCounts, type Project } from "../../shared/project.ts";
import { codeColumns } from "../codes/columns.ts";
import { countCodes } from "../codes/counts.ts";
import { withSortedModel } from "../documents/vocabulary.ts";
import { codebookText } from "../editing/codebook.ts";
import { codedFile, countRows, type WorkbookWriter, wholeCodebook } from "./coded.ts";
import { commandsFor, filteredExports } from "./commands.ts";
import { csv } from "./csv.ts";
import { graphml } from "./graphml.ts";
import { parametersOf } from "./parameters.ts";
import {
  linkRows,
  type Outlook,
  probabilityRows,
  shareRows,
  topicRows,
  weightsLast,
  wordRows,
} from "./tables.ts";

/** What an export is made from. */
export interface Subject extends Outlook {
  /** Null for a link. */
  project: Project | null;
  /** What its documents were picked by. */
  filter?: Filter | null;
  /** Works out the posteriors of a project that has its word counts. They are too large to keep. */
  infer(project: Project): Promise<Posteriors>;
  /** Given where an .xlsx is wanted, of a kind that can also be a CSV. */
  workbook?: WorkbookWriter;
  /** A person will open it, and not a program that may count its columns. */
  forReading?: boolean;
}

interface Kind {
  label: string;
  extension: string;
  /** Its label when it lists themes, if it can. */
  ofThemes?: string;
  /** Gives the function that makes it, or null if the subject lacks what it needs. */
  maker(subject: Subject): (() => Blob | Promise<Blob>) | null;
  /** Why it cannot be made, where that is not for want of the documents. */
  lacking?: string;
}

/** The model, with no trace of the order in which the texts had its words. */
const unordered = (project: Project): Fit =>
  (project.tokenizing ? withSortedModel(project) : project).fit;

const KINDS = {
  topics: {
    label: "Table of topics",
    ofThemes: "Table of themes",
    extension: "csv",
    maker: (subject) => () =>
      csv(subject.forReading ? weightsLast(topicRows(subject)) : topicRows(subject)),
  },
  shares: {
    label: "Documents' shares of topics",
    ofThemes: "Documents' shares of themes",
    extension: "csv",
    maker({ project, topics: { documentShares }, level }) {
      const corpus = project?.corpus;
      return corpus && documentShares ? () => csv(shareRows(corpus, documentShares, level)) : null;
    },
  },
  coded: {
    label: "Coded documents",
    extension: "csv",
    maker: ({ project, workbook }) =>
      project && codeColumns(project).length > 0 ? () => codedFile(project, workbook) : null,
    lacking: "This model has no coded documents. Make codes with edit --codebook.",
  },
  codes: {
    label: "Counts of codes",
    extension: "csv",
    maker({ project }) {
      const counts = project && countCodes(project);
      return counts && (() => csv(countRows(counts)));
    },
    lacking: "This model has no codes. Make some with edit --codebook.",
  },
  documents: {
    label: "Documents' probabilities",
    extension: "csv",
    maker({ project, infer }) {
      const corpus = project?.corpus;
      if (!corpus || !(project.posteriors || hasCounts(project))) return null;
      return async () =>
        csv(
          probabilityRows(
            corpus,
            project.posteriors ?? (await infer(project)),
            project.fit.model.ids,
          ),
        );
    },
  },
  words: {
    label: "Words and weights",
    extension: "csv",
    maker:
      ({ topics, project }) =>
      () =>
        csv(wordRows(topics, project && unordered(project))),
  },
  links: {
    label: "Links",
    extension: "csv",
    maker:
      ({ topics }) =>
      () =>
        csv(linkRows(topics)),
  },
  graphml: {
    label: "Tree",
    extension: "graphml",
    maker: (subject) => () => new Blob([graphml(subject)]),
  },
  parameters: {
    label: "Parameters",
    extension: "json",
    maker: ({ project }) =>
      project && (() => new Blob([JSON.stringify(parametersOf(unordered(project).model))])),
  },
  codebook: {
    label: "Codebook",
    extension: "txt",
    maker({ topics, project }) {
      const codebook = wholeCodebook(topics, project);
      return codebook.length > 0 ? () => new Blob([codebookText(codebook)]) : null;
    },
    lacking: "This model has no codes, and no themes of your own. Make some with edit --codebook.",
  },
  commands: {
    label: "Commands that repeat it",
    extension: "sh",
    maker({ project, filter }) {
      const commands =
        project && commandsFor(project)?.concat(filter ? filteredExports(filter) : []);
      return commands ? () => new Blob([`set -e\n${commands.join("\n")}\n`]) : null;
    },
    lacking:
      "This model cannot be repeated: its log was left out, it is from an earlier version, or its learning was stopped.",
  },
} satisfies Record<string, Kind>;

export type ExportKind = keyof typeof KINDS;

/** The data exports of the page and of `export --as`. */
export const EXPORTS: Record<ExportKind, Kind> = KINDS;
