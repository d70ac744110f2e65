import { quantile, range } from "d3";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { type Model, ORIGIN } from "../../../../shared/model.ts";
import { isWithheld } from "../../../../shared/withheld.ts";
import { formatCount } from "../../../base/wording.ts";
import { type MaskData, mask } from "../../../charts/mask.ts";
import { wordRows } from "../../../exports/tables.ts";
import { phrasesOf } from "../../../figures/marks.ts";
import { IN_NO_THEME, limbsOf } from "../../../layout/limbs.ts";
import { keptZoom, lit, select, selected, themes, word } from "../../../state/address/selection.ts";
import { navigate, place } from "../../../state/address/url.ts";
import { look } from "../../../state/look.ts";
import type { Node, Topics } from "../../../topics/topics.ts";
import { connection } from "../../../topics/words.ts";
import { Plot } from "../../../ui/plot.tsx";
import { Hint } from "../../../ui/popover.tsx";
import { Switch } from "../../../ui/switch.tsx";
import { FigureMenu } from "../../figure-menu.tsx";
import { colourOf, type Whole } from "../rows.tsx";

/** About so many words are leading ones, with each topic having between these numbers of them. */
const [LEADING, FEWEST, MOST] = [48, 1, 8];

/** Words in the order of the topics that own them, so that each topic's own run down the diagonal. */
function arrange(
  topics: Topics,
  model: Model,
  rows: Node[],
  every: boolean,
): Pick<MaskData, "columns" | "words" | "strong"> {
  const positions = new Map(model.vocabulary.map((text, position) => [text, position]));
  const each = Math.max(FEWEST, Math.min(MOST, Math.floor(LEADING / rows.length)));
  const taken = new Set<string>();
  const leading = rows.map((node) => {
    const ranked = topics.words(node, 3 * MOST).filter((one) => !taken.has(one.word));
    const own = ranked.filter(({ skeleton }) => skeleton);
    const texts = (own.length > 0 ? own : ranked).slice(0, each).map((one) => one.word);
    for (const text of texts) taken.add(text);
    return texts;
  });
  const owned = rows.flatMap(({ units: [unit] }, row) =>
    every ? [...leading[row], ...topics.lexicon.islands(unit).flat()] : leading[row],
  );
  const texts = [...new Set(every ? [...owned, ...model.vocabulary] : owned)];
  const columns = new Map(texts.map((text, column) => [text, column]));
  const largest = range(rows.length).sort((a, b) => (rows[b].share ?? 0) - (rows[a].share ?? 0));
  const uses = (text: string): number => topics.lexicon.uses(text) ?? 0;
  const labelled = new Set([
    ...range(each).flatMap((rank) => largest.flatMap((row) => leading[row][rank] ?? [])),
    ...texts.filter((text) => !isWithheld(text)).sort((a, b) => uses(b) - uses(a)),
  ]);
  const weights = rows.flatMap(({ units: [unit] }, row) =>
    leading[row].map(
      (text) => model.weights[connection(model, unit, positions.get(text) as number)],
    ),
  );
  return {
    columns: Uint32Array.from(texts, (text) => positions.get(text) as number),
    words: Array.from(labelled, (text) => ({ column: columns.get(text) as number, word: text })),
    strong: quantile(weights, 0.9) || 1,
  };
}

/** Why a connection exists. */
export function reasonFor(model: Model, at: number): string {
  if (model.origin[at] === ORIGIN.dense) return "Learned from a start with every word";
  if (model.origin[at] === ORIGIN.skeleton) return "One of this topic's own words";
  const nats = model.information[at];
  return nats > 0
    ? `Added for its conditional mutual information, ${nats.toPrecision(2)} nats`
    : "Added to the topic's own words";
}

const ABOUT =
  "A row for each topic and a column for each word. Each topic's own words run down the diagonal, and it touches some others too. A blank cell is no connection.";

export function MaskView({ topics, project }: Whole): JSX.Element {
  const { model } = project.fit;
  const { all } = topics;
  const host = useRef<HTMLDivElement>(null);
  const limbs = useMemo(() => limbsOf(topics, themes.value), [topics, themes.value]);
  const rows = limbs.flatMap((limb) => limb.topics);
  const order = rows.map(({ id }) => id).join();
  const few = useMemo(() => arrange(topics, model, rows, false), [model, order]);
  const position = model.vocabulary.indexOf(word.value ?? "");
  const every =
    place.value.show === "all" ||
    Boolean(place.value.zoom?.startsWith("mask_")) ||
    (position >= 0 && !few.columns.includes(position));
  const arranged = useMemo(() => (every ? arrange(topics, model, rows, true) : few), [few, every]);
  const marked = (node: Node): boolean =>
    node === selected.value || (word.value !== null && (lit.value?.get(node.id) ?? 0) > 0.3);
  const named = (node: Node): MaskData["rows"][number] => ({
    unit: node.units[0],
    phrases: phrasesOf(node),
    share: node.share ?? 0,
    marked: false,
  });
  const data: MaskData = {
    ...keptZoom(every ? "mask" : "leading"),
    ...arranged,
    model,
    rows: rows.map((node) => ({ ...named(node), marked: marked(node) })),
    bands: limbs.flatMap(
      ({ theme, loose, topics: held }): MaskData["bands"][number] | MaskData["bands"] =>
        theme || loose
          ? {
              id: theme?.id,
              phrases: theme ? phrasesOf(theme) : [IN_NO_THEME],
              colour: colourOf(held[0]),
              rows: held.length,
            }
          : held.map((node) => ({ phrases: [], colour: colourOf(node), rows: 1 })),
    ),
    selected: selected.value?.units ?? [],
    word: position < 0 ? null : position,
    strongest: topics.lexicon.unitsOf(word.value ?? "")[0]?.unit,
    look: look.value,
    describe(unit, column) {
      const at = connection(model, unit, column);
      const details =
        at < 0
          ? ["Not connected"]
          : [`Weight ${model.weights[at].toFixed(2)}`, reasonFor(model, at)];
      return [model.vocabulary[column], `${all[unit].title}: ${all[unit].name}`, ...details];
    },
    onTheme: select,
    onSelect: (unit, column) =>
      navigate({
        topic: all[unit].id,
        doc: null,
        word:
          column !== null && connection(model, unit, column) >= 0 ? model.vocabulary[column] : null,
      }),
  };
  const limit = arranged.strong.toPrecision(2);
  const legend = [
    { name: `raises the word (full colour at ${limit})`, colour: "var(--positive)" },
    { name: `lowers it (at −${limit})`, colour: "var(--negative)" },
  ];
  const which = every ? "" : " Only each topic's leading words are shown.";
  return (
    <>
      <div class="toolbar">
        <Switch
          label="Words"
          value={every ? "all" : "leading"}
          choices={{ leading: "Leading words", all: `All ${formatCount(model.vocabulary.length)}` }}
          onChange={(show) =>
            navigate(show === "all" ? { show } : { show: null, zoom: null, word: null })
          }
        />
        <small class="key">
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
          caption={{ title: `Topics and words of ${project.name}`, note: ABOUT + which, legend }}
          rows={() => wordRows(topics, project.fit)}
        />
      </div>
      <Plot
        fill
        chart={mask}
        data={data}
        host={host}
        unselected={{ selected: [], word: null, rows: rows.map(named), whole: true }}
      />
    </>
  );
}
