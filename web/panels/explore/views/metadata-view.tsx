import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Corpus } from "../../../../shared/corpus.ts";
import { type Grouping, groupingsOf } from "../../../analysis/metadata.ts";
import {
  describeIntervals,
  describeLeftOut,
  describePeaks,
  isBounded,
  setApart,
  type Trend,
  trendOf,
  trendsOf,
  variation,
} from "../../../analysis/trends.ts";
import { percent, plural } from "../../../base/wording.ts";
import { chosenGrouping } from "../../../state/address/grouping.ts";
import { level, selected } from "../../../state/address/selection.ts";
import { navigate, place } from "../../../state/address/url.ts";
import type { DocumentShares } from "../../../topics/document-shares.ts";
import type { Node } from "../../../topics/topics.ts";
import { Select } from "../../../ui/fields.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { useRewind } from "../../../ui/rewind.ts";
import { Switch } from "../../../ui/switch.tsx";
import { FigureMenu } from "../../figure-menu.tsx";
import { LevelSwitch, levelNoun } from "../level.tsx";
import { colourOf, NodeRow, type Whole } from "../rows.tsx";
import { AllThemes } from "./all-themes.tsx";
import { TwoCompared } from "./contrast.tsx";
import { CrossTable } from "./cross-table.tsx";
import { TrendChart } from "./trend.tsx";

/** The topics or themes that are not hidden, and their trends. */
interface Trends {
  by: Grouping;
  nodes: Node[];
  trends: Trend[];
}

const NO_SIDES = { group: null, versus: null };
const MOST_CARDS = 60;

function OneNode({
  by,
  node,
  documentShares,
  source,
}: {
  by: Grouping;
  node: Node;
  documentShares: DocumentShares;
  source: string;
}): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const trend = trendOf(documentShares, by, node);
  const leftOut = describeLeftOut(documentShares, by);
  const title = `${node.title}, ${node.name}, by ${by.name}`;
  const rows = () => [
    [by.name, "documents", "share", "low", "high", "documents_with_some", "texts"],
    ...trend.map((point) => [
      by.labels[point.group],
      point.documents,
      point.mean,
      ...(isBounded(point) ? [point.low, point.high] : [null, null]),
      point.having,
      point.texts,
    ]),
  ];
  const note = describeIntervals(by, trend) + leftOut;
  return (
    <section>
      <div class="heading">
        <h2>{title}</h2>
        <Hint about="this chart">{note} Select a point to see what else sets it apart.</Hint>
        <span class="grow" />
        <FigureMenu host={host} caption={{ title, note: `${note} From ${source}.` }} rows={rows} />
      </div>
      <p class="muted">{describePeaks(documentShares, by, node, trend) + leftOut}</p>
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
        {trends[0]?.slice(0, MOST_CARDS).map(({ group, documents }) => {
          const [label, found] = [by.labels[group], setApart(trends, group).slice(0, 5)];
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

function Shares({ topics, project, by }: Whole & { by: Grouping }): JSX.Element {
  const documentShares = topics.documentShares as DocumentShares;
  const [cut, node] = [level.value, selected.value];
  const cards = useMemo(() => {
    const nodes = cut.nodes.filter(({ hidden }) => !hidden);
    const all = { by, nodes, trends: trendsOf(documentShares, by, nodes) };
    return by.positions ? <Changing {...all} /> : <EachGroup {...all} />;
  }, [documentShares, by, cut]);
  return (
    <>
      {node && node.units.length > 0 && (
        <OneNode by={by} node={node} documentShares={documentShares} source={project.name} />
      )}
      <AllThemes topics={topics} project={project} by={by} />
      {cards}
    </>
  );
}

const MODES = { shares: Shares, two: TwoCompared, table: CrossTable };

export function MetadataView({ topics, project }: Whole): JSX.Element {
  const corpus = project.corpus as Corpus;
  const by = chosenGrouping.value as Grouping;
  const { show, group } = place.value;
  const mode = show === "table" ? show : show === "two" || group ? "two" : "shares";
  const Mode = MODES[mode];
  const box = useRef<HTMLDivElement>(null);
  useRewind(box, [mode, by.name, mode === "shares" && selected.value?.id]);
  const columns = new Set([...groupingsOf(corpus), ...corpus.metadata].map(({ name }) => name));
  return (
    <>
      <div class="toolbar">
        <Switch
          label="Show"
          value={mode}
          choices={{ shares: "Shares", two: "Compare two", table: "Cross-table" }}
          onChange={(next) =>
            navigate(next === "shares" ? { show: null, ...NO_SIDES } : { show: next })
          }
        />
        <small>by</small>
        <Select
          label="Metadata column"
          value={by.name}
          choices={[...columns]}
          onChange={(name) =>
            navigate({ by: name, show: mode === "shares" ? null : mode, ...NO_SIDES })
          }
        />
        {by.time && by.time.periods.length > 1 && (
          <Select
            label="Unit of time"
            value={by.time.period}
            choices={by.time.periods.map((value) => ({ value, label: `per ${value}` }))}
            onChange={(per) =>
              navigate({ per, show: mode === "shares" ? null : mode, ...NO_SIDES })
            }
          />
        )}
        <LevelSwitch topics={topics} />
      </div>
      <div ref={box} class="scroll padded">
        <Mode topics={topics} project={project} by={by} />
      </div>
    </>
  );
}
