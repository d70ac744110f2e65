import { max } from "d3";
import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { formatCount, percent } from "../../../base/wording.ts";
import { wordSheet } from "../../../charts/word-sheet.ts";
import { topicRows } from "../../../exports/tables.ts";
import { level, lit, order, select, selected, themes } from "../../../state/address/selection.ts";
import { typedIn } from "../../../state/address/url.ts";
import { explored } from "../../../state/project/project.ts";
import type { Cut, Node } from "../../../topics/topics.ts";
import { type RankedWord, signed } from "../../../topics/words.ts";
import { SearchBox } from "../../../ui/fields.tsx";
import { useSelectedInView } from "../../../ui/in-view.ts";
import { Empty, Meter, Swatch } from "../../../ui/parts.tsx";
import { Plot } from "../../../ui/plot.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { StabilityMark } from "../../../ui/stability-mark.tsx";
import { FigureMenu } from "../../figure-menu.tsx";
import { BY_WEIGHT } from "../explanations.ts";
import { LevelSwitch, levelNoun } from "../level.tsx";
import { describeOrder, WordOrder } from "../order.tsx";
import { colourOf, type Open } from "../rows.tsx";

interface Figure {
  label: string;
  of(node: Node, cut: Cut): number | null;
  show(value: number): string | JSX.Element;
  /** Left out on a phone. */
  optional?: boolean;
}

/** A column is shown if any row has its figure. */
const FIGURES: Figure[] = [
  { label: "Share", of: (node) => node.share, show: percent },
  { label: "Main in", of: (node, cut) => cut.documents(node), show: formatCount },
  {
    label: "Stability",
    of: (node) => node.stability,
    show: (value) => <StabilityMark stability={value} />,
    optional: true,
  },
];

const MODEL_FIGURES: Figure[] = [
  {
    label: "Coherence by |W|",
    of: (node) => node.coherence,
    show: (value) => value.toFixed(2).replace("-", "−"),
  },
  { label: "Mean probability", of: (node) => node.prevalence, show: percent, optional: true },
];

/** Up and Down select the row above or below. */
function step(event: KeyboardEvent): void {
  const row = (event.currentTarget as HTMLElement).closest("tr");
  const next = { ArrowUp: row?.previousElementSibling, ArrowDown: row?.nextElementSibling }[
    event.key
  ];
  if (next === undefined) return;
  event.preventDefault();
  next?.querySelector("button")?.focus();
  if (next) select(Number((next as HTMLElement).dataset.node), { replace: true });
}

type Sort = { by: "id" | "name" | Figure; rising: boolean };

function compare({ by }: Sort, cut: Cut, a: Node, b: Node): number {
  if (by === "id") return a.id - b.id;
  return by === "name"
    ? a.name.localeCompare(b.name)
    : (by.of(a, cut) ?? -1) - (by.of(b, cut) ?? -1);
}

function WordList({ words }: { words: RankedWord[] }): JSX.Element {
  return (
    <>
      {words.length === 0 && "No words"}
      {words.map((one) => (
        <span key={one.word} class={one.weight < 0 ? "lowered" : one.skeleton ? "own" : ""}>
          {signed(one)}{" "}
        </span>
      ))}
    </>
  );
}

/** With `weights`, it lists what the model holds in place of what a reader needs. */
export function TopicsView({ topics, weights }: Open & { weights?: boolean }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useSelectedInView(box, selected.value?.id);
  const host = useRef<HTMLDivElement>(null);
  const [query, setQuery] = typedIn("list");
  const [sort, setSort] = useState<Sort>({ by: FIGURES[0], rising: false });
  const [cut, coloured, ordered, noun] = weights
    ? [topics.cut(), themes.value, "weight" as const, "topic"]
    : [level.value, themes.value, order.value, levelNoun()];
  const heading = noun === "topic" ? "Topic" : "Theme";
  const figures = (weights ? MODEL_FIGURES : FIGURES).filter(({ of }) =>
    cut.nodes.some((node) => of(node, cut) !== null),
  );
  const all = useMemo(
    () =>
      cut.nodes.map((node) => {
        const words = topics.words(node, 10, ordered);
        return { node, words, list: <WordList words={words} /> };
      }),
    [topics, cut, ordered],
  );
  const rows = useMemo(() => {
    const wanted = query.trim().toLowerCase();
    return all
      .filter(
        ({ node, words }) =>
          String(node.id) === wanted ||
          [node.name, node.note, ...words.map(({ word }) => word)].some((text) =>
            text.toLowerCase().includes(wanted),
          ),
      )
      .sort((a, b) => (sort.rising ? 1 : -1) * compare(sort, cut, a.node, b.node));
  }, [all, cut, query, sort]);
  const sheet = useMemo(
    () => ({
      label: `${heading}s and their words`,
      rows: rows
        .filter(({ node }) => !node.hidden)
        .map(({ node, words }) => ({
          colour: colourOf(node),
          name: node.name,
          words: words.map(signed).join(", "),
        })),
    }),
    [rows, heading, coloured],
  );
  const largest = max(cut.nodes, (node) => node.share) || 1;
  const header = (by: Sort["by"], label: string, optional?: boolean): JSX.Element => (
    <th
      key={label}
      class={optional ? "optional" : ""}
      aria-sort={by !== sort.by ? undefined : sort.rising ? "ascending" : "descending"}
    >
      <button
        type="button"
        onClick={() =>
          setSort({ by, rising: by === sort.by ? !sort.rising : typeof by === "string" })
        }
      >
        {label}
      </button>
    </th>
  );
  return (
    <>
      <div class="toolbar">
        <SearchBox label={`Filter ${noun}s`} value={query} onInput={setQuery} />
        {weights ? (
          <small>
            Words by |W|, with the skeleton's in bold
            <Hint about="weights">{BY_WEIGHT}</Hint>
          </small>
        ) : (
          <>
            <LevelSwitch topics={topics} />
            <WordOrder topics={topics} />
          </>
        )}
        <span class="grow" />
        <FigureMenu
          host={host}
          caption={{
            title: `${heading}s of ${explored.value?.name}`,
            note: weights ? BY_WEIGHT : describeOrder(topics),
          }}
          rows={() =>
            topicRows(
              { topics, level: cut, themes: coloured, order: ordered },
              rows.map(({ node }) => node),
            )
          }
        />
      </div>
      <div ref={box} class="scroll">
        <table class={weights ? "topics weights" : "topics"}>
          <thead>
            <tr>
              {header("id", heading)}
              {header("name", "Words")}
              {figures.map((figure) => header(figure, figure.label, figure.optional))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ node, list }) => (
              <tr
                key={node.id}
                data-node={node.id}
                class={
                  node === selected.value
                    ? "selected"
                    : node.members.some((id) => lit.value?.has(id))
                      ? "lit"
                      : ""
                }
              >
                <td>
                  <Swatch colour={colourOf(node)} /> {node.id}
                </td>
                <td class="wide">
                  <button
                    type="button"
                    class="cover"
                    aria-pressed={node === selected.value}
                    onClick={() => select(node.id)}
                    onKeyDown={step}
                  >
                    {node.hidden && <em class="badge">hidden</em>}
                    <b>{node.name}</b>
                    {list}
                  </button>
                </td>
                {figures.map((figure) => {
                  const value = figure.of(node, cut);
                  return (
                    <td key={figure.label} class={figure.optional ? "optional" : ""}>
                      {figure === FIGURES[0] && (
                        <Meter share={(value ?? 0) / largest} colour={colourOf(node)} />
                      )}{" "}
                      {value !== null && figure.show(value)}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length === 0 && (
          <Empty title={`No ${noun} matches`}>
            The search at the top finds any word, however weak.
          </Empty>
        )}
        {!query && !weights && topics.unexplained !== null && (
          <p class="muted remainder">Explained by no topic: {percent(topics.unexplained)}</p>
        )}
      </div>
      <div class="offstage" aria-hidden="true">
        <Plot chart={wordSheet} data={sheet} host={host} />
      </div>
    </>
  );
}

export const WeightsView = (open: Open): JSX.Element => <TopicsView {...open} weights />;
