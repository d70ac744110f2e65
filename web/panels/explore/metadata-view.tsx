import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Corpus } from "../../../shared/corpus.ts";
import { plural } from "../../../shared/limits.ts";
import { percent } from "../../../shared/percent.ts";
import { intervals } from "../../charts/intervals.ts";
import { level, select, selected } from "../../state/selection.ts";
import { navigate, place } from "../../state/url.ts";
import type { Division } from "../../topics/division.ts";
import { type Grouping, groupingsOf } from "../../topics/metadata.ts";
import type { Node } from "../../topics/topics.ts";
import { setApart, type Trend, trendOf, trendsOf, variation } from "../../topics/trends.ts";
import { Select } from "../../ui/fields.tsx";
import { Plot } from "../../ui/plot.tsx";
import { Hint } from "../../ui/popover.tsx";
import { FigureMenu } from "../figure-menu.tsx";
import { LevelSwitch, levelNoun } from "./level.tsx";
import { colourOf, NodeRow, type Whole } from "./rows.tsx";
import { describePeaks, TrendChart } from "./trend.tsx";

/** The topics or themes that are not hidden, and their trends. */
interface Trends {
  by: Grouping;
  nodes: Node[];
  trends: Trend[];
}

const UNCERTAINTY =
  "Its mean share of a document's words, with a 95% interval that treats the documents as independent.";

export function chosenGrouping(corpus: Corpus): Grouping | undefined {
  const all = groupingsOf(corpus);
  const by = all.find(({ name }) => name === place.value.by) ?? all[0];
  const period = by?.time?.periods.find((one) => one === place.value.per);
  return (period && by.time?.per(period)) ?? by;
}

function OneNode({
  by,
  node,
  trend,
  source,
}: {
  by: Grouping;
  node: Node;
  trend: Trend;
  source: string;
}): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const title = `${node.title}, ${node.name}, by ${by.name}`;
  const rows = () => [
    [by.name, "documents", "share", "low", "high", "documents_with_some"],
    ...trend.map(({ group, documents, mean, low, high, having }) => [
      by.labels[group],
      documents,
      mean,
      low,
      high,
      having,
    ]),
  ];
  return (
    <section>
      <div class="heading">
        <h2>{title}</h2>
        <Hint about="this chart">{UNCERTAINTY} Select a point to see what else sets it apart.</Hint>
        <span class="grow" />
        <FigureMenu
          host={host}
          caption={{ title, note: `${UNCERTAINTY} From ${source}.` }}
          rows={rows}
        />
      </div>
      <p class="muted">{describePeaks(by, trend)}</p>
      <TrendChart
        by={by}
        trend={trend}
        colour={colourOf(node)}
        host={host}
        onGroup={(group) => navigate({ group: by.labels[group] })}
      />
    </section>
  );
}

function OneGroup({ by, nodes, trends, group }: Trends & { group: number }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const noun = levelNoun();
  const found = setApart(trends, group).slice(0, 10);
  const title = `The ${noun}s that set ${by.labels[group]} apart`;
  const rows = found.map(({ index, inside, outside }) => ({
    name: `${nodes[index].id}  ${nodes[index].name}`,
    value: inside.mean - outside,
    low: inside.low - outside,
    high: inside.high - outside,
    text: percent(inside.mean),
    onSelect: () => select(nodes[index].id),
  }));
  const table = () => [
    ["topic", "name", "inside", "low", "high", "outside"],
    ...found.map(({ index, inside, outside }) => [
      nodes[index].id,
      nodes[index].name,
      inside.mean,
      inside.low,
      inside.high,
      outside,
    ]),
  ];
  const note = `How much larger each ${noun}'s share is in this group's ${plural(found[0]?.inside.documents ?? 0, "document")} than in all others, with a 95% interval. On the right, its share within the group.`;
  return (
    <section>
      <div class="heading">
        <h2>{title}</h2>
        <span class="grow" />
        {rows.length > 0 && <FigureMenu host={host} caption={{ title, note }} rows={table} />}
      </div>
      <p class="muted">
        {rows.length > 0 ? note : `No ${noun} is surely larger here than elsewhere.`}
      </p>
      {rows.length > 0 && (
        <Plot
          host={host}
          chart={intervals}
          data={{
            label: `${title}: ${rows.map((row) => row.name).join("; ")}`,
            rows,
            colour: "var(--accent)",
            xFormat: "+~%",
            fromZero: true,
          }}
        />
      )}
    </section>
  );
}

function Changing({ by, nodes, trends }: Trends): JSX.Element {
  const changing = nodes
    .map((node, i) => ({ node, trend: trends[i], change: variation(trends[i]) }))
    .sort((a, b) => b.change - a.change)
    .slice(0, 12);
  return (
    <section>
      <h2>
        The {levelNoun()}s that change most with {by.name}
      </h2>
      <div class="cards">
        {changing.map(({ node, trend }) => (
          <div key={node.id} class="card tight">
            <NodeRow node={node} />
            <TrendChart small by={by} trend={trend} colour={colourOf(node)} />
          </div>
        ))}
      </div>
    </section>
  );
}

function EachGroup({ by, nodes, trends }: Trends): JSX.Element {
  return (
    <section>
      <h2>The {levelNoun()}s that set each group apart</h2>
      <div class="cards">
        {by.labels.slice(0, 60).map((label, group) => {
          const found = setApart(trends, group).slice(0, 5);
          const documents = trends[0]?.find((one) => one.group === group)?.documents ?? 0;
          return (
            <div key={label} class="card tight">
              <button type="button" class="row" onClick={() => navigate({ group: label })}>
                <b class="grow">{label}</b>
                <small>{plural(documents, "document")}</small>
              </button>
              {found.map(({ index, inside }) => (
                <NodeRow key={nodes[index].id} node={nodes[index]}>
                  {percent(inside.mean)}
                </NodeRow>
              ))}
              {found.length === 0 && <small>Nothing stands out.</small>}
            </div>
          );
        })}
      </div>
    </section>
  );
}

export function MetadataView({ topics, project }: Whole): JSX.Element {
  const corpus = project.corpus as Corpus;
  const division = topics.division as Division;
  const by = chosenGrouping(corpus) as Grouping;
  const [cut, node] = [level.value, selected.value];
  const all = useMemo((): Trends => {
    const nodes = cut.nodes.filter(({ hidden }) => !hidden);
    return { by, nodes, trends: trendsOf(division, by, nodes) };
  }, [division, by, cut]);
  const overview = useMemo(
    () => (by.positions ? <Changing {...all} /> : <EachGroup {...all} />),
    [all, by],
  );
  const group = by.labels.indexOf(place.value.group ?? "");
  return (
    <>
      <div class="toolbar">
        <small>By</small>
        <Select
          label="Metadata column"
          value={by.name}
          choices={groupingsOf(corpus).map(({ name }) => name)}
          onChange={(name) => navigate({ by: name, group: null })}
        />
        {by.time && by.time.periods.length > 1 && (
          <Select
            label="Unit of time"
            value={by.time.period}
            choices={by.time.periods.map((value) => ({ value, label: `per ${value}` }))}
            onChange={(per) => navigate({ per, group: null })}
          />
        )}
        <small>What sets apart</small>
        <Select
          label="Group"
          value={by.labels[group] ?? ""}
          choices={[{ value: "", label: "Choose…" }, ...by.labels]}
          onChange={(label) => navigate({ group: label || null })}
        />
        <LevelSwitch topics={topics} />
      </div>
      <div class="scroll padded">
        {node && (
          <OneNode by={by} node={node} trend={trendOf(division, by, node)} source={project.name} />
        )}
        {group >= 0 ? <OneGroup {...all} group={group} /> : overview}
      </div>
    </>
  );
}
