import { quantile, range } from "d3";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type Model, ORIGIN } from "../../../shared/model.ts";
import { type MaskData, mask } from "../../charts/mask.ts";
import { wordRows } from "../../exports/tables.ts";
import { look } from "../../state/look.ts";
import { lit, topic, word } from "../../state/selection.ts";
import { navigate } from "../../state/url.ts";
import { memo } from "../../topics/memo.ts";
import { islandsOf } from "../../topics/themes.ts";
import { connection, type Learned, topicName } from "../../topics/words.ts";
import { Swatch } from "../../ui/parts.tsx";
import { Plot } from "../../ui/plot.tsx";
import { Hint } from "../../ui/popover.tsx";
import { FigureMenu } from "../figure-menu.tsx";
import { colourOfTopic, type Open } from "./rows.tsx";

/** Words in the order of the topics that own them, so that the skeleton runs down the diagonal. */
const arrangement = memo((learned: Learned) => {
  const { model } = learned;
  const owned = range(model.unitBias.length).flatMap((unit) => islandsOf(learned, unit).flat());
  const sample = model.weights.filter((_, at) => at % Math.ceil(model.weights.length / 5000) === 0);
  return {
    columns: Uint32Array.from(new Set([...owned, ...model.vocabulary.keys()])),
    strong: quantile(sample, 0.96, Math.abs) || 1,
  };
});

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
  "A row for each topic, in the tree's order, and a column for each word. The skeleton is the words that a topic was built from; it was also given those that say most about it beyond their own topic.";

export function MaskView({ project }: Open): JSX.Element {
  const { fit, annotations } = project;
  const { model } = fit;
  const host = useRef<HTMLDivElement>(null);
  const all = range(annotations.length);
  const { columns, strong } = arrangement(fit);
  const data: MaskData = {
    model,
    rows: all.filter((unit) => !annotations[unit].hidden),
    columns,
    strong,
    names: all.map((unit) => topicName(project, unit, 2)),
    colours: all.map((unit) => colourOfTopic(project, unit)),
    topic: topic.value,
    word: word.value,
    lit: lit.value,
    look: look.value,
    describe(unit, column) {
      const at = connection(model, unit, column);
      const details =
        at < 0
          ? ["Not connected"]
          : [`Weight ${model.weights[at].toFixed(2)}`, reasonFor(model, at)];
      return [
        model.vocabulary[column],
        `Topic ${unit + 1}: ${topicName(project, unit)}`,
        ...details,
      ];
    },
    onSelect: (unit, column) =>
      navigate({
        topic: String(unit + 1),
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
          host={host}
          caption={{ title: `Connections of ${project.name}`, note: ABOUT, legend }}
          rows={() => wordRows(project)}
        />
      </div>
      <Plot fill chart={mask} data={data} host={host} />
    </>
  );
}
