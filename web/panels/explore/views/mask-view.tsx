import { quantile } from "d3";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { type Model, ORIGIN } from "../../../../shared/model.ts";
import { type MaskData, mask } from "../../../charts/mask.ts";
import { wordRows } from "../../../exports/tables.ts";
import { keptZoom, lit, selected, word } from "../../../state/address/selection.ts";
import { navigate } from "../../../state/address/url.ts";
import { look } from "../../../state/look.ts";
import type { Topics } from "../../../topics/topics.ts";
import { connection } from "../../../topics/words.ts";
import { Swatch } from "../../../ui/parts.tsx";
import { Plot } from "../../../ui/plot.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { FigureMenu } from "../../figure-menu.tsx";
import { colourOf, type Whole } from "../rows.tsx";

/** Topics theme by theme, and words in the order of the topics that own them, so that the skeleton runs down the diagonal. */
function arrange(
  { lexicon }: Topics,
  model: Model,
  order: number[],
): Pick<MaskData, "columns" | "strong"> {
  const positions = new Map(model.vocabulary.map((text, position) => [text, position]));
  const owned = order.flatMap((unit) => lexicon.islands(unit).flat());
  const sample = model.weights.filter((_, at) => at % Math.ceil(model.weights.length / 5000) === 0);
  return {
    columns: Uint32Array.from(
      new Set([...owned, ...model.vocabulary]),
      (text) => positions.get(text) as number,
    ),
    strong: quantile(sample, 0.96, Math.abs) || 1,
  };
}

/** Why a connection exists. */
export function reasonFor(model: Model, at: number): string {
  if (model.origin[at] === ORIGIN.dense) return "Learned from a start with every word";
  if (model.origin[at] === ORIGIN.skeleton)
    return "Skeleton: the tree put the word under this topic";
  const nats = model.information[at];
  return nats > 0
    ? `Added for its conditional mutual information, ${nats.toPrecision(2)} nats`
    : "Added to the skeleton";
}

const ABOUT =
  "A row for each topic, theme by theme, and a column for each word. The skeleton is the words that a topic was built from; it was also given those that say most about it beyond their own topic.";

export function MaskView({ topics, project }: Whole): JSX.Element {
  const { model } = project.fit;
  const { all } = topics;
  const host = useRef<HTMLDivElement>(null);
  const order = topics.hasOwn
    ? topics.cut("mine").nodes.flatMap(({ units }) => units)
    : (topics.source.hierarchy.branches.at(-1)?.units ?? []);
  const { columns, strong } = useMemo(() => arrange(topics, model, order), [model, order.join()]);
  const lights = lit.value;
  const column = model.vocabulary.indexOf(word.value ?? "");
  const data: MaskData = {
    ...keptZoom("mask"),
    model,
    rows: order.filter((unit) => !all[unit].hidden),
    columns,
    strong,
    names: all.map(({ id, given, leading }) => `${id} ${given || leading.slice(0, 2).join(", ")}`),
    colours: all.map(colourOf),
    selected: selected.value?.units ?? [],
    word: column < 0 ? null : column,
    strongest: topics.lexicon.unitsOf(word.value ?? "")[0]?.unit,
    lit:
      lights &&
      new Map(
        all.flatMap(({ id }, unit) => (lights.has(id) ? [[unit, lights.get(id) as number]] : [])),
      ),
    look: look.value,
    describe(unit, column) {
      const at = connection(model, unit, column);
      const details =
        at < 0
          ? ["Not connected"]
          : [`Weight ${model.weights[at].toFixed(2)}`, reasonFor(model, at)];
      return [model.vocabulary[column], `${all[unit].title}: ${all[unit].name}`, ...details];
    },
    onSelect: (unit, column) =>
      navigate({
        topic: all[unit].id,
        doc: null,
        word:
          column !== null && connection(model, unit, column) >= 0 ? model.vocabulary[column] : null,
      }),
  };
  const limit = strong.toPrecision(2);
  const legend = [
    { name: "skeleton", colour: "var(--ink)" },
    { name: `raises the word (full colour at ${limit})`, colour: "var(--positive)" },
    { name: `lowers it (at −${limit})`, colour: "var(--negative)" },
  ];
  return (
    <>
      <div class="toolbar">
        <small class="key">
          <span>
            <Swatch colour="var(--ink)" /> skeleton
          </span>
          <span>
            lowers −{limit} <i class="key-ramp" /> +{limit} raises
          </span>
        </small>
        <Hint about="the mask">
          {ABOUT} Scroll to zoom, and point at a cell to see why it is there.
        </Hint>
        <span class="grow" />
        <FigureMenu
          unfiltered
          host={host}
          caption={{ title: `Connections of ${project.name}`, note: ABOUT, legend }}
          rows={() => wordRows(topics, project.fit)}
        />
      </div>
      <Plot fill chart={mask} data={data} host={host} />
    </>
  );
}
