import type { Corpus } from "../../../shared/corpus.ts";
import type { FigureName } from "../../../shared/report-options.ts";
import { tableOf } from "../../analysis/agreement.ts";
import { contrastOf } from "../../analysis/contrast.ts";
import { groupingsOf } from "../../analysis/metadata.ts";
import { cutSubjects, type Study, type Subject, studyOf } from "../../analysis/study.ts";
import { formatCount, plural } from "../../base/wording.ts";
import type { Captioned } from "../../figures/captioned.ts";
import { crossTable } from "../../figures/cross-table.ts";
import { contrastFigure } from "../../figures/differences.ts";
import { MOST_DOTS, mapFigure } from "../../figures/map.ts";
import { type Content, type Figure, type Mark, mark, themeColour } from "../../figures/marks.ts";
import { stacksFigure } from "../../figures/stacks.ts";
import { describeTree, treeFigure } from "../../figures/tree.ts";
import { trendFigure } from "../../figures/trend.ts";
import { ABOUT_MAP } from "../../layout/document-map.ts";
import { limbsOf } from "../../layout/limbs.ts";
import type { Cut, Node, Topics } from "../../topics/topics.ts";
import type { Brief } from "./brief.ts";
import { COLOURS, resolved, SANS } from "./style.ts";

const WIDTH = 720;
const MOST_DIFFERENCES = 24;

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
      ...(tag === "table" && { class: kinds }),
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

const placed = (name: FigureName, figure: Captioned | null): Exhibit[] =>
  figure ? [{ name, title: figure.title, note: figure.note, body: svg(figure.draw(WIDTH)) }] : [];

function byMetadata(
  { wishes, figures }: Brief,
  corpus: Corpus,
  topics: Topics,
  themes: Cut,
): Exhibit[] {
  if (groupingsOf(corpus).length === 0 && !wishes.column) return [];
  const studyIn = (cut: Cut): Study => studyOf(corpus, cutSubjects(topics, cut, themes), wishes);
  const level = wishes.level === "themes" ? themes : topics.cut();
  const node = topics.node(wishes.topic);
  const study = studyIn(level);
  const one = (peers: Study): Captioned =>
    trendFigure(peers, peers.subjects.find(({ id }) => id === node?.id) as Subject);
  const table = (): Exhibit => {
    const { table: body, ...words } = crossTable(study, tableOf(study, topics));
    return { name: "table", ...words, body: mark("div", { class: "across" }, standalone(body)) };
  };
  const { group } = wishes;
  return [
    ...(figures.includes("shares") ? placed("shares", stacksFigure(studyIn(themes))) : []),
    ...(figures.includes("topic") && node
      ? placed("topic", one(studyIn(topics.peersOf(node, themes))))
      : []),
    ...(figures.includes("contrast") && group
      ? placed(
          "contrast",
          contrastFigure(study, contrastOf(study, { ...wishes, group }), MOST_DIFFERENCES),
        )
      : []),
    ...(figures.includes("table") ? [table()] : []),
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
