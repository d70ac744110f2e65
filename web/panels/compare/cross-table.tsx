import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { tableOf } from "../../analysis/agreement.ts";
import type { Study, Subject } from "../../analysis/study.ts";
import { percent } from "../../base/wording.ts";
import { readCodeClauses, writeCodeClauses } from "../../documents/code-filter.ts";
import { mainly, narrowedTo } from "../../documents/filter.ts";
import { agreementRows } from "../../exports/analyses.ts";
import { csv } from "../../exports/csv.ts";
import { download } from "../../exports/download.ts";
import { crossTable } from "../../figures/cross-table.ts";
import { filter, passes } from "../../state/address/filter.ts";
import { level, NOTHING } from "../../state/address/selection.ts";
import { navigate } from "../../state/address/url.ts";
import { Icon } from "../../ui/icon.tsx";
import { Stat } from "../../ui/parts.tsx";
import type { Whole } from "../explore/rows.tsx";
import { rendered } from "./rendered.ts";
import { acts } from "./shown.tsx";

const MOST_COLUMNS = 40;

const STEPS: Record<string, number[]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

/** An arrow key goes to the next cell that has documents. */
function step(event: KeyboardEvent): void {
  const [cell, by] = [
    (event.target as Element).closest<HTMLTableCellElement>("td, th"),
    STEPS[event.key],
  ];
  if (!cell || !by) return;
  event.preventDefault();
  const { rows } = cell.closest("table") as HTMLTableElement;
  const { rowIndex } = cell.parentElement as HTMLTableRowElement;
  for (let far = 1; ; far++) {
    const next = rows[rowIndex + far * by[0]]?.cells[cell.cellIndex + far * by[1]];
    const button = next?.querySelector("button");
    button?.focus();
    if (button || !next) return;
  }
}

/** Main topics, or codes, against a column. A cell leads to its documents. */
export function CrossTable({ topics, study }: Whole & { study: Study }): JSX.Element {
  const agreement = useMemo(() => tableOf(study, topics), [study]);
  const onCell = ({ id, name }: Subject, group: number): void => {
    const node = topics.node(id);
    navigate({
      ...NOTHING,
      ...narrowedTo(study.corpus, filter.peek() ?? {}, study.by, group, passes.peek()),
      ...(node
        ? mainly(node, level.peek(), topics)
        : {
            coded: writeCodeClauses([
              ...readCodeClauses(filter.peek()?.coded),
              { without: false, names: [name] },
            ]),
          }),
      ...{ topic: id, view: "documents", show: null },
    });
  };
  const { title, note, table } = crossTable(study, agreement, {
    ...acts(),
    most: MOST_COLUMNS,
    onCell,
  });
  const { nmi, purity } = agreement;
  return (
    <section>
      <div class="heading">
        <h2>{title}</h2>
        <span class="grow" />
        <button
          type="button"
          class="button quiet small"
          onClick={() => download(csv(agreementRows(agreement, study)), title, "csv")}
        >
          <Icon name="download" /> Save table
        </button>
      </div>
      {nmi !== null && purity !== null && (
        <div class="stats">
          <Stat label="agreement (NMI)" value={nmi.toFixed(2)} />
          <Stat label="purity" value={percent(purity)} />
        </div>
      )}
      <div class="across pinned" onKeyDownCapture={step}>
        {rendered(table)}
      </div>
      <p class="caption">{note} Select a cell to read its documents.</p>
    </section>
  );
}
