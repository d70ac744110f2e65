import { greatest } from "d3";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Corpus } from "../../../../shared/corpus.ts";
import { isInputError } from "../../../../shared/errors.ts";
import { likelyUnit, unitsFor } from "../../../analysis/clusters.ts";
import { type Contrast, contrastOf, describeContrast } from "../../../analysis/contrast.ts";
import { type Grouping, SOURCE_COLUMN } from "../../../analysis/metadata.ts";
import { describeLeftOut, sizesOf, type Trend } from "../../../analysis/trends.ts";
import { drawn } from "../../../charts/drawn.ts";
import { contrastRows } from "../../../exports/analyses.ts";
import { differences } from "../../../figures/differences.ts";
import { level, select, selected } from "../../../state/address/selection.ts";
import { navigate, place } from "../../../state/address/url.ts";
import type { DocumentShares } from "../../../topics/document-shares.ts";
import type { Node } from "../../../topics/topics.ts";
import { Select } from "../../../ui/fields.tsx";
import { Note } from "../../../ui/parts.tsx";
import { Plot } from "../../../ui/plot.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { FigureMenu } from "../../figure-menu.tsx";
import { levelNoun } from "../level.tsx";
import { colourOf, type Whole } from "../rows.tsx";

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

function Figure({
  contrast,
  source,
  leftOut,
  children,
}: {
  contrast: Contrast<Node>;
  source: string;
  leftOut: string;
  children: ComponentChildren;
}): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [all, setAll] = useState(false);
  const { length } = contrast.differences;
  const title = contrast.sides.map(({ name }) => name).join(" against ");
  const some = !all && length > FIRST_SHOWN;
  const note = `${describeContrast(contrast, levelNoun())}${leftOut}${some ? ` The ${FIRST_SHOWN} largest are shown.` : ""}`;
  return (
    <>
      <div class="heading">
        <h2>{title}</h2>
        <span class="grow" />
        <FigureMenu
          host={host}
          caption={{ title, note: `${note} From ${source}.` }}
          rows={() => contrastRows(contrast)}
        />
      </div>
      <p class="muted">{note}</p>
      {children}
      <Plot
        host={host}
        chart={chart}
        data={{
          contrast,
          colourOf,
          most: some ? FIRST_SHOWN : length,
          selected: selected.value,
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
  sizes: Trend,
): { group: string; versus: string } {
  const { group, versus } = place.value;
  if (group) return { group, versus: versus ?? "" };
  const half = Math.floor(sizes.length / 2);
  const run = (some: Trend): string =>
    [...new Set([some[0], some.at(-1)])].map((end) => labels[end?.group ?? -1]).join("..");
  return positions
    ? { group: run(sizes.slice(half)), versus: run(sizes.slice(0, half)) }
    : { group: labels[greatest(sizes, ({ documents }) => documents)?.group ?? 0], versus: "" };
}

/** Two groups or periods: which topics differ, and by how much. */
export function TwoCompared({ topics, project, by }: Whole & { by: Grouping }): JSX.Element {
  const [corpus, documentShares] = [
    project.corpus as Corpus,
    topics.documentShares as DocumentShares,
  ];
  const sizes = useMemo(() => sizesOf(documentShares, by), [documentShares, by]);
  const labels = sizes.map(({ group }) => by.labels[group]);
  const { group, versus } = sidesOf(by, sizes);
  const { nodes } = level.value;
  const outcome = useMemo(() => {
    try {
      return contrastOf(
        documentShares,
        by,
        nodes.filter(({ hidden }) => !hidden),
        group,
        versus,
      );
    } catch (error) {
      if (isInputError(error)) return error.message;
      throw error;
    }
  }, [documentShares, by, nodes, group, versus]);
  const others = unitsFor(corpus, by).map(({ name }) => name);
  const likely = useMemo(() => likelyUnit(corpus, by), [corpus, by]);
  const passages = corpus.metadata.some(({ name }) => name === SOURCE_COLUMN);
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
        <Figure
          contrast={outcome}
          source={project.name}
          leftOut={describeLeftOut(documentShares, by)}
        >
          {likely && (
            <Note warning>
              {likely.warning}{" "}
              <button
                type="button"
                class="button small"
                onClick={() => navigate({ cluster: likely.name })}
              >
                Count each {likely.name} once
              </button>
            </Note>
          )}
        </Figure>
      )}
      {others.length > 0 && (
        <div class="sides">
          <small>One observation is</small>
          <Select
            label="One observation"
            value={place.value.cluster ?? ""}
            choices={[
              { value: "", label: passages ? "each text" : "each document" },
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
