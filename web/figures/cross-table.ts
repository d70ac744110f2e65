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
import { formatCount, plural } from "../base/wording.ts";
import { type Acts, picking } from "./captioned.ts";
import { type Content, type Mark, mark, roughWidth } from "./marks.ts";

interface Options extends Acts {
  /** How many of the largest groups have a column. */
  most?: number;
  onCell?(subject: Subject, group: number): void;
}

/** Column names are turned on their side only if their longest words would together be wider than this. */
const LEVEL_WIDTH = 620;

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
      const [subject, counts, total] = [
        subjects[row],
        agreement.table[row],
        sum(agreement.table[row]),
      ];
      const cells = columns.map((column) => {
        const count = counts[column];
        if (count === 0) return mark("td");
        const about = `${plural(count, "document")}: ${subject.name}; ${by.labels[column]}`;
        // The figure must stay readable on the darkest.
        const heat = Math.round(4 + (46 * count) / total);
        return mark(
          "td",
          { style: `background:color-mix(in srgb,var(--accent) ${heat}%,var(--paper))` },
          button(
            onCell && (() => onCell(subject, column)),
            { tabindex: -1, title: about, "aria-label": about },
            formatCount(count),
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
        mark("td", { class: "muted" }, formatCount(total)),
      );
    });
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
        ? `How many of ${plural(agreement.documents, "document")} have each code. One may have several, or none. ${describeLeftOut(study)}`.trim()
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
