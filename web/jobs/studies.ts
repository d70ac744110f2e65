import { InputError } from "../../shared/errors.ts";
import type { Project } from "../../shared/project.ts";
import {
  describeContrast,
  describeEffects,
  describeLines,
  describeOutcomes,
  describeTrends,
  describeWording,
} from "../analysis/captions.ts";
import { type Contrast, contrastOf, sidesIn, type Wish } from "../analysis/contrast.ts";
import { type Effects, effectsOf } from "../analysis/effects.ts";
import { groupingFor } from "../analysis/metadata.ts";
import { type Outcomes, outcomesOf } from "../analysis/outcome.ts";
import { cutSubjects, type Study, studyOf } from "../analysis/study.ts";
import { linesOf, sizesOf, trendOf } from "../analysis/trends.ts";
import { type Favoured, type Wording, wordingOf } from "../analysis/wording.ts";
import { codesAsSubjects } from "../codes/subjects.ts";
import { quoter } from "../documents/quoter.ts";
import { filtered } from "../documents/subset.ts";
import {
  type DifferenceRecord,
  differenceRecords,
  type EffectRecord,
  effectRecords,
  lineRecords,
  type OutcomeRecord,
  outcomeRecords,
  type TrendRecord,
  trendRecords,
} from "../exports/analyses.ts";
import { type Question, subjectOf } from "./questions.ts";

// Topics, themes or codes against the metadata, for the command line and the API.

export type StudyQuestion = Question & {
  codes?: boolean;
  adjust?: string | null;
  reference?: string | null;
  by?: string | null;
  topic?: number | null;
  code?: string | null;
};

function studyIn(project: Project, question: StudyQuestion): Study {
  if (question.codes || question.code) {
    if (question.themes) throw new InputError("Give one of --codes and --themes.");
    const some = filtered(project, question);
    const subjects = codesAsSubjects(some);
    return studyOf(some.corpus as Study["corpus"], subjects, question);
  }
  const { corpus, topics } = subjectOf(project, question);
  const node = topics.node(question.topic);
  const cut = node
    ? topics.peersOf(node, topics.themes(question.themes))
    : topics.cut(question.themes);
  return studyOf(corpus, cutSubjects(topics, cut), question);
}

export interface StudyRecord {
  column: string;
  /** The column whose values are the observations. It was `found` if nobody asked for it. */
  unit?: { name: string; found: boolean };
  caption: string;
}

function about({ by, observations: { source, found } }: Study, caption: string): StudyRecord {
  return { column: by.name, ...(source && { unit: { name: source.name, found } }), caption };
}

/** More records than this would not fit in one JSON text. */
const MOST_RECORDS = 500_000;

/** With very many groups only the largest are given, and `groupsLeftOut` counts the rest. */
export type TrendsRecord = StudyRecord & { shares: TrendRecord[]; groupsLeftOut: number };

export function trendsIn(project: Project, question: StudyQuestion): TrendsRecord {
  const study = studyIn(project, question);
  const { by, subjects, corpus } = study;
  const room = Math.floor(MOST_RECORDS / subjects.length);
  const { length } = sizesOf(study);
  if (!question.by) {
    const sizes = sizesOf(study, room);
    return {
      ...about(study, describeTrends(study, sizes, sizes.length)),
      shares: subjects.flatMap((one) => trendRecords(by, one, trendOf(study, one, { sizes }))),
      groupsLeftOut: length - sizes.length,
    };
  }
  if (question.by === by.name)
    throw new InputError(
      `The shares are by ${by.name} already. Name another with --by or --column.`,
    );
  if (length > room) throw new InputError(`${by.name} has too many values to divide further.`);
  const second = groupingFor(corpus, { column: question.by });
  const lines = linesOf(study, second, Math.floor(room / length));
  const all = sizesOf({ ...study, by: second }).length;
  return {
    ...about(study, describeLines(study, lines)),
    shares: subjects.flatMap((one) => lineRecords(study, lines, one)),
    groupsLeftOut: all - lines.groups.length,
  };
}

function wishIn({ group, versus, adjust }: StudyQuestion): Wish {
  if (!group) throw new InputError("Say what to compare: --group VALUE.");
  return { group, versus, adjust };
}

export type ContrastRecord = StudyRecord &
  Omit<Contrast, "differences"> & {
    /** How many documents of each side have no source, and so stand alone. */
    unit?: { blanks: number[] };
    differences: DifferenceRecord[];
  };

export function contrastIn(project: Project, question: StudyQuestion): ContrastRecord {
  const [wish, study] = [wishIn(question), studyIn(project, question)];
  const contrast = contrastOf(study, wish);
  const { unit, ...record } = about(study, describeContrast(study, contrast));
  const blanksIn = (side: number): number =>
    sidesIn(study, wish).of.filter(
      (own, d) => own === side && !study.observations.source?.values[d],
    ).length;
  return {
    ...record,
    ...(unit && { unit: { ...unit, blanks: [0, 1].map(blanksIn) } }),
    ...contrast,
    differences: differenceRecords(study, contrast),
  };
}

function namedStudyIn(project: Project, question: StudyQuestion): Study {
  if (!question.column) throw new InputError("Say which column: --column NAME.");
  return studyIn(project, question);
}

export type EffectsRecord = StudyRecord &
  Omit<Effects, "effects" | "fewest"> & { effects: EffectRecord[] };

export function effectsIn(project: Project, question: StudyQuestion): EffectsRecord {
  const study = namedStudyIn(project, question);
  const found = effectsOf(study, question);
  const { fewest: _, ...rest } = found;
  return {
    ...about(study, describeEffects(study, found)),
    ...rest,
    effects: effectRecords(study, found),
  };
}

export type OutcomesRecord = StudyRecord &
  Omit<Outcomes, "outcomes"> & { outcomes: OutcomeRecord[] };

export function outcomesIn(project: Project, question: StudyQuestion): OutcomesRecord {
  const study = namedStudyIn(project, question);
  const found = outcomesOf(study);
  return {
    ...about(study, describeOutcomes(study, found)),
    ...found,
    outcomes: outcomeRecords(study, found),
  };
}

interface FavouredRecord extends Omit<Favoured, "documents"> {
  documents: number;
  /** Null without texts. */
  quotation: { id: string; text: string } | null;
}

export type WordingRecord = StudyRecord & {
  sides: (Omit<Wording, "words" | "commonest"> & {
    words: FavouredRecord[];
    commonest: string[];
  })[];
};

export function wordingIn(project: Project, question: StudyQuestion): WordingRecord {
  const { topic, code } = question;
  if (!topic === !code) throw new InputError("Give one of --topic ID and --code NAME.");
  const [wish, study] = [wishIn(question), studyIn(project, question)];
  const subject = study.subjects.find(({ id, name }) => (code ? name === code : id === topic));
  if (!subject)
    throw new InputError(
      code ? `There is no code "${code}".` : `There is no topic or theme ${topic}.`,
    );
  const sides = wordingOf(study, subject, wish);
  const quote = quoter({ ...project, corpus: study.corpus });
  const recordOf = (favoured: Favoured): FavouredRecord => {
    const found = quote(favoured);
    return {
      ...favoured,
      documents: favoured.documents.length,
      quotation: found && {
        id: study.corpus.documentIds[found.document],
        text: found.before + found.match + found.after,
      },
    };
  };
  return {
    ...about(study, describeWording(study, sides)),
    sides: sides.map((side) => ({
      ...side,
      words: side.words.map(recordOf),
      commonest: side.commonest.map(({ word }) => word),
    })),
  };
}
