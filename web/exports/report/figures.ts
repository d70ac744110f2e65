import { sum } from "d3";
import type { Corpus } from "../../../shared/corpus.ts";
import type { FigureName } from "../../../shared/report-options.ts";
import { agreementOf, arranged, describeAgreement, heatOf } from "../../analysis/agreement.ts";
import {
  describeContrast,
  describeHidden,
  describeLargest,
  describePeaks,
  describeTrends,
  sentences,
} from "../../analysis/captions.ts";
import { contrastOf } from "../../analysis/contrast.ts";
import { type Grouping, groupingsOf } from "../../analysis/metadata.ts";
import { cutSubjects, type Study, type Subject, studyOf } from "../../analysis/study.ts";
import { sizesOf, trendOf } from "../../analysis/trends.ts";
import { formatCount, plural } from "../../base/wording.ts";
import { differences } from "../../figures/differences.ts";
import { MOST_DOTS, mapFigure } from "../../figures/map.ts";
import {
  type Content,
  clipped,
  type Figure,
  type Mark,
  mark,
  themeColour,
} from "../../figures/marks.ts";
import { sharePlan } from "../../figures/share-plan.ts";
import { stacks, stacksOf } from "../../figures/stacks.ts";
import { describeTree, treeFigure } from "../../figures/tree.ts";
import { ABOUT_MAP } from "../../layout/document-map.ts";
import { limbsOf } from "../../layout/limbs.ts";
import type { DocumentShares } from "../../topics/document-shares.ts";
import type { Cut, Node, Topics } from "../../topics/topics.ts";
import type { Brief } from "./brief.ts";
import { COLOURS, resolved, SANS } from "./style.ts";

const WIDTH = 720;
const [MOST_DIFFERENCES, MOST_COLUMNS, MOST_GROUPS] = [24, 24, 30];

export interface Exhibit {
  name: FigureName;
  title: string;
  note: string;
  body: Content;
}

/** A mark that needs no style sheet. */
function standalone({ tag, attributes: { class: kinds, ...attributes }, children }: Mark): Mark {
  const has = (kind: string): boolean => String(kinds).split(" ").includes(kind);
  const own = Object.entries(attributes).map(([name, value]) => [
    name,
    typeof value === "string" ? resolved(value) : value,
  ]);
  return {
    tag,
    attributes: {
      ...Object.fromEntries(own),
      ...(has("muted") && { fill: COLOURS.muted, "font-size": attributes["font-size"] ?? 11.5 }),
      ...(has("halo") && {
        stroke: COLOURS.paper,
        "stroke-width": 3,
        "stroke-linejoin": "round",
        "paint-order": "stroke",
      }),
    },
    children: children.map((child) => (typeof child === "string" ? child : standalone(child))),
  };
}

function svg({ label, height, marks }: Figure): Mark {
  return mark(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      viewBox: `0 0 ${WIDTH} ${height}`,
      role: "img",
      "aria-label": label,
      "font-family": SANS,
      "font-size": 12,
      fill: COLOURS.ink,
    },
    marks.map(standalone),
  );
}

export const dot = ({ hue }: Node): Mark =>
  mark("i", { class: "dot", style: resolved(`background:${themeColour(hue)}`) });

const visible = ({ nodes }: Cut): Node[] => nodes.filter(({ hidden }) => !hidden);

function shares(study: Study): Exhibit[] {
  const data = stacksOf(study);
  if (!(data.trends[0]?.length > 1)) return [];
  const title = `All ${study.noun}s, by ${study.by.name}`;
  return [{ name: "shares", title, note: data.note, body: svg(stacks(data, WIDTH)) }];
}

function oneShare(study: Study, node: Node): Exhibit {
  const { by, subjects } = study;
  const subject = subjects.find(({ id }) => id === node.id) as Subject;
  const sizes = sizesOf(study, by.positions ? undefined : MOST_GROUPS);
  const trend = trendOf(study, subject, { sizes });
  const { hue } = subject;
  return {
    name: "topic",
    title: `${node.title}, ${node.name}, by ${by.name}`,
    note: sentences(describePeaks(study, trend), describeTrends(study, trend, trend.length)),
    body: svg(sharePlan(by, trend, hue < 0 ? "var(--accent)" : themeColour(hue), WIDTH)),
  };
}

function crossTable(
  documentShares: DocumentShares,
  by: Grouping,
  { nodes }: Cut,
  noun: string,
): Exhibit {
  const agreement = agreementOf(documentShares, by, nodes);
  const { rows, columns } = arranged(agreement, by, MOST_COLUMNS);
  const head = [...columns.map((column) => clipped(by.labels[column], 160)), "All"];
  const lines = rows.map((row) => {
    const [counts, total] = [agreement.table[row], sum(agreement.table[row])];
    const cell = (count: number): Mark =>
      mark(
        "td",
        { style: count ? `background:rgb(35 105 75 / ${heatOf(count, total)})` : undefined },
        count > 0 && formatCount(count),
      );
    return mark(
      "tr",
      {},
      mark("th", { scope: "row" }, clipped(`${nodes[row].id} ${nodes[row].name}`, 210)),
      columns.map((column) => cell(counts[column])),
      mark("td", {}, formatCount(total)),
    );
  });
  const cut = columns.length === MOST_COLUMNS && by.labels.length > MOST_COLUMNS;
  return {
    name: "table",
    title: `Main ${noun}s by ${by.name}`,
    note: `${describeAgreement(agreement, by.time?.period ?? by.name, noun)}${cut ? ` The ${MOST_COLUMNS} largest groups are shown.` : ""}`,
    body: mark(
      "div",
      { class: "across" },
      mark(
        "table",
        { class: "cross" },
        mark(
          "thead",
          {},
          mark(
            "tr",
            {},
            mark("td"),
            head.map((label) => mark("th", { scope: "col" }, mark("span", {}, label))),
          ),
        ),
        mark("tbody", {}, lines),
      ),
    ),
  };
}

function byMetadata(
  { wishes, figures }: Brief,
  corpus: Corpus,
  topics: Topics,
  themes: Cut,
): Exhibit[] {
  const documentShares = topics.documentShares as DocumentShares;
  if (groupingsOf(corpus).length === 0 && !wishes.column) return [];
  const studyIn = (cut: Cut): Study => studyOf(corpus, cutSubjects(topics, cut, themes), wishes);
  const level = wishes.level === "themes" ? themes : topics.cut();
  const node = topics.node(wishes.topic);
  const compared = (group: string): Exhibit => {
    const study = studyIn(level);
    const contrast = contrastOf(study, { ...wishes, group });
    return {
      name: "contrast",
      title: `${study.by.name}: ${contrast.sides.map(({ name }) => name).join(" against ")}`,
      note: sentences(
        describeContrast(study, contrast),
        "A filled dot marks a clear difference.",
        describeHidden(study),
        describeLargest(MOST_DIFFERENCES, visible(level).length, "differences"),
      ),
      body: svg(differences({ contrast, most: MOST_DIFFERENCES }, WIDTH)),
    };
  };
  const { by, noun } = studyIn(level);
  return [
    ...(figures.includes("shares") ? shares(studyIn(themes)) : []),
    ...(figures.includes("topic") && node
      ? [oneShare(studyIn(topics.peersOf(node, themes)), node)]
      : []),
    ...(figures.includes("contrast") && wishes.group ? [compared(wishes.group)] : []),
    ...(figures.includes("table") ? [crossTable(documentShares, by, level, noun)] : []),
  ];
}

/** Those of the chosen figures that there is something to draw for. */
export function exhibitsOf(brief: Brief, topics: Topics, themes: Cut): Exhibit[] {
  const { explored, figures, map } = brief;
  const { documentShares } = topics;
  const corpus = explored.fit && explored.corpus;
  const exhibits = corpus && documentShares ? byMetadata(brief, corpus, topics, themes) : [];
  const key = mark(
    "p",
    {},
    visible(themes).map((node) => [
      mark("small", { style: "display:inline-block;margin-right:14px" }, dot(node), node.name),
      " ",
    ]),
  );
  if (figures.includes("tree") && topics.all.length > 1)
    exhibits.push({
      name: "tree",
      title: `The ${plural(topics.all.length, "topic")}`,
      note: describeTree({ limbs: limbsOf(topics, themes), themes }),
      body: svg(treeFigure(topics, themes, WIDTH)),
    });
  if (map && documentShares)
    exhibits.push({
      name: "map",
      title: "The documents",
      note: `${ABOUT_MAP}${map.x.length > MOST_DOTS ? ` An even sample of up to ${formatCount(MOST_DOTS)} is drawn.` : ""}`,
      body: [svg(mapFigure(map, documentShares, themes, WIDTH)), key],
    });
  return exhibits;
}
