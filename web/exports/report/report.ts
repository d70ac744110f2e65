import { rollup } from "d3";
import { version } from "../../../package.json";
import type { Corpus } from "../../../shared/corpus.ts";
import type { Project } from "../../../shared/project.ts";
import { formatCount, percent, plural } from "../../base/wording.ts";
import { documentName } from "../../documents/documents.ts";
import { describeFilter } from "../../documents/filter.ts";
import {
  contentsOf,
  headlineOf,
  lacksStructure,
  moreWords,
  NO_FINDING,
  themeQuotations,
} from "../../documents/overview.ts";
import { type Content, type Mark, mark, markup, themeColour } from "../../figures/marks.ts";
import { topicsOf } from "../../topics/sources.ts";
import { MARKS, markOf, type Mark as Steadiness } from "../../topics/stability.ts";
import type { Cut, Node, Topics } from "../../topics/topics.ts";
import { commandsFor, flag, MODEL } from "../commands.ts";
import type { Brief } from "./brief.ts";
import { dot, type Exhibit, exhibitsOf } from "./figures.ts";
import { CITATIONS, listOf, methodsOf, settingsOf } from "./methods.ts";
import { resolved, STYLE } from "./style.ts";

/** With more themes than this, each gets one quotation and not two. */
const FEW = 12;

const element =
  (tag: string) =>
  (...content: Content[]): Mark =>
    mark(tag, {}, ...content);
const [p, small, h2, h3, tr, td] = ["p", "small", "h2", "h3", "tr", "td"].map(element);
const section = (title: string, ...content: Content[]): Mark =>
  mark("section", {}, h2(title), ...content);

const steadiness = ({ stability }: Node): string =>
  stability === null ? "" : `${markOf(stability)} (${stability.toFixed(2)})`;

function opening(
  { explored: { fit }, documents, filter }: Brief,
  topics: Topics,
  themes: Cut,
): Content {
  const { all, unexplained } = topics;
  const marks = rollup(
    all,
    ({ length }) => length,
    ({ stability }) => (stability === null ? null : markOf(stability)),
  );
  const counts = (Object.keys(MARKS) as Steadiness[]).map(
    (name) => `${marks.get(name) ?? 0} ${name}`,
  );
  const some = documents && documents.shown < documents.learned;
  const hidden = all.filter((node) => node.hidden).length;
  return [
    mark(
      "p",
      { class: "lead" },
      `${headlineOf(topics, themes, fit, documents?.shown)}${themes.nodes === all ? "" : `, made of ${plural(all.length, "topic")}`}.`,
    ),
    lacksStructure(fit) && mark("p", { class: "warning" }, NO_FINDING),
    p(
      some &&
        `These are the documents, of ${formatCount(documents.learned)}, that pass a filter${filter ? `: ${describeFilter(filter, topics)}` : ""}. The topics and their words were learned from them all. `,
      unexplained !== null &&
        `The topics explain ${percent(1 - unexplained)} of the average document's words. `,
      marks.get(null) === all.length
        ? "Their stability has not been measured. "
        : `Learned again from samples, they prove to be ${listOf(counts)}${marks.has(null) ? `, with ${marks.get(null)} made since and not measured` : ""}. `,
      hidden > 0 && `The analyst hid ${plural(hidden, "topic")}, which the last table marks.`,
    ),
  ];
}

function themeEntries(topics: Topics, themes: Cut, corpus: Corpus | null): Content {
  const nodes = themes.nodes.filter(({ hidden }) => !hidden);
  const noun = themes.nodes === topics.all ? "topic" : "theme";
  return nodes.map((node) => {
    const { name, title, kind, share, note, hue } = node;
    const documents = themes.documents(node);
    const facts = [
      title,
      documents !== null && `main ${noun} of ${plural(documents, "document")}`,
      steadiness(node),
    ];
    return mark(
      "article",
      {},
      h3(mark("span", {}, name), share !== null && mark("b", {}, percent(share))),
      share !== null &&
        mark("div", {
          class: "bar",
          style: resolved(`width:${(100 * share).toFixed(1)}%;background:${themeColour(hue)}`),
        }),
      small(facts.filter(Boolean).join(" · ")),
      mark("p", { class: "words" }, moreWords(topics, node).join(", ")),
      kind === "theme" && small(contentsOf(topics, node)),
      note && p(note),
      corpus &&
        themeQuotations(topics, corpus, node, nodes.length > FEW ? 1 : 2).map(
          ({ document, pieces }) =>
            mark(
              "blockquote",
              { dir: "auto" },
              "“",
              pieces.map((piece, i) => (i % 2 ? mark("b", {}, piece) : piece)),
              "” ",
              small(documentName(corpus, document)),
            ),
        ),
    );
  });
}

function topicTable(topics: Topics, themes: Cut): Mark {
  const [shared, measured] = [
    topics.unexplained !== null,
    topics.all.some((node) => node.stability !== null),
  ];
  const number = (tag: string, value: string): Mark => mark(tag, { class: "n" }, value);
  const rows = themes.nodes.flatMap((theme) =>
    theme.units
      .map((unit) => topics.all[unit])
      .sort((a, b) => (b.share ?? 0) - (a.share ?? 0))
      .map((node) =>
        tr(
          mark("td", { style: "white-space:nowrap" }, dot(theme), String(node.id)),
          td(
            node.hidden && "(hidden) ",
            node.given && mark("b", {}, `${node.given}: `),
            topics
              .words(node, 8)
              .map(({ word }) => word)
              .join(", "),
            node.note && [mark("br"), small(node.note)],
          ),
          shared && [
            number("td", percent(node.share ?? 0)),
            number("td", topics.cut().documents(node)?.toLocaleString("en-US") ?? ""),
          ],
          measured && number("td", steadiness(node)),
        ),
      ),
  );
  const head = tr(
    mark("th", {}, "Topic"),
    mark("th", {}, "Words"),
    shared && [number("th", "Share"), number("th", "Main in")],
    measured && number("th", "Stability"),
  );
  return mark("table", {}, mark("thead", {}, head), mark("tbody", {}, rows));
}

function repeating(
  project: Project,
  { filter, wishes, without }: Brief,
  exhibits: Exhibit[],
): Content {
  const commands = commandsFor(project);
  if (!commands)
    return p(
      without.length > 0
        ? "The commands that repeat this result, and the list of any edits, name files and words that were to be left out, so they are not given."
        : "No commands can repeat this result exactly: its learning was stopped early, or the record of how its files were read does not go back to the start.",
    );
  const figures = [...new Set(exhibits.map(({ name }) => name))].join(",") || "none";
  const flags = Object.entries({ ...filter, ...wishes, figures }).flatMap(([name, value]) =>
    value ? flag(name, value) : [],
  );
  return [
    p(`With Espalier ${version}, in a folder that holds the same files:`),
    mark(
      "pre",
      {},
      [
        ...commands,
        `espalier export ${MODEL} --as report ${flags.join(" ")} --out report.html`,
      ].join("\n"),
    ),
  ];
}

function methods(project: Project, brief: Brief, themes: Cut, exhibits: Exhibit[]): Content {
  const paragraphs = methodsOf(project, brief, themes.nodes[0].own);
  const cited = Object.values(CITATIONS).filter(({ short }) =>
    paragraphs.some((text) => text.includes(short)),
  );
  return section(
    "Methods",
    paragraphs.map((text) => p(text)),
    brief.without.length > 0 && p(`Left out of this report: ${listOf(brief.without)}.`),
    h3("Settings"),
    mark(
      "dl",
      {},
      settingsOf(project).map(([label, value]) =>
        mark("div", {}, mark("dt", {}, label), mark("dd", {}, value)),
      ),
    ),
    h3("To repeat it"),
    repeating(project, brief, exhibits),
    h3("References"),
    mark(
      "ol",
      {},
      cited
        .map(({ full }) => full)
        .sort()
        .map((full) => mark("li", {}, full)),
    ),
  );
}

/** One page that needs nothing else, runs no script, and prints. */
export function reportPage(brief: Brief): Blob {
  const { explored } = brief;
  const topics = topicsOf(explored);
  const themes = topics.themes(brief.wishes.themes);
  const exhibits = exhibitsOf(brief, topics, themes);
  const figure = ({ name, title, note, body }: Exhibit, i: number): Mark =>
    mark(
      "figure",
      { class: name === "table" ? "long" : undefined },
      h3(`Figure ${i + 1}. ${title}`),
      body,
      mark("figcaption", {}, note),
    );
  const head = [
    mark("meta", { charset: "utf-8" }),
    mark("meta", {
      "http-equiv": "Content-Security-Policy",
      content: "default-src 'none'; style-src 'unsafe-inline'",
    }),
    mark("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    mark("title", {}, `${explored.name}: a report`),
  ];
  const body = mark(
    "body",
    {},
    mark(
      "header",
      {},
      small(`A report from Espalier ${version}`),
      mark("h1", {}, explored.name),
      opening(brief, topics, themes),
    ),
    mark(
      "main",
      {},
      section(
        "Overview",
        explored.fit &&
          explored.corpus?.texts &&
          p(
            small(
              "Quotations are from documents with a large share of the theme, whose words are put in bold.",
            ),
          ),
        themeEntries(topics, themes, explored.fit && explored.corpus),
      ),
      exhibits.length > 0 && section("Figures", exhibits.map(figure)),
      explored.fit
        ? methods(explored, brief, themes, exhibits)
        : section(
            "Methods",
            p("This was made from a link, which does not say how its topics were learned."),
          ),
      section("Every topic", topicTable(topics, themes)),
    ),
  );
  return new Blob(
    [
      `<!doctype html>\n<html lang="en"><head>${head.map(markup).join("")}<style>${STYLE}</style></head>\n${markup(body)}</html>\n`,
    ],
    { type: "text/html" },
  );
}
