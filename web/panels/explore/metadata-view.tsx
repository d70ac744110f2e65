import { range } from "d3";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Corpus } from "../../../shared/corpus.ts";
import type { Posteriors } from "../../../shared/posteriors.ts";
import { percent } from "../../charts/chart.ts";
import { intervals } from "../../charts/intervals.ts";
import { selectTopic, topic } from "../../state/selection.ts";
import { navigate, place } from "../../state/url.ts";
import {
  allShares,
  explained,
  type Grouping,
  groupingsOf,
  setApart,
  sharesOf,
} from "../../topics/metadata.ts";
import { topicName } from "../../topics/words.ts";
import { Select } from "../../ui/fields.tsx";
import { Plot } from "../../ui/plot.tsx";
import { Hint } from "../../ui/popover.tsx";
import { FigureMenu } from "../figure-menu.tsx";
import { describePeaks, Prevalence } from "./prevalence.tsx";
import { colourOfTopic, type Open, TopicRow } from "./rows.tsx";

type Props = Open & { by: Grouping; posteriors: Posteriors };

const UNCERTAINTY =
  "The mean probability that a document has the topic, with a 95% interval that treats the documents as independent.";

export function chosenGrouping(corpus: Corpus): Grouping | undefined {
  const all = groupingsOf(corpus);
  return all.find(({ name }) => name === place.value.get("by")) ?? all[0];
}

function OneTopic({ project, by, posteriors, unit }: Props & { unit: number }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const shares = sharesOf(posteriors, by, unit);
  const title = `Topic ${unit + 1}, ${topicName(project, unit)}, by ${by.name}`;
  const rows = () => [
    [by.name, "documents", "prevalence", "low", "high"],
    ...shares.map(({ group, documents, mean, low, high }) => [
      by.labels[group],
      documents,
      mean,
      low,
      high,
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
          caption={{ title, note: `${UNCERTAINTY} From ${project.name}.` }}
          rows={rows}
        />
      </div>
      <p class="muted">{describePeaks(by, shares)}</p>
      <Prevalence
        by={by}
        shares={shares}
        colour={colourOfTopic(project, unit)}
        host={host}
        onGroup={(group) => navigate({ group: by.labels[group] })}
      />
    </section>
  );
}

function OneGroup({ project, by, posteriors, group }: Props & { group: number }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const found = setApart(allShares(posteriors)(by), group)
    .filter((one) => !project.annotations[one.topic].hidden)
    .slice(0, 10);
  const title = `Topics that set ${by.labels[group]} apart`;
  const rows = found.map(({ topic: unit, inside, outside }) => ({
    name: `${unit + 1}  ${topicName(project, unit)}`,
    value: inside.mean - outside,
    low: inside.low - outside,
    high: inside.high - outside,
    text: percent(inside.mean),
    onSelect: () => selectTopic(unit),
  }));
  const table = () => [
    ["topic", "name", "inside", "low", "high", "outside"],
    ...found.map(({ topic: unit, inside, outside }) => [
      unit + 1,
      topicName(project, unit),
      inside.mean,
      inside.low,
      inside.high,
      outside,
    ]),
  ];
  const note =
    "How much commoner each topic is in this group than in all other documents, with a 95% interval. On the right, its share within the group.";
  return (
    <section>
      <div class="heading">
        <h2>{title}</h2>
        <span class="grow" />
        {rows.length > 0 && <FigureMenu host={host} caption={{ title, note }} rows={table} />}
      </div>
      <p class="muted">
        {rows.length > 0 ? note : "No topic is surely commoner here than elsewhere."}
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

function Overview({ project, by, posteriors }: Props): JSX.Element {
  const all = allShares(posteriors)(by);
  const shown = (unit: number): boolean => !project.annotations[unit].hidden;
  if (by.positions) {
    const changing = range(all.length)
      .filter(shown)
      .sort((a, b) => explained(all[b]) - explained(all[a]))
      .slice(0, 12);
    return (
      <section>
        <h2>The topics that change most with {by.name}</h2>
        <div class="cards">
          {changing.map((unit) => (
            <div key={unit} class="card tight">
              <TopicRow project={project} topic={unit} />
              <Prevalence small by={by} shares={all[unit]} colour={colourOfTopic(project, unit)} />
            </div>
          ))}
        </div>
      </section>
    );
  }
  return (
    <section>
      <h2>The topics that set each group apart</h2>
      <div class="cards">
        {by.labels.slice(0, 60).map((label, group) => {
          const found = setApart(all, group)
            .filter((one) => shown(one.topic))
            .slice(0, 5);
          return (
            <div key={label} class="card tight">
              <button type="button" class="row" onClick={() => navigate({ group: label })}>
                <b class="grow">{label}</b>
              </button>
              {found.map(({ topic: unit, inside }) => (
                <TopicRow key={unit} project={project} topic={unit}>
                  {percent(inside.mean)}
                </TopicRow>
              ))}
              {found.length === 0 && <small>Nothing stands out.</small>}
            </div>
          );
        })}
      </div>
    </section>
  );
}

export function MetadataView({ project }: Open): JSX.Element {
  const corpus = project.corpus as Corpus;
  const by = chosenGrouping(corpus) as Grouping;
  const props = { project, by, posteriors: project.posteriors as Posteriors };
  const group = by.labels.indexOf(place.value.get("group") ?? "");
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
        <small>What sets apart</small>
        <Select
          label="Group"
          value={by.labels[group] ?? ""}
          choices={[{ value: "", label: "Choose…" }, ...by.labels]}
          onChange={(label) => navigate({ group: label || null })}
        />
      </div>
      <div class="scroll padded">
        {topic.value !== null && <OneTopic {...props} unit={topic.value} />}
        {group >= 0 && <OneGroup {...props} group={group} />}
        {group < 0 && <Overview {...props} />}
      </div>
    </>
  );
}
