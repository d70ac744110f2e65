import { max, sum } from "d3";
import { type Agreement, arranged, describeAgreement } from "../analysis/agreement.ts";
import {
  describeGiven,
  describeHidden,
  describeLargest,
  describeLeftOut,
  sentences,
} from "../analysis/captions.ts";
import type { Study, Subject } from "../analysis/study.ts";
import { sizesOf } from "../analysis/trends.ts";
import { formatCount, percent, plural } from "../base/wording.ts";
import { type Acts, picking } from "./captioned.ts";
import { type Content, type Mark, mark, roughWidth } from "./marks.ts";

interface Options extends Acts {
  /** How many of the largest groups have a column. */
  most?: number;
  onCell?(subject: Subject, group: number): void;
}

/** Column names are turned on their side only if their longest words would together be wider than this. */
const LEVEL_WIDTH = 620;

export interface CrossCell {
  text: string;
  /** The count behind a percentage. */
  note?: string;
  /** From 0 to 1. */
  heat?: number;
}

export const SIZES = "All documents";

/** A row's cells, and last that of all groups. A code's are rates, since groups differ in size. */
export function crossCells(
  { table, sizes, documents }: Agreement,
  row: number,
  columns: number[],
): CrossCell[] {
  const [counts, total] = [table[row], sum(table[row])];
  if (!sizes)
    return [
      ...columns.map((c) => ({
        text: counts[c] > 0 ? formatCount(counts[c]) : "",
        heat: counts[c] / total,
      })),
      { text: formatCount(total) },
    ];
  const highest = max(columns, (c) => counts[c] / sizes[c]) || 1;
  const rate = (count: number, size: number): CrossCell => ({
    text: percent(count / Math.max(1, size)),
    note: formatCount(count),
  });
  return [
    ...columns.map((c) => ({
      ...rate(counts[c], sizes[c]),
      // Squared, since rates lie close together.
      heat: (counts[c] / sizes[c] / highest) ** 2,
    })),
    rate(total, documents),
  ];
}

/** The last row of a table of codes. */
export const sizeCells = (
  { sizes, documents }: Agreement,
  columns: number[],
): string[] | undefined =>
  sizes && [...columns.map((column) => sizes[column]), documents].map((size) => formatCount(size));

/** Documents by main topic or by code, and by group, as an HTML table. */
export function crossTable(
  study: Study,
  agreement: Agreement,
  { most = 24, onCell, ...acts }: Options = {},
): { title: string; note: string; table: Mark } {
  const { by, noun, subjects } = study;
  const { rows, columns } = arranged(agreement, by, most);
  const button = (
    onSelect: Mark["onSelect"],
    attributes: Mark["attributes"],
    inside: Content,
  ): Content =>
    onSelect ? { ...mark("button", { type: "button", ...attributes }, inside), onSelect } : inside;
  const lines = rows
    .filter((row) => !subjects[row].hidden)
    .map((row, line) => {
      const [subject, counts] = [subjects[row], agreement.table[row]];
      const figures = crossCells(agreement, row, columns);
      const written = figures.map(({ text, note }) => [text, note && mark("small", {}, note)]);
      const cells = columns.map((column, i) => {
        const count = counts[column];
        if (count === 0) return mark("td", {}, written[i]);
        const about = `${plural(count, "document")}: ${subject.name}; ${by.labels[column]}`;
        // The figure must stay readable on the darkest.
        const heat = Math.round(4 + 46 * (figures[i].heat ?? 0));
        return mark(
          "td",
          { style: `background:color-mix(in srgb,var(--accent) ${heat}%,var(--paper))` },
          button(
            onCell && (() => onCell(subject, column)),
            { tabindex: -1, title: about, "aria-label": about },
            written[i],
          ),
        );
      });
      const name = [subject.id !== null && mark("small", {}, `${subject.id} `), subject.name];
      const state = {
        tabindex: line ? -1 : 0,
        "aria-pressed": String(acts.lit?.(subject) ?? false),
      };
      return mark(
        "tr",
        {},
        mark("th", { scope: "row" }, button(picking(acts, subject), state, name)),
        cells,
        mark("td", { class: "muted" }, written.at(-1)),
      );
    });
  const sizes = sizeCells(agreement, columns);
  if (sizes)
    lines.push(
      mark(
        "tr",
        { class: "sizes" },
        mark("th", { scope: "row" }, SIZES),
        sizes.map((size) => mark("td", {}, size)),
      ),
    );
  const labels = columns.map((column) => by.labels[column]);
  const widths = labels.map((label) => max(label.split(" "), (word) => roughWidth(word)) ?? 0);
  const turned = sum(widths) > LEVEL_WIDTH && labels.some((label) => /\p{L}{4}/u.test(label));
  const heads = [...labels, "All"].map((label) =>
    mark("th", { scope: "col" }, mark("span", {}, label)),
  );
  return {
    title: `${noun === "code" ? "Codes" : `Main ${noun}s`} by ${by.name}`,
    note: sentences(
      noun === "code"
        ? `The percentage of each group's documents that have the code, with their number below it. In each row, the highest percentage is darkest. A document may have several codes, or none. ${describeLeftOut(study)}`.trim()
        : describeAgreement(agreement, by.time?.period ?? by.name, noun),
      describeHidden(study),
      columns.length === most && describeLargest(most, sizesOf(study).length),
      describeGiven(study),
    ),
    table: mark(
      "table",
      { class: turned ? "cross turned" : "cross" },
      mark("thead", {}, mark("tr", {}, mark("td"), heads)),
      mark("tbody", {}, lines),
    ),
  };
}
