import { sum } from "d3";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Corpus } from "../../../shared/corpus.ts";
import { agreementOf, arranged, describeAgreement, heatOf } from "../../analysis/agreement.ts";
import type { Grouping } from "../../analysis/metadata.ts";
import { formatCount, percent, plural } from "../../base/wording.ts";
import { mainly, narrowedTo } from "../../documents/filter.ts";
import { agreementRows } from "../../exports/analyses.ts";
import { csv } from "../../exports/csv.ts";
import { download } from "../../exports/download.ts";
import { filter, passes } from "../../state/address/filter.ts";
import { level, NOTHING, selected, themes } from "../../state/address/selection.ts";
import { navigate } from "../../state/address/url.ts";
import type { DocumentShares } from "../../topics/document-shares.ts";
import { Icon } from "../../ui/icon.tsx";
import { Stat } from "../../ui/parts.tsx";
import { levelNoun } from "../explore/level.tsx";
import { NodeRow, type Whole } from "../explore/rows.tsx";

const MOST_COLUMNS = 40;

/** Main topics against a column. A cell leads to its documents. */
export function CrossTable({ topics, project, by }: Whole & { by: Grouping }): JSX.Element {
  const [corpus, documentShares] = [
    project.corpus as Corpus,
    topics.documentShares as DocumentShares,
  ];
  const [{ nodes }, noun] = [level.value, levelNoun()];
  const agreement = useMemo(
    () => agreementOf(documentShares, by, nodes),
    [documentShares, by, nodes],
  );
  const { table, nmi, purity } = agreement;
  const { rows, columns, cells } = useMemo(() => {
    const order = arranged(agreement, by, MOST_COLUMNS);
    const read = (row: number, column: number): void =>
      navigate({
        ...NOTHING,
        ...narrowedTo(corpus, filter.peek() ?? {}, by, column, passes.peek()),
        ...mainly(nodes[row], level.peek(), topics),
        topic: nodes[row].id,
        view: "documents",
        show: null,
      });
    const cellsOf = (row: number): JSX.Element[] =>
      order.columns.map((column) => {
        const [count, total] = [table[row][column], sum(table[row])];
        const about = `${plural(count, "document")}: ${nodes[row].name}; ${by.labels[column]}`;
        return (
          <td key={column} style={{ "--heat": heatOf(count, total) }}>
            {count > 0 && (
              <button
                type="button"
                tabIndex={column === order.columns.find((one) => table[row][one] > 0) ? 0 : -1}
                title={about}
                aria-label={about}
                onClick={() => read(row, column)}
              >
                {formatCount(count)}
              </button>
            )}
          </td>
        );
      });
    return { ...order, cells: order.rows.map(cellsOf) };
  }, [agreement]);
  const title = `Main ${noun}s by ${by.name}`;
  const step = ({ key, target }: KeyboardEvent): void => {
    const buttons = [...((target as Element).closest("tr")?.querySelectorAll("button") ?? [])];
    buttons[
      buttons.indexOf(target as HTMLButtonElement) + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)
    ]?.focus();
  };
  return (
    <section>
      <div class="heading">
        <h2>{title}</h2>
        <span class="grow" />
        <button
          type="button"
          class="button quiet small"
          onClick={() => download(csv(agreementRows(agreement, by, nodes)), title, "csv")}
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
      <p class="muted">
        {describeAgreement(agreement, by.time?.period ?? by.name, noun)} Select a cell to read its
        documents.
        {noun === "topic" &&
          themes.value.nodes.length !== nodes.length &&
          " The Overview counts main themes, so its figures differ; By theme shows those."}
        {columns.length === MOST_COLUMNS &&
          by.labels.length > MOST_COLUMNS &&
          ` The ${MOST_COLUMNS} largest groups are shown; the saved table has all.`}
      </p>
      <div class="across">
        <table class="cross" onKeyDown={step}>
          <thead>
            <tr>
              <td />
              {columns.map((column) => (
                <th key={column} scope="col" title={by.labels[column]}>
                  <span>{by.labels[column]}</span>
                </th>
              ))}
              <th scope="col">
                <span>All</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row, i) => (
              <tr key={nodes[row].id}>
                <th scope="row">
                  <NodeRow node={nodes[row]} pressed={nodes[row] === selected.value} />
                </th>
                {cells[i]}
                <td class="muted">{formatCount(sum(table[row]))}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
