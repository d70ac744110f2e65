import { max, rollup, sort, sum } from "d3";
import type { Code, CodeCount, CodeCounts } from "../../../shared/codes.ts";
import type { Report } from "../../../shared/report.ts";
import { sentences } from "../../analysis/captions.ts";
import { formatCount, percent, plural } from "../../base/wording.ts";
import {
  countCodes,
  describeCount,
  describeMiscounts,
  describeRange,
  describeRates,
  isUnchecked,
  miscountOf,
} from "../../codes/counts.ts";
import { describeFilter } from "../../documents/filter.ts";
import { headlineOf, lacksStructure, NO_FINDING } from "../../documents/overview.ts";
import { themeColour } from "../../figures/marks.ts";
import { MARKS, markOf, type Mark as Steadiness } from "../../topics/stability.ts";
import type { Cut, Node, Topics } from "../../topics/topics.ts";
import { type Block, type Cell, type Entry, paragraphs, type Table } from "./blocks.ts";
import type { Brief } from "./brief.ts";
import { listOf } from "./methods.ts";
import { codeQuotation, nodeQuotations } from "./quotations.ts";

// The sections that say what was found: the results, the codes, the themes and the topics.

/** With more themes than this, each gets one quotation and not two. */
const FEW = 6;
const WORDS = 10;

const steadiness = ({ stability }: Node): string =>
  stability === null ? "" : `${markOf(stability)} (${stability.toFixed(2)})`;

export const nounOf = ({ themes }: Cut): string => (themes.length > 0 ? "theme" : "topic");

const shown = (nodes: Node[]): Node[] => nodes.filter(({ hidden }) => !hidden);

const topicsIn = ({ all }: Topics, { units }: Node): Node[] =>
  sort(
    units.map((unit) => all[unit]),
    ({ share }) => -(share ?? 0),
  );

/** Themes first, and then the topics that are in none, from the largest. */
const inOrder = ({ themes, loose }: Cut): Node[] => [
  ...themes,
  ...sort(loose, ({ share }) => -(share ?? 0)),
];

const STATES = {
  unchecked: "not checked",
  checked: "",
  stale: "check out of date",
  answered: "all answered",
};

const checkOf = ({ state, accuracy }: CodeCount): string =>
  accuracy ? describeRange(accuracy) : STATES[state];

const bestCount = ({ documents, accuracy }: CodeCount): number => accuracy?.estimate ?? documents;

/** Once there is a check, its estimate comes first and has the bar. */
function codeTable(counts: CodeCounts): Block[] {
  const { codes, uncoded } = counts;
  const checked = codes.some(({ accuracy }) => accuracy);
  const most = max([checked ? 0 : uncoded, ...codes.map(bestCount)]) || 1;
  const rows = sort(codes, (code) => -bestCount(code)).map((code): Cell[] => {
    const coded = { text: describeCount(code, counts), note: miscountOf(code) ?? undefined };
    const truly = { text: checkOf(code), faint: isUnchecked(code) };
    const bar = {
      bar: checked && isUnchecked(code) ? 0 : bestCount(code) / most,
      colour: themeColour(codes.indexOf(code)),
    };
    return [
      { text: code.name },
      ...(checked ? [{ ...truly, ...bar }, coded] : [{ ...coded, ...bar }, truly]),
    ];
  });
  const rest = { text: describeCount({ documents: uncoded, texts: null }, counts), faint: true };
  return [
    {
      kind: "table",
      numbers: 1,
      head: [
        "Code",
        ...(checked ? ["True count (95% interval)", "Coded in"] : ["Mentioned in", "True count"]),
      ],
      rows: [
        ...rows,
        [
          { text: "No code", faint: true },
          ...(checked ? [{ text: "" }, rest] : [{ ...rest, bar: uncoded / most }, { text: "" }]),
        ],
      ],
    },
    ...paragraphs(
      "note",
      sentences(
        "A document can have several codes.",
        checked && "The true count is estimated from a random sample that was coded blind.",
        describeMiscounts(codes),
        codes.some(isUnchecked) && "A count that no sample has checked may be far from the truth.",
      ),
    ),
  ];
}

function themeTable(topics: Topics, themes: Cut): Block[] {
  const { unexplained } = topics;
  const [nodes, noun] = [shown(inOrder(themes)), nounOf(themes)];
  const hidden = themes.nodes.filter((node) => node.hidden);
  const counted = nodes.every((node) => themes.documents(node) !== null);
  const measured = nodes.some(({ stability }) => stability !== null);
  const most = max(nodes, ({ share }) => share ?? 0) || 1;
  const row = (name: Cell, held: Node[], share: Cell, stability = ""): Cell[] => [
    name,
    ...(unexplained === null ? [] : [share]),
    ...(counted
      ? [
          {
            text: held.length > 0 ? formatCount(sum(held, themes.documents)) : "",
            faint: name.faint,
          },
        ]
      : []),
    ...(measured ? [{ text: stability }] : []),
  ];
  const rest = (text: string, held: Node[], share: number): Cell[] =>
    row({ text, faint: true }, held, { text: percent(share), bar: 0, faint: true });
  const own = (node: Node): Cell[] => {
    const share = node.share ?? 0;
    const bar = { text: percent(share), bar: share / most, colour: themeColour(node.hue) };
    return row({ text: node.name }, [node], bar, steadiness(node));
  };
  const loose = nodes.filter(({ kind }) => kind === "topic");
  const table: Table = {
    kind: "table",
    numbers: 1,
    head: [
      noun === "topic" ? "Topic" : "Theme",
      ...(unexplained === null ? [] : ["Share"]),
      ...(counted ? ["Documents"] : []),
      ...(measured ? ["Stability"] : []),
    ],
    rows: [
      ...shown(themes.themes).map(own),
      ...(noun === "theme" && loose.length > 0
        ? [row({ text: "Topics in no theme:", faint: true }, [], { text: "" })]
        : []),
      ...loose.map(own),
      ...(hidden.length > 0
        ? [
            rest(
              `${plural(
                sum(hidden, ({ units }) => units.length),
                "topic",
              )} that the analyst hid`,
              hidden,
              sum(hidden, ({ share }) => share),
            ),
          ]
        : []),
      ...(unexplained ? [rest("Words that no topic explains", [], unexplained)] : []),
    ],
  };
  const note = sentences(
    unexplained !== null && "A share is the mean part of a document's words.",
    counted && "Each document is counted once, in the row that has most of it.",
    describeStability(topics),
  );
  return [table, ...paragraphs("note", note)];
}

function describeStability({ all }: Topics): string {
  const marks = rollup(
    all,
    ({ length }) => length,
    ({ stability }) => (stability === null ? null : markOf(stability)),
  );
  const counts = (Object.keys(MARKS) as Steadiness[]).map(
    (name) => `${marks.get(name) ?? 0} ${name}`,
  );
  return marks.get(null) === all.length
    ? "The topics' stability has not been measured."
    : `Learning afresh from samples gave this count of the topics: ${listOf(counts)}${marks.has(null) ? `, with ${marks.get(null)} made since and not measured` : ""}.`;
}

/** Says so, above all else, if the report is about some of the documents. */
export function describeScope({ documents, filter }: Brief, topics: Topics): string {
  return documents && documents.shown < documents.learned
    ? `This is about the ${formatCount(documents.shown)} of ${plural(documents.learned, "document")} that pass a filter${filter ? `: ${describeFilter(filter, topics)}` : ""}. The topics and their words were learned from them all.`
    : "";
}

function topicResults({ explored, documents }: Brief, topics: Topics, themes: Cut): Block[] {
  return [
    ...paragraphs("lead", `${headlineOf(topics, themes, explored.fit, documents?.shown)}.`),
    ...paragraphs("warning", lacksStructure(explored.fit) && NO_FINDING),
    ...themeTable(topics, themes),
  ];
}

/** The codes if there are any, and else the themes. */
export function results(brief: Brief, topics: Topics, themes: Cut): Block[] {
  const counts = countCodes(brief.explored);
  if (!counts) return topicResults(brief, topics, themes);
  const all = plural(counts.documents, counts.texts === null ? "document" : "passage");
  return [
    ...paragraphs("lead", `${plural(counts.codes.length, "code")} in ${all}.`),
    ...codeTable(counts),
  ];
}

/** Where codes are the results, the themes' table opens their own section. */
export const themesOpening = (brief: Brief, topics: Topics, themes: Cut): Block[] =>
  countCodes(brief.explored) ? topicResults(brief, topics, themes) : [];

export function codeEntries({ explored }: Brief): Entry[] {
  const counts = countCodes(explored);
  if (!counts || !explored.fit) return [];
  const { corpus, coding } = explored;
  return sort(counts.codes, (count) => -bestCount(count)).map((count) => {
    const at = counts.codes.indexOf(count);
    const [code, { accuracy, kappa }] = [coding?.codes[at] as Code, count];
    const [coded, miscount] = [describeCount(count, counts), miscountOf(count)];
    const check =
      accuracy &&
      `Coded in ${coded}${miscount ? `, and so ${miscount}` : ""}. By a check of ${formatCount(accuracy.sample)}, ${listOf([`the true count is ${describeRange(accuracy)}`, ...describeRates(accuracy)])}.`;
    return {
      kind: "entry",
      of: { code: code.name },
      name: code.name,
      colour: themeColour(at),
      figure: accuracy ? `about ${describeRange(accuracy)}` : `${coded}, ${checkOf(count)}`,
      blocks: [
        ...paragraphs("words", code.seeds.join(", ")),
        ...paragraphs(
          "note",
          sentences(check, kappa !== null && `Between two coders, κ is ${kappa.toFixed(2)}.`),
        ),
      ],
      quotations: corpus?.texts
        ? code.quotations.map((one) => codeQuotation(corpus, code, one))
        : [],
    };
  });
}

export function themeEntries(
  { explored }: Brief,
  topics: Topics,
  themes: Cut,
  picked: Report["quotations"],
): Entry[] {
  const nodes = shown(inOrder(themes));
  const corpus = explored.fit && explored.corpus;
  return nodes.map((node) => {
    const held = node.kind === "theme" ? shown(topicsIn(topics, node)) : [];
    const hidden = node.kind === "theme" ? node.units.length - held.length : 0;
    const names = [...held.map(({ name }) => name), ...(hidden > 0 ? [`${hidden} hidden`] : [])];
    return {
      kind: "entry",
      of: { node: node.id },
      name: node.name,
      colour: themeColour(node.hue),
      figure: node.share === null ? "" : percent(node.share),
      blocks: [
        ...paragraphs("words", node.leading.slice(0, WORDS).join(", ")),
        ...paragraphs(
          "note",
          names.length > 0 && `${plural(node.units.length, "topic")}: ${names.join(" · ")}`,
        ),
        ...paragraphs("text", ...node.note.split("\n")),
      ],
      quotations: corpus
        ? nodeQuotations(topics, corpus, node, picked[node.id], nodes.length > FEW ? 1 : 2)
        : [],
    };
  });
}

/** It counts no documents: a topic that stands alone among themes would have two counts in one report. */
export function topicTable(topics: Topics, themes: Cut): Table {
  const shared = topics.unexplained !== null;
  const measured = topics.all.some(({ stability }) => stability !== null);
  return {
    kind: "table",
    numbers: 3,
    head: [
      "Topic",
      "Name",
      "Words",
      ...(shared ? ["Share"] : []),
      ...(measured ? ["Stability"] : []),
    ],
    rows: inOrder(themes).flatMap((theme) =>
      topicsIn(topics, theme).map((node) => [
        { text: String(node.id), colour: themeColour(theme.hue) },
        { text: `${node.name}${node.hidden ? " (hidden)" : ""}`, note: node.note },
        { text: node.leading.slice(0, 8).join(", "), faint: true },
        ...(shared ? [{ text: percent(node.share ?? 0) }] : []),
        ...(measured ? [{ text: steadiness(node) }] : []),
      ]),
    ),
  };
}
