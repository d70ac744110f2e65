import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { standings, sweepSizes, unitsIn } from "../../../../shared/comparison.ts";
import type { Evaluation } from "../../../../shared/model.ts";
import type { Comparison } from "../../../../shared/project.ts";
import { formatCount } from "../../../base/wording.ts";
import { drawn, lineChart } from "../../../charts/drawn.ts";
import type { Cell } from "../../../exports/csv.ts";
import { intervals } from "../../../figures/intervals.ts";
import { describeSeconds } from "../../../jobs/estimate.ts";
import { vectors } from "../../../state/runs/comparing.ts";
import { interpretability } from "../../../topics/interpretability.ts";
import { Select } from "../../../ui/fields.tsx";
import { Note } from "../../../ui/parts.tsx";
import { Plot } from "../../../ui/plot.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { FigureMenu } from "../../figure-menu.tsx";
import { COHERENCE_BY_WEIGHT, figure, PERPLEXITY } from "../explanations.ts";

const intervalChart = drawn(intervals);

type Row = Comparison & { name: string; partial?: string; cosine: number | null };

function Score({ score }: { score: Evaluation | null }): JSX.Element {
  if (!score) return <td>–</td>;
  return (
    <td>
      <b>{figure(score.perplexity)}</b>
      {!score.trusted && "*"}{" "}
      <small>
        {score.estimator === "exact" ? "exact" : `${figure(score.low)}–${figure(score.high)}`}
      </small>
    </td>
  );
}

function Table({ rows }: { rows: Row[] }): JSX.Element {
  const [tested, papered, embedded] = [
    rows.some((row) => row.test),
    rows.some((row) => row.paperEstimate),
    vectors.value !== null,
  ];
  const first = rows.find((row) => row.test) ?? rows[0];
  return (
    <table class="figures">
      <thead>
        <tr>
          <th>Model</th>
          <th>
            Validation<Hint about="perplexity">{PERPLEXITY}</Hint>
          </th>
          {tested && <th>Test</th>}
          {papered && (
            <th>
              Paper's AIS
              <Hint about="the paper's estimator">
                What the paper's annealing reports by itself, with no search for missed states.
                Where it is lower than ours, it flatters the model.
              </Hint>
            </th>
          )}
          <th>
            NPMI<Hint about="NPMI">{COHERENCE_BY_WEIGHT}</Hint>
          </th>
          {embedded && (
            <th>
              Interpretability
              <Hint about="interpretability">
                The mean cosine between the word vectors of a topic's ten strongest words. Higher is
                better.
              </Hint>
            </th>
          )}
          <th>
            Diversity
            <Hint about="diversity">
              The share of distinct words among all topics' ten strongest. Low means that topics
              repeat one another.
            </Hint>
          </th>
          <th>Units</th>
          <th>Connections</th>
          <th>Time</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.name}>
            <th scope="row">{row.name}</th>
            <Score score={row.validation} />
            {tested && <Score score={row.test} />}
            {papered && <td>{row.paperEstimate ? figure(row.paperEstimate.annealed) : "–"}</td>}
            <td>{row.coherence.toFixed(3)}</td>
            {embedded && <td>{row.cosine?.toFixed(3) ?? "–"}</td>}
            <td>{row.diversity.toFixed(2)}</td>
            <td>{row.units}</td>
            <td>{formatCount(row.connections)}</td>
            <td>{describeSeconds(row.seconds)}</td>
          </tr>
        ))}
        <tr class="muted">
          <th scope="row">Unigram</th>
          <td>{figure(first.validation.unigramPerplexity)}</td>
          {first.test && <td>{figure(first.test.unigramPerplexity)}</td>}
        </tr>
      </tbody>
    </table>
  );
}

function tableOf(rows: Row[]): Cell[][] {
  const score = (one: Evaluation | null): Cell[] =>
    one
      ? [one.perplexity, one.low, one.high, String(one.trusted), one.unigramPerplexity]
      : ["", "", "", "", ""];
  const heads = ["validation", "test"].flatMap((set) =>
    ["perplexity", "low", "high", "trusted", "unigram"].map((part) => `${set}_${part}`),
  );
  return [
    [
      "model",
      "preset",
      "units",
      "connections",
      ...heads,
      "npmi",
      "interpretability",
      "diversity",
      "seconds",
    ],
    ...rows.map((row) => [
      row.name,
      row.options.preset,
      row.units,
      row.connections,
      ...score(row.validation),
      ...score(row.test),
      row.coherence,
      row.cosine ?? "",
      row.diversity,
      row.seconds,
    ]),
  ];
}

function Sweep({ all, rows }: { all: Comparison[]; rows: Row[] }): JSX.Element | null {
  const host = useRef<HTMLDivElement>(null);
  const sweep = all.filter((row) => row.sweep).sort((a, b) => a.units - b.units);
  if (sweep.length === 0) return null;
  const series = (["validation", "test"] as const).map((set, i) => ({
    name: i === 0 ? "Valid." : "Test",
    colour: `var(--theme-${i})`,
    dots: true,
    points: sweep.flatMap(({ units, [set]: score }) =>
      score ? [{ x: units, y: score.perplexity, low: score.low, high: score.high }] : [],
    ),
  }));
  const rules = rows
    .filter((row) => row.options.model === "sbm")
    .map((row) => ({ y: row.validation.perplexity, name: "SBM-SFC, validation" }));
  const title = "Dense Replicated Softmax, by its number of units";
  return (
    <section>
      <div class="heading">
        <h2>{title}</h2>
        <span class="grow" />
        <FigureMenu
          unfiltered
          host={host}
          caption={{ title, note: "Where the curve turns upwards, the dense model overfits." }}
          rows={() => tableOf(sweep.map((row) => ({ ...row, name: "RS", cosine: null })))}
        />
      </div>
      <Plot
        host={host}
        chart={lineChart}
        data={{
          label: `${title}: ${series[0].points.map(({ x, y }) => `${x}, ${figure(y)}`).join("; ")}`,
          series,
          rules,
          height: 260,
          xName: "Hidden units",
          yName: "Perplexity",
          ceiling: 1.2 * sweep[0].validation.unigramPerplexity,
        }}
      />
    </section>
  );
}

export function CompareResults({ all }: { all: Comparison[] }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [named, setNamed] = useState("");
  const units = unitsIn(all);
  const rows: Row[] = standings(all, units ? sweepSizes(units) : []).map((row) => ({
    ...row,
    cosine: vectors.value && interpretability(row.topics, vectors.value.found),
  }));
  const set = rows.every((row) => row.test) ? "test" : "validation";
  const scores = rows.map((row) => ({ name: row.name, ...(row[set] as Evaluation) }));
  const unigram = scores[0].unigramPerplexity;
  const marks = [
    ...scores.map(({ name, perplexity, low, high, trusted }) => ({
      name,
      value: perplexity,
      low,
      high,
      doubtful: !trusted,
    })),
    { name: "Unigram", value: unigram, low: unigram, high: unigram },
  ];
  const title = `Perplexity of the ${set} documents`;
  const shown = rows.find((row) => row.name === named) ?? rows[0];
  return (
    <>
      <section class="across">
        <Table rows={rows} />
      </section>
      {rows.map(
        ({ name, partial }) =>
          partial && (
            <Note key={name} warning>
              {partial}
            </Note>
          ),
      )}
      {rows.flatMap((row) =>
        [row.test, row.validation]
          .filter((score) => score?.trusted === false)
          .slice(0, 1)
          .map((score) => (
            <Note key={row.name} warning>
              * The estimate for {row.name} failed its check, so the figure may be off.{" "}
              {score?.doubt}
            </Note>
          )),
      )}
      <section>
        <div class="heading">
          <h2>{title}</h2>
          <span class="grow" />
          <FigureMenu
            unfiltered
            host={host}
            caption={{
              title,
              note: "Lower is better. Bars are 95% intervals for the estimate; a hollow dot is an estimate that failed its check.",
            }}
            rows={() => tableOf(rows)}
          />
        </div>
        <Plot
          host={host}
          chart={intervalChart}
          data={{
            label: `${title}, as in the table`,
            rows: marks.map((mark) => ({
              ...mark,
              colour: "var(--accent)",
              cells: [figure(mark.value)],
            })),
            tick: formatCount,
            ends: ["", "Lower is better"],
            ceiling: 1.5 * unigram,
          }}
        />
      </section>
      <Sweep all={all} rows={rows} />
      <section>
        <div class="heading">
          <h2>The topics of</h2>
          <Select
            label="Model"
            value={shown.name}
            choices={rows.map((row) => row.name)}
            onChange={setNamed}
          />
        </div>
        <ol class="word-lists">
          {shown.topics.map((words, i) => (
            <li key={i}>{words.join(", ")}</li>
          ))}
        </ol>
      </section>
    </>
  );
}
