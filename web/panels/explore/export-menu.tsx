import type { JSX } from "preact";
import type { Exploration } from "../../../shared/project.ts";
import { download } from "../../exports/download.ts";
import { EXPORTS, type Subject } from "../../exports/kinds.ts";
import { posteriorsFor } from "../../jobs/measure.ts";
import { saveFile } from "../../state/library.ts";
import { attempt } from "../../state/messages.ts";
import { order, themes } from "../../state/selection.ts";
import { gauge } from "../../state/workers.ts";
import { Popover } from "../../ui/popover.tsx";
import type { Open } from "./rows.tsx";

export function ExportMenu({
  topics,
  project,
  explored,
}: Open & { explored: Exploration }): JSX.Element {
  const subject: Subject = {
    topics,
    project,
    level: topics.cut(),
    themes: themes.value,
    order: order.value,
    infer: (whole) => posteriorsFor(gauge(), whole),
  };
  const items = Object.entries(EXPORTS).flatMap(([kind, { label, ofThemes, extension, maker }]) => [
    { label, extension, name: kind, make: maker(subject) },
    ...(ofThemes
      ? [
          {
            label: ofThemes,
            extension,
            name: `${kind} by theme`,
            make: maker({ ...subject, level: subject.themes }),
          },
        ]
      : []),
  ]);
  const save = async ({ make, name, extension }: (typeof items)[number]): Promise<void> => {
    const file = await attempt("Exporting", async () => make?.());
    if (file) download(file, `${explored.name} ${name}`, extension);
  };
  return (
    <Popover class="button" face="Export" menu>
      <button type="button" onClick={() => saveFile(explored)}>
        The whole project <small>.espalier</small>
      </button>
      {items.map(
        (item) =>
          item.make && (
            <button key={item.name} type="button" onClick={() => save(item)}>
              {item.label} <small>.{item.extension}</small>
            </button>
          ),
      )}
    </Popover>
  );
}
