import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Corpus } from "../../../shared/corpus.ts";
import { describePeaks, describeTrends } from "../../analysis/captions.ts";
import { contrastOf } from "../../analysis/contrast.ts";
import { type Grouping, groupingsOf } from "../../analysis/metadata.ts";
import type { Study, Subject } from "../../analysis/study.ts";
import { sizesOf, trendOf, variation } from "../../analysis/trends.ts";
import { percent, plural } from "../../base/wording.ts";
import { rowsOf, trendRecords } from "../../exports/analyses.ts";
import { chosenGrouping, study as listed, peerStudy } from "../../state/address/grouping.ts";
import { selected } from "../../state/address/selection.ts";
import { navigate, place } from "../../state/address/url.ts";
import type { Node } from "../../topics/topics.ts";
import { Select } from "../../ui/fields.tsx";
import { useRewind } from "../../ui/rewind.ts";
import { Switch } from "../../ui/switch.tsx";
import { LevelSwitch } from "../explore/level.tsx";
import { NodeRow, type Whole } from "../explore/rows.tsx";
import { FigureMenu } from "../figure-menu.tsx";
import { AllThemes } from "./all-themes.tsx";
import { TwoCompared } from "./contrast.tsx";
import { CrossTable } from "./cross-table.tsx";
import { TrendChart, trendIn } from "./trend.tsx";

const NO_SIDES = { group: null, versus: null };
const MOST_CARDS = 12;

function OneNode({
  study,
  subject,
  source,
}: {
  study: Study;
  subject: Subject;
  source: string;
}): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [{ by }, trend] = [study, trendIn(study)(subject)];
  const title = `${subject.name}, by ${by.name}`;
  const note = describeTrends(study, trend, trend.length);
  return (
    <section>
      <div class="heading">
        <h2>{title}</h2>
        <span class="grow" />
        <FigureMenu
          host={host}
          caption={{ title, note: `${note} From ${source}.` }}
          rows={() => rowsOf(trendRecords(by, subject, trendOf(study, subject)))}
        />
      </div>
      <p class="muted">
        {describePeaks(study, trend)} {note}
      </p>
      <TrendChart
        study={study}
        subject={subject}
        host={host}
        onGroup={(group) => navigate({ group: by.labels[group] })}
      />
    </section>
  );
}

function Changing({ study, topics }: { study: Study } & Pick<Whole, "topics">): JSX.Element {
  const changing = study.subjects
    .filter(({ hidden }) => !hidden)
    .map((subject) => ({
      subject,
      change: variation(trendOf(study, subject, { intervals: false })),
    }))
    .sort((a, b) => b.change - a.change)
    .slice(0, MOST_CARDS);
  return (
    <section>
      <h2>
        The {study.noun}s that change most with {study.by.name}
      </h2>
      <div class="cards">
        {changing.map(({ subject }) => (
          <div key={subject.id} class="card tight">
            <NodeRow node={topics.node(subject.id) as Node} />
            <TrendChart small study={study} subject={subject} />
          </div>
        ))}
      </div>
    </section>
  );
}

function EachGroup({
  study,
  topics,
}: { study: Study } & Pick<Whole, "topics">): JSX.Element | null {
  if (sizesOf(study).length < 2) return null;
  return (
    <section>
      <h2>The {study.noun}s that set each group apart</h2>
      <div class="cards">
        {sizesOf(study, MOST_CARDS).map(({ group, documents }) => {
          const label = study.by.labels[group];
          const found = contrastOf(study, { group: label })
            .differences.filter(
              ({ clear, estimate, subject }) => clear && estimate > 0 && !subject.hidden,
            )
            .slice(0, 5);
          return (
            <div key={label} class="card tight">
              <button type="button" class="row" onClick={() => navigate({ group: label })}>
                <b class="grow">{label}</b>
                <small>{plural(documents, "document")}</small>
              </button>
              {found.map(({ subject, shares }) => (
                <NodeRow key={subject.id} node={topics.node(subject.id) as Node}>
                  {percent(shares[0])}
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
  const [study, peers] = [listed.value, peerStudy.value];
  const subject = peers.subjects.find(({ id }) => id === selected.value?.id);
  const Cards = by.positions ? Changing : EachGroup;
  const cards = useMemo(() => <Cards study={study} topics={topics} />, [study]);
  return (
    <>
      {subject && <OneNode study={peers} subject={subject} source={project.name} />}
      <AllThemes topics={topics} project={project} />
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
