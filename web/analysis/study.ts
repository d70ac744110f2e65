import { mean, sum, variance } from "d3";
import type { Column, Corpus } from "../../shared/corpus.ts";
import type { NodeId } from "../../shared/model.ts";
import { memo } from "../base/memo.ts";
import { columnOf, type DocumentShares } from "../topics/document-shares.ts";
import type { Cut, Node, Topics } from "../topics/topics.ts";
import { Family } from "./family.ts";
import { columnNamed, type Grouping, groupingFor } from "./metadata.ts";
import { type Cells, meansIn, type Observations, observationsOf } from "./observations.ts";

/** A topic, a theme or a code. A code has no id. */
export interface Subject {
  id: NodeId | null;
  name: string;
  hidden?: boolean;
  /** Its colour, as a theme's. */
  hue: number;
  /** How much of it each document has, from 0 to 1. It must not be changed. */
  values(): ArrayLike<number>;
}

/** All the topics, a cut of themes, or the codes. */
export interface Subjects {
  noun: "topic" | "theme" | "code";
  subjects: Subject[];
  /** 1 for each document that counts. */
  counted: Uint8Array;
  /** Codes whose counts no sample has checked. */
  unchecked?: boolean;
  /** Says which counts a check has shown to be wrong. */
  miscounts?: string;
}

/** The topics or the themes of a cut, each in the colour of the theme that holds it. */
export function cutSubjects(topics: Topics, { nodes }: Cut, themes = topics.themes()): Subjects {
  const documentShares = topics.documentShares as DocumentShares;
  return {
    noun: nodes === topics.all ? "topic" : "theme",
    subjects: nodes.map(
      (node: Node): Subject => ({
        id: node.id,
        name: node.name,
        hidden: node.hidden,
        hue: (node.kind === "topic" ? themes.holding(node) : node).hue,
        values: () => columnOf(documentShares, node),
      }),
    ),
    counted: documentShares.counted,
  };
}

export function codeSubjects(
  codes: { name: string; has: Uint8Array }[],
  passes?: Uint8Array | null,
): Subjects {
  return {
    noun: "code",
    subjects: codes.map(({ name, has }, hue) => ({ id: null, name, hue, values: () => has })),
    counted: passes ?? new Uint8Array(codes[0].has.length).fill(1),
  };
}

/** Subjects against one column of the metadata. Every analysis starts from one. */
export interface Study extends Subjects {
  corpus: Corpus;
  column: Column;
  by: Grouping;
  observations: Observations;
}

export function studyOf(
  corpus: Corpus,
  subjects: Subjects,
  wishes: { column?: string | null; per?: string | null; cluster?: string | null },
): Study {
  const by = groupingFor(corpus, wishes);
  const column = columnNamed(corpus, by.name);
  const observations = observationsOf(corpus, subjects.counted, column, wishes.cluster);
  return { ...subjects, corpus, column, by, observations };
}

/** How many documents, and how many independent observations they make. */
export interface Size {
  documents: number;
  texts: number;
}

/** So many observations show by themselves how high a subject's share can be. */
const ENOUGH_CELLS = 60;

/** From 0 where observations are all alike, to 1 where each is wholly one subject or another. */
const unlikeness = memo((cells: Cells) =>
  memo((subjects: Subject[]): number => {
    const all = subjects.map((subject) => meansIn(cells, subject.values()));
    const most = sum(all, (means) => (mean(means) ?? 0) * (1 - (mean(means) ?? 0)));
    return Math.min(1, sum(all, (means) => variance(means)) / most) || 0;
  }),
);

/** The family of one subject's `means`. If some of a few texts are wholly on other subjects, the next may be on this. */
export function familyIn(cells: Cells, subjects: Subject[], means: Float64Array): Family | null {
  const reach = means.length < ENOUGH_CELLS ? unlikeness(cells)(subjects) : 0;
  return Family.of(means, cells.weights, [0, 1], reach);
}
