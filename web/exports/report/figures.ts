import type { Corpus } from "../../../shared/corpus.ts";
import { InputError } from "../../../shared/errors.ts";
import type { FigureName, Wishes } from "../../../shared/report.ts";
import { arranged, tableOf } from "../../analysis/agreement.ts";
import { contrastOf } from "../../analysis/contrast.ts";
import { effectsOf } from "../../analysis/effects.ts";
import { groupingFor } from "../../analysis/metadata.ts";
import { outcomesOf } from "../../analysis/outcome.ts";
import { cutSubjects, type Study, studyOf } from "../../analysis/study.ts";
import { linesOf } from "../../analysis/trends.ts";
import { formatCount, plural } from "../../base/wording.ts";
import { codesAsSubjects } from "../../codes/subjects.ts";
import type { Captioned } from "../../figures/captioned.ts";
import { crossCells, crossTable, SIZES, sizeCells } from "../../figures/cross-table.ts";
import { contrastFigure, effectsFigure } from "../../figures/differences.ts";
import { MOST_DOTS, mapFigure } from "../../figures/map.ts";
import { outcomeFigure, outcomeRanking } from "../../figures/outcome.ts";
import { stacksFigure } from "../../figures/stacks.ts";
import { describeTree, treeFigure } from "../../figures/tree.ts";
import { groupLinesFigure, trendFigure } from "../../figures/trend.ts";
import { ABOUT_MAP } from "../../layout/document-map.ts";
import { limbsOf } from "../../layout/limbs.ts";
import type { DocumentShares } from "../../topics/document-shares.ts";
import type { Cut, Topics } from "../../topics/topics.ts";
import { type Cell, type Content, paragraphs } from "./blocks.ts";
import type { Brief } from "./brief.ts";
import { WIDTH } from "./svg.ts";

/** As many as a page holds. */
const [MOST_ROWS, MOST_COLUMNS, MOST_LINES] = [20, 24, 6];

export interface Subject {
  brief: Brief;
  topics: Topics;
  themes: Cut;
}

function refuse(why: string): never {
  throw new InputError(why);
}

function corpusOf({ brief: { explored }, topics }: Subject): Corpus {
  return (
    (topics.documentShares && explored.fit && explored.corpus) ||
    refuse("It is drawn from each document's topics, which this report does not hold.")
  );
}

function cutFor({ topics, themes }: Subject, { level, topic }: Wishes): Cut {
  const node = topics.node(topic);
  return node ? topics.peersOf(node, themes) : level === "themes" ? themes : topics.cut();
}

function studyFor(subject: Subject, wishes: Wishes): Study {
  const { brief, topics, themes } = subject;
  const corpus = corpusOf(subject);
  if (corpus.metadata.length === 0)
    refuse("It needs a column of metadata, and this report holds none.");
  const subjects =
    wishes.level === "codes" || wishes.code
      ? codesAsSubjects(brief.explored)
      : cutSubjects(topics, cutFor(subject, wishes), themes);
  return studyOf(corpus, subjects, wishes);
}

const drawn = ({ title, note, draw }: Captioned): Content => ({
  title,
  blocks: [{ kind: "figure", figure: draw(WIDTH) }, ...paragraphs("note", note)],
});

function oneSubject(subject: Subject, wishes: Wishes): Content {
  const { topic, code, by } = wishes;
  if (!topic && !code) refuse("Say which topic or theme to chart: --topic ID.");
  const study = studyFor(subject, { ...wishes, level: null });
  const one =
    study.subjects.find(({ id, name }) => (code ? name === code : id === topic)) ??
    refuse(code ? `There is no code "${code}".` : `There is no topic or theme ${topic}.`);
  if (!by || by === study.by.name) return drawn(trendFigure(study, one));
  const lines = linesOf(study, groupingFor(study.corpus, { column: by }), MOST_LINES);
  return drawn(groupLinesFigure(study, lines, one));
}

function crossed(study: Study, topics: Topics): Content {
  const { by, subjects } = study;
  const agreement = tableOf(study, topics);
  const { title, note, table } = crossTable(study, agreement, { most: MOST_COLUMNS });
  const { rows, columns } = arranged(agreement, by, MOST_COLUMNS);
  const lines = rows
    .filter((row) => !subjects[row].hidden)
    .map((row): Cell[] => [
      { text: subjects[row].name },
      ...crossCells(agreement, row, columns).map((cell) => ({
        ...cell,
        heat: (cell.heat ?? 0) / 2,
      })),
    ]);
  const sizes = sizeCells(agreement, columns);
  if (sizes) lines.push([SIZES, ...sizes].map((text) => ({ text, faint: true })));
  const head = ["", ...columns.map((column) => by.labels[column]), "All"];
  return {
    title,
    blocks: [
      {
        kind: "table",
        cross: true,
        upright: table.attributes.class !== "cross",
        numbers: 1,
        head,
        rows: lines,
      },
      ...paragraphs("note", note),
    ],
  };
}

/** All of a level, whichever one is charted elsewhere. */
const wholeStudy = (subject: Subject, wishes: Wishes): Study =>
  studyFor(subject, { ...wishes, topic: null, code: null });

/** Each throws an InputError that says why, if it cannot be drawn. */
export const EXHIBITS: Record<FigureName, (subject: Subject, wishes: Wishes) => Content> = {
  shares(subject, wishes) {
    const study = wholeStudy(subject, { ...wishes, level: "themes" });
    return drawn(
      stacksFigure(study) ?? refuse(`These documents all have the same ${study.by.name}.`),
    );
  },
  topic: oneSubject,
  contrast(subject, wishes) {
    const group = wishes.group || refuse("Say what to compare: --column NAME --group VALUE.");
    const study = wholeStudy(subject, wishes);
    return drawn(contrastFigure(study, contrastOf(study, { ...wishes, group }), MOST_ROWS));
  },
  effects(subject, wishes) {
    const study = wholeStudy(subject, wishes);
    // With a group, the other side belongs to a contrast that has the same wishes.
    const reference = wishes.group ? null : wishes.versus;
    return drawn(effectsFigure(study, effectsOf(study, { ...wishes, reference }), MOST_ROWS));
  },
  outcome(subject, wishes) {
    const study = wholeStudy(subject, wishes);
    return drawn(outcomeFigure(study, outcomesOf(study)));
  },
  ranking(subject, wishes) {
    const study = wholeStudy(subject, wishes);
    return drawn(outcomeRanking(study, outcomesOf(study), MOST_ROWS));
  },
  table: (subject, wishes) => crossed(wholeStudy(subject, wishes), subject.topics),
  tree({ topics, themes }) {
    if (topics.all.length < 2) refuse("One topic makes no tree.");
    return drawn({
      title: `The tree of ${plural(topics.all.length, "topic")}`,
      note: describeTree({ limbs: limbsOf(topics, themes), themes }),
      draw: (width) => treeFigure(topics, themes, width),
    });
  },
  map(subject) {
    corpusOf(subject);
    const { brief, topics, themes } = subject;
    const map = brief.map ?? refuse("The map is being laid out.");
    return drawn({
      title: "The documents",
      note: `${ABOUT_MAP}${map.x.length > MOST_DOTS ? ` An even sample of up to ${formatCount(MOST_DOTS)} is drawn.` : ""}`,
      draw: (width) => mapFigure(map, topics.documentShares as DocumentShares, themes, width),
    });
  },
};
