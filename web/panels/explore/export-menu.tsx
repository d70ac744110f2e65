import type { JSX } from "preact";
import type { Exploration } from "../../../shared/project.ts";
import { filtered } from "../../documents/subset.ts";
import { download } from "../../exports/download.ts";
import { EXPORTS, type Subject } from "../../exports/kinds.ts";
import { copyWithout, forTables, posteriorsFor } from "../../jobs/measure.ts";
import { filter } from "../../state/address/filter.ts";
import { order } from "../../state/address/selection.ts";
import { place } from "../../state/address/url.ts";
import { inWorkbook } from "../../state/codes/files.ts";
import { attempt } from "../../state/messages.ts";
import { sharedName } from "../../state/packaging.ts";
import { saveFile } from "../../state/storage/library.ts";
import { measurer } from "../../state/workers.ts";
import { topicsOf } from "../../topics/sources.ts";
import { Popover } from "../../ui/popover.tsx";
import { openReport } from "../report/open.ts";

/** A shared page goes without the library that writes them. */
const WORKBOOKS = sharedName === null;

/** Exports are made from a copy that holds only the documents that pass the filter. */
function subjectOf(explored: Exploration, ofThemes: boolean): Subject {
  const topics = topicsOf(explored);
  const themes = topics.themes(place.value.themes);
  return {
    topics,
    project: explored.fit ? explored : null,
    level: ofThemes ? themes : topics.cut(),
    themes,
    order: order.value,
    filter: filter.value,
    forReading: true,
    workbook: WORKBOOKS ? inWorkbook : undefined,
    infer: (whole) => posteriorsFor(measurer(), whole),
  };
}

/** What most people hand in, beside the report and the project: the first of each list that can be made. */
const USUAL = [["coded", "shares"], ["topics"]];

export function ExportMenu({ explored }: { explored: Exploration }): JSX.Element {
  const items = Object.entries(EXPORTS).flatMap(([kind, { label, ofThemes, extension, maker }]) =>
    maker(subjectOf(explored, false))
      ? [
          {
            label,
            extension: kind === "coded" && WORKBOOKS ? "xlsx" : extension,
            name: kind,
            maker,
            themed: false,
          },
          ...(ofThemes
            ? [{ label: ofThemes, extension, name: `${kind} by theme`, maker, themed: true }]
            : []),
        ]
      : [],
  );
  const some = (): Exploration => filtered(explored, place.value);
  const copy = async (): Promise<Exploration> => ({
    ...(await copyWithout(measurer(), some(), [])),
    name,
  });
  const name = filter.value ? `${explored.name} filtered` : explored.name;
  const save = async (item: (typeof items)[number]): Promise<void> => {
    const file = await attempt("Exporting", async () =>
      item.maker(subjectOf(await forTables(measurer(), some()), item.themed))?.(),
    );
    if (file) download(file, `${name} ${item.name}`, item.extension);
  };
  const usual = USUAL.flatMap(
    (kinds) => kinds.flatMap((kind) => items.filter((item) => item.name === kind))[0] ?? [],
  );
  const offer = (item: (typeof items)[number]): JSX.Element => (
    <button key={item.name} type="button" onClick={() => save(item)}>
      {item.label} <small>.{item.extension}</small>
    </button>
  );
  return (
    <Popover class="button" face="Export" menu>
      {filter.value && <small class="scope">Of the documents that pass the filter</small>}
      <button type="button" onClick={openReport}>
        Report… <small>.html, .docx</small>
      </button>
      {usual.map(offer)}
      {filter.value && <small class="divider">Of all the documents</small>}
      <button type="button" onClick={() => saveFile(explored)}>
        The whole project <small>.espalier</small>
      </button>
      <details>
        <summary>More exports{filter.value && ", filtered"}</summary>
        {filter.value && (
          <button
            type="button"
            onClick={() => attempt("Saving", async () => saveFile(await copy()))}
          >
            The project with only these <small>.espalier</small>
          </button>
        )}
        {items.filter((item) => !usual.includes(item)).map(offer)}
      </details>
    </Popover>
  );
}
