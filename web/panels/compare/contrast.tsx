import { greatest } from "d3";
import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { isInputError } from "../../../shared/errors.ts";
import {
  describeContrast,
  describeHidden,
  describeLargest,
  sentences,
} from "../../analysis/captions.ts";
import { type Contrast, contrastOf } from "../../analysis/contrast.ts";
import { type Grouping, SOURCE_COLUMN } from "../../analysis/metadata.ts";
import { NO_SOURCE } from "../../analysis/observations.ts";
import { type GroupSize, sizesOf } from "../../analysis/trends.ts";
import { drawn } from "../../charts/drawn.ts";
import { contrastRows } from "../../exports/analyses.ts";
import { differences } from "../../figures/differences.ts";
import { study as listed } from "../../state/address/grouping.ts";
import { select, selected } from "../../state/address/selection.ts";
import { navigate, place } from "../../state/address/url.ts";
import { Select } from "../../ui/fields.tsx";
import { Note } from "../../ui/parts.tsx";
import { Plot } from "../../ui/plot.tsx";
import { Hint } from "../../ui/popover.tsx";
import type { Whole } from "../explore/rows.tsx";
import { FigureMenu } from "../figure-menu.tsx";

const chart = drawn(differences);
const FIRST_SHOWN = 16;
const REST = { value: "", label: "the rest" };

/** A group or, along an axis, a run of them. */
function Side({
  label,
  by,
  labels,
  side,
  rest,
  onChange,
}: {
  label: string;
  by: Grouping;
  labels: string[];
  side: string;
  rest?: boolean;
  onChange(side: string): void;
}): JSX.Element {
  const [from, to = from] = by.positions && !labels.includes(side) ? side.split("..") : [side];
  const choices = [...new Set([...labels, from, to])].filter(Boolean);
  const run = (first: string, last: string): void =>
    onChange(first && labels.indexOf(last) > labels.indexOf(first) ? `${first}..${last}` : first);
  return (
    <span>
      <Select
        label={label}
        value={from}
        choices={rest ? [REST, ...choices] : choices}
        onChange={(next) => (by.positions ? run(next, to === from ? next : to) : onChange(next))}
      />
      {by.positions && from && (
        <>
          <small>to</small>
          <Select
            label={`${label}, up to`}
            value={to}
            choices={choices.slice(choices.indexOf(from))}
            onChange={(next) => run(from, next)}
          />
        </>
      )}
    </span>
  );
}

function Figure({ contrast, source }: { contrast: Contrast; source: string }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [all, setAll] = useState(false);
  const { length } = contrast.differences;
  const title = contrast.sides.map(({ name }) => name).join(" against ");
  const some = !all && length > FIRST_SHOWN;
  const study = listed.value;
  const note = sentences(
    describeContrast(study, contrast),
    describeHidden(study),
    some && describeLargest(FIRST_SHOWN, length, "differences"),
  );
  return (
    <>
      <div class="heading">
        <h2>{title}</h2>
        <span class="grow" />
        <FigureMenu
          host={host}
          caption={{ title, note: `${note} From ${source}.` }}
          rows={() => contrastRows(study, contrast)}
        />
      </div>
      <p class="muted">{note}</p>
      <Plot
        host={host}
        chart={chart}
        data={{
          contrast,
          most: some ? FIRST_SHOWN : length,
          selected: selected.value?.id,
          onNode: ({ id }) => select(id),
        }}
      />
      {length > FIRST_SHOWN && (
        <button type="button" class="button small" onClick={() => setAll(!all)}>
          {all ? "Show only the largest" : `Show all ${length}`}
        </button>
      )}
    </>
  );
}

/** Until the user chooses: the later half of an axis against the earlier, or the largest group against the rest. */
export function sidesOf(
  { labels, positions }: Grouping,
  sizes: GroupSize[],
): { group: string; versus: string } {
  const { group, versus } = place.value;
  if (group) return { group, versus: versus ?? "" };
  const half = Math.floor(sizes.length / 2);
  const run = (some: GroupSize[]): string =>
    [...new Set([some[0], some.at(-1)])].map((end) => labels[end?.group ?? -1]).join("..");
  return positions
    ? { group: run(sizes.slice(half)), versus: run(sizes.slice(0, half)) }
    : { group: labels[greatest(sizes, ({ documents }) => documents)?.group ?? 0], versus: "" };
}

/** Two groups or periods: which topics differ, and by how much. */
export function TwoCompared({ project, by }: Whole & { by: Grouping }): JSX.Element {
  const study = listed.value;
  const sizes = sizesOf(study, by.positions ? undefined : 200);
  const labels = sizes.map(({ group }) => by.labels[group]);
  const { group, versus } = sidesOf(by, sizes);
  const outcome = useMemo(() => {
    try {
      return contrastOf(study, { group, versus });
    } catch (error) {
      if (isInputError(error)) return error.message;
      throw error;
    }
  }, [study, group, versus]);
  const others = study.corpus.metadata
    .map(({ name }) => name)
    .filter((name) => name !== SOURCE_COLUMN);
  const { passages, source } = study.observations;
  return (
    <section>
      <div class="sides">
        <Side
          label="Group"
          by={by}
          labels={labels}
          side={group}
          onChange={(side) => navigate({ group: side, versus: versus === side ? null : versus })}
        />
        <small>against</small>
        <Side
          rest
          label="Against"
          by={by}
          labels={labels}
          side={versus}
          onChange={(side) => navigate({ group, versus: side })}
        />
      </div>
      {typeof outcome === "string" ? (
        <Note warning>{outcome}</Note>
      ) : (
        <Figure contrast={outcome} source={project.name} />
      )}
      {others.length > 0 && (
        <div class="sides">
          <small>One observation is</small>
          <Select
            label="One observation"
            value={source?.name ?? NO_SOURCE}
            choices={[
              { value: NO_SOURCE, label: passages ? "each text" : "each document" },
              ...others.map((value) => ({ value, label: `each ${value}` })),
            ]}
            onChange={(cluster) => navigate({ cluster })}
          />
          <Hint about="independence">
            Passages of one text, or posts by one author, are alike, so a hundred of them say less
            than a hundred separate ones. Choose the column that ties them, and the intervals allow
            for it.
          </Hint>
        </div>
      )}
    </section>
  );
}
