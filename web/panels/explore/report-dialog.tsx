import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Exploration } from "../../../shared/project.ts";
import { FIGURES, type FigureName, USUAL_FIGURES } from "../../../shared/report-options.ts";
import { sizesOf } from "../../analysis/trends.ts";
import { download } from "../../exports/download.ts";
import { describeBytes } from "../../jobs/estimate.ts";
import { reportFor } from "../../jobs/report.ts";
import { sendsColumn, sentParts } from "../../saved/withhold.ts";
import { filter, shownTopics } from "../../state/address/filter.ts";
import { chosenGrouping, study } from "../../state/address/grouping.ts";
import { selected } from "../../state/address/selection.ts";
import { place } from "../../state/address/url.ts";
import { attempt, confirmThat } from "../../state/messages.ts";
import { measurer } from "../../state/workers.ts";
import { Checkbox } from "../../ui/fields.tsx";
import { Dialog } from "../../ui/parts.tsx";
import { sidesOf } from "../compare/choices.tsx";
import { leftOut, PartChoices } from "../share/parts.tsx";

export const reporting = signal(false);

const chosen = signal<readonly FigureName[]>(USUAL_FIGURES);

export function ReportDialog({ explored }: { explored: Exploration }): JSX.Element {
  const { themes, level, cluster, show } = place.value;
  const [node, documentShares] = [selected.value, shownTopics.value?.documentShares];
  const sent = sentParts(leftOut.value);
  const by =
    [chosenGrouping.value?.name, cluster].every((name) => sendsColumn(name ?? "", sent)) &&
    documentShares
      ? chosenGrouping.value
      : null;
  const compared = by && documentShares && (show === "two" || place.value.group);
  const { group = null, versus = null } = compared ? sidesOf(by, sizesOf(study.value)) : {};
  const sides = group && `${group} against ${versus || "the rest"}`.replaceAll("..", " to ");
  /** What each figure will be of, or else why there can be none. */
  const states: Record<FigureName, [possible: unknown, about: string]> = {
    shares: [by, "over time, and by group"],
    topic: [by && node, node ? node.name : "select it first"],
    contrast: [by && sides, (by && sides) || "choose them first, under Metadata"],
    table: [by, by ? `against ${by.name}` : ""],
    tree: [true, ""],
    map: [sent.documents && explored.fit && explored.shares, ""],
  };
  const close = (): void => {
    reporting.value = false;
  };
  const save = async (): Promise<void> => {
    close();
    const page = await attempt("Writing the report", (hooks) =>
      reportFor(
        measurer(hooks),
        explored,
        {
          ...filter.value,
          ...(by && { column: by.name, per: by.time?.period, group, versus, cluster }),
          themes,
          level,
          topic: by && node?.id,
          figures: chosen.value.filter((name) => states[name][0]),
          without: leftOut.value,
        },
        hooks,
      ),
    );
    if (!page) return;
    download(page, `${explored.name} report`, "html");
    confirmThat(`Saved a report of ${describeBytes(page.size)}. Open it to read or print.`);
  };
  return (
    <Dialog title="Report" onClose={close}>
      <section>
        <p class="muted">
          One file to read, print or hand in: the themes with quotations and stability, the methods,
          and the commands that repeat it.
          {filter.value && " It is about the documents that pass the filter."}
        </p>
        <h3>Figures</h3>
        {(Object.keys(FIGURES) as FigureName[]).map((name) => {
          const [possible, about] = states[name];
          if (!possible && !(["topic", "contrast"].includes(name) && by)) return null;
          return (
            <Checkbox
              key={name}
              disabled={!possible}
              checked={Boolean(possible) && chosen.value.includes(name)}
              onChange={(on) =>
                (chosen.value = on
                  ? [...chosen.value, name]
                  : chosen.value.filter((other) => other !== name))
              }
            >
              {FIGURES[name]} <small>{about}</small>
            </Checkbox>
          );
        })}
      </section>
      <section>
        {explored.fit && explored.corpus && (
          <h3>
            What it may draw on <small>as in Share</small>
          </h3>
        )}
        <PartChoices saved={explored} />
        <div class="buttons">
          <button type="button" class="button primary" onClick={save}>
            Save the report
          </button>
        </div>
      </section>
    </Dialog>
  );
}
