import { range } from "d3";
import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { ORIGIN } from "../../../shared/model.ts";
import { percent } from "../../charts/chart.ts";
import { wordSheet } from "../../charts/word-sheet.ts";
import { topicRows } from "../../exports/tables.ts";
import { lit, relevance, selectTopic, topic } from "../../state/selection.ts";
import { topicName, wordAt } from "../../topics/words.ts";
import { SearchBox } from "../../ui/fields.tsx";
import { Empty, Meter, Swatch } from "../../ui/parts.tsx";
import { Plot } from "../../ui/plot.tsx";
import { FigureMenu } from "../figure-menu.tsx";
import { describeOrder, orderedWords, WordOrder } from "./order.tsx";
import { colourOfTopic, type Open } from "./rows.tsx";

const SORTS = {
  number: "Topic",
  name: "Words",
  prevalence: "Documents",
  coherence: "Coherence",
} as const;

export function TopicsView({ project }: Open): JSX.Element {
  const { fit, annotations } = project;
  const { model, statistics } = fit;
  const host = useRef<HTMLDivElement>(null);
  const [query, setQuery] = useState("");
  const [[sort, direction], setSort] = useState<[keyof typeof SORTS, number]>(["number", 1]);
  const order = relevance.value;
  const words = useMemo(
    () => range(model.unitBias.length).map((unit) => orderedWords(fit, unit, 10)),
    [fit, model, order],
  );
  const cells = useMemo(
    () =>
      words.map((top) =>
        top.map((at) => (
          <span
            key={at}
            class={
              model.weights[at] < 0 ? "lowered" : model.origin[at] === ORIGIN.skeleton ? "own" : ""
            }
          >
            {model.weights[at] < 0 && "−"}
            {wordAt(model, at)}{" "}
          </span>
        )),
      ),
    [words, model],
  );
  const rows = useMemo(() => {
    const wanted = query.trim().toLowerCase();
    const found = (unit: number): boolean =>
      String(unit + 1) === wanted ||
      [
        annotations[unit].name,
        annotations[unit].note,
        ...words[unit].map((at) => wordAt(model, at)),
      ].some((text) => text.toLowerCase().includes(wanted));
    const compare = (a: number, b: number): number =>
      sort === "number"
        ? a - b
        : sort === "name"
          ? topicName(project, a).localeCompare(topicName(project, b))
          : statistics[sort][b] - statistics[sort][a];
    return range(words.length)
      .filter(found)
      .sort((a, b) => direction * compare(a, b));
  }, [project, annotations, model, statistics, words, query, sort, direction]);
  const sheet = useMemo(() => {
    const line = (unit: number) => ({
      id: unit + 1,
      colour: colourOfTopic(project, unit),
      name: annotations[unit].name,
      words: words[unit]
        .map((at) => (model.weights[at] < 0 ? "−" : "") + wordAt(model, at))
        .join(", "),
    });
    return {
      label: "Topics and their words",
      rows: rows.filter((unit) => !annotations[unit].hidden).map(line),
    };
  }, [project, annotations, model, rows, words]);
  const commonest = Math.max(...statistics.prevalence);
  return (
    <>
      <div class="toolbar">
        <SearchBox label="Filter topics" value={query} onInput={setQuery} />
        <WordOrder />
        <span class="grow" />
        <FigureMenu
          host={host}
          caption={{ title: `Topics of ${project.name}`, note: describeOrder() }}
          rows={() => topicRows(project)}
        />
      </div>
      <div class="scroll">
        <table class="topics">
          <thead>
            <tr>
              {(Object.keys(SORTS) as (keyof typeof SORTS)[]).map((key, column) => (
                <th
                  key={key}
                  class={key === "coherence" ? "optional" : ""}
                  aria-sort={
                    key !== sort
                      ? undefined
                      : direction > 0 === column < 2
                        ? "ascending"
                        : "descending"
                  }
                >
                  <button
                    type="button"
                    onClick={() => setSort([key, key === sort ? -direction : 1])}
                  >
                    {SORTS[key]}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((unit) => (
              <tr
                key={unit}
                class={`${unit === topic.value ? "selected" : ""} ${lit.value?.has(unit) ? "lit" : ""}`}
              >
                <td>
                  <Swatch colour={colourOfTopic(project, unit)} /> {unit + 1}
                </td>
                <td class="wide">
                  <button
                    type="button"
                    class="cover"
                    aria-pressed={unit === topic.value}
                    onClick={() => selectTopic(unit)}
                  >
                    {annotations[unit].hidden && <em class="badge">hidden</em>}
                    {annotations[unit].name && <b>{annotations[unit].name}</b>}
                    {cells[unit].length > 0 ? cells[unit] : "No words"}
                  </button>
                </td>
                <td>
                  <Meter
                    share={statistics.prevalence[unit] / commonest}
                    colour={colourOfTopic(project, unit)}
                  />{" "}
                  {percent(statistics.prevalence[unit])}
                </td>
                <td class="optional">{statistics.coherence[unit].toFixed(2)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length === 0 && (
          <Empty title="No topic matches">
            The search at the top finds any word, however weak.
          </Empty>
        )}
      </div>
      <div class="offstage" aria-hidden="true">
        <Plot chart={wordSheet} data={sheet} host={host} />
      </div>
    </>
  );
}
