import type { Project } from "../../shared/project.ts";
import { csv } from "./csv.ts";
import { graphml } from "./graphml.ts";
import { parametersOf } from "./parameters.ts";
import { documentRows, linkRows, topicRows, wordRows } from "./tables.ts";

interface Kind {
  label: string;
  extension: string;
  make(project: Project): Blob;
}

/** The data exports of the page and of `export --as`. */
export const EXPORTS = {
  topics: { label: "Topics", extension: "csv", make: (project) => csv(topicRows(project)) },
  words: {
    label: "Words and weights",
    extension: "csv",
    make: (project) => csv(wordRows(project)),
  },
  documents: {
    label: "Documents by topic",
    extension: "csv",
    make: (project) => csv(documentRows(project)),
  },
  links: { label: "Links", extension: "csv", make: (project) => csv(linkRows(project)) },
  graphml: { label: "Tree", extension: "graphml", make: (project) => new Blob([graphml(project)]) },
  parameters: {
    label: "Parameters",
    extension: "json",
    make: ({ fit }) => new Blob([JSON.stringify(parametersOf(fit.model))]),
  },
} satisfies Record<string, Kind>;

export type ExportKind = keyof typeof EXPORTS;
