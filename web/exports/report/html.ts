import { version } from "../../../package.json";
import { isFigure } from "../../../shared/report.ts";
import { type Content, type Mark, mark, markup } from "../../figures/marks.ts";
import type { Block, Cell, Paragraph, Quoted, Table, Written } from "./blocks.ts";
import { PAGE_STYLE, resolved, SHEET_STYLE } from "./style.ts";
import { svgOf } from "./svg.ts";

const TAGS: Partial<Record<Paragraph["kind"], string>> = { heading: "h3", commands: "pre" };

const painted = (colour?: string): string => (colour ? `background:${resolved(colour)};` : "");

export const dot = (colour: string): Mark => mark("i", { class: "dot", style: painted(colour) });

function tableOf({ head, rows, numbers, cross, upright }: Table, grey: boolean): Mark {
  const classOf = (column: number, faint?: boolean): string | undefined =>
    [column >= numbers && "n", faint && "faint"].filter(Boolean).join(" ") || undefined;
  const cell = ({ text, note, colour, bar, heat, faint }: Cell, column: number): Mark =>
    mark(
      column === 0 ? "th" : "td",
      {
        scope: column === 0 ? "row" : undefined,
        class: classOf(column, faint),
        style: heat
          ? `background:rgb(${grey ? "80 80 80" : "35 105 75"} / ${heat.toFixed(2)})`
          : undefined,
      },
      bar === undefined
        ? [colour && !grey && dot(colour), text]
        : mark(
            "span",
            { class: "barred" },
            text,
            mark(
              "i",
              {},
              mark("i", {
                style: `${painted(grey ? "" : colour)}width:${(100 * bar).toFixed(1)}%`,
              }),
            ),
          ),
      note && mark("small", {}, note),
    );
  const heading = (text: string, column: number): Mark =>
    mark(
      "th",
      {
        scope: "col",
        class: rows[0]?.[column].bar === undefined ? classOf(column) : "n over-bars",
      },
      mark("span", {}, text),
    );
  return mark(
    "div",
    { class: "across" },
    mark(
      "table",
      { class: cross ? `crossed${upright ? " upright" : ""}` : undefined },
      mark("thead", {}, mark("tr", {}, head.map(heading))),
      mark(
        "tbody",
        {},
        rows.map((row) => mark("tr", {}, row.map(cell))),
      ),
    ),
  );
}

export const quotationOf = ({ pieces, source }: Quoted): Mark =>
  mark(
    "blockquote",
    { dir: "auto" },
    "“",
    pieces.map((piece, i) => (i % 2 ? mark("b", {}, piece) : piece)),
    "” ",
    mark("small", {}, source),
  );

export function markOf(block: Block, grey: boolean): Mark {
  switch (block.kind) {
    case "table":
      return tableOf(block, grey);
    case "figure":
      return svgOf(block.figure, grey);
    case "settings":
      return mark(
        "dl",
        {},
        block.rows.map(([label, value]) =>
          mark("div", {}, mark("dt", {}, label), mark("dd", {}, value)),
        ),
      );
    case "entry":
      return mark(
        "article",
        {},
        mark(
          "h3",
          {},
          !grey && dot(block.colour),
          mark("span", {}, block.name),
          mark("b", {}, block.figure),
        ),
        block.blocks.map((one) => markOf(one, grey)),
        block.quotations.map(quotationOf),
      );
    default:
      return mark(TAGS[block.kind] ?? "p", { class: `is-${block.kind}`, dir: "auto" }, block.text);
  }
}

export const EYEBROW = `A report from Espalier ${version}`;

/** One page that needs nothing else, runs no script, and prints. */
export function reportPage({ title, scope, sections, grey }: Written): Blob {
  const head = [
    mark("meta", { charset: "utf-8" }),
    mark("meta", {
      "http-equiv": "Content-Security-Policy",
      content: "default-src 'none'; style-src 'unsafe-inline'",
    }),
    mark("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    mark("title", {}, title),
  ];
  const parts: Content = sections.map((section) =>
    mark(
      "section",
      { class: isFigure(section.kind) ? "exhibit" : undefined },
      section.title && mark("h2", { dir: "auto" }, section.title),
      section.blocks.map((block) => markOf(block, grey)),
    ),
  );
  const main = mark(
    "main",
    { class: "sheet" },
    mark("small", {}, EYEBROW),
    mark("h1", { dir: "auto" }, title),
    scope && mark("p", {}, scope),
    parts,
  );
  return new Blob(
    [
      `<!doctype html>\n<html lang="en"><head>${head.map(markup).join("")}<style>${PAGE_STYLE}${SHEET_STYLE}</style></head>\n<body>${markup(main)}</body></html>\n`,
    ],
    { type: "text/html" },
  );
}
