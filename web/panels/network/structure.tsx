import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { formatCount, plural } from "../../../shared/limits.ts";
import { edgeCount, type Network, type TracePoint } from "../../../shared/network.ts";
import { layers } from "../../charts/layers.ts";
import { lines, type Series } from "../../charts/lines.ts";
import { binariness, describeUnit, receptiveFields } from "../../networks/fields.ts";
import { Meter, Stat } from "../../ui/parts.tsx";
import { Plot } from "../../ui/plot.tsx";
import { Hint } from "../../ui/popover.tsx";
import { FigureMenu } from "../figure-menu.tsx";
import { Picture, type Shape } from "./picture.tsx";

const NOTE =
  "Pixels are at the bottom. Blue edges have positive weights and orange ones negative; where there are many, only the strongest are drawn.";

/** The layered graph, and what each unit does. While learning, only the first few of each layer. */
export function Structure({
  network,
  shape,
  most = 400,
}: {
  network: Network;
  shape: Shape;
  most?: number;
}): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState<[number, number] | null>(null);
  const fields = useMemo(
    () =>
      network
        .slice(1, most < 400 ? 3 : undefined)
        .map((_, i) => receptiveFields(network, i + 1).slice(0, most)),
    [network, most],
  );
  const selected = chosen && network[chosen[0]]?.bias[chosen[1]] !== undefined ? chosen : null;
  const widths = network.map((layer) => layer.bias.length).join(", ");
  const graph = useMemo(
    () => ({
      label: `A network with layers of ${widths} units`,
      network,
      height: 330,
      detailed: true,
      selected,
    }),
    [network, selected, widths],
  );
  return (
    <>
      <section>
        <div class="heading">
          <h2>Layers</h2>
          <Hint about="the layers">{NOTE} Select a unit below to see its edges.</Hint>
          <span class="grow" />
          <FigureMenu host={host} caption={{ title: "The learned network", note: NOTE }} />
        </div>
        <Plot host={host} chart={layers} data={graph} />
      </section>
      {fields.map((units, i) => (
        <section key={i}>
          <h2>
            Hidden layer {i + 1} <small>{plural(network[i + 1].bias.length, "unit")}</small>
            <Hint about="receptive fields">
              Each picture is a unit's receptive field: blue pixels brighten as the unit rises, and
              orange ones darken. The bar shows how binary the unit is: empty, it follows its
              parents smoothly; full, it is an on-off switch.
            </Hint>
          </h2>
          <div class="pictures">
            {units.map((values, unit) => {
              const precision = network[i + 1].precision[unit];
              const about = `Unit ${unit + 1}: ${describeUnit(precision)}, precision ${precision.toPrecision(2)}`;
              const pressed = selected?.[0] === i + 1 && selected[1] === unit;
              return (
                <button
                  key={unit}
                  type="button"
                  class="unit"
                  title={about}
                  aria-pressed={pressed}
                  onClick={() => setChosen(pressed ? null : [i + 1, unit])}
                >
                  <Picture shape={shape} label={about} values={values} />
                  <Meter share={binariness(precision)} />
                </button>
              );
            })}
          </div>
        </section>
      ))}
    </>
  );
}

export function Traces({ network, trace }: { network: Network; trace: TracePoint[] }): JSX.Element {
  const kept = trace
    .map((point, i) => ({ point, x: i + 1 }))
    .filter(({ x }) => x % Math.ceil(trace.length / 200) === 0);
  const along = (value: (point: TracePoint) => number, from = 0): Series["points"] =>
    kept.slice(from).map(({ point, x }) => ({ x, y: value(point) }));
  const widths = [0, 1, 2, 3, 4].filter((l) => trace.some((point) => point.widths[l] > 0));
  const charts: [title: string, series: Series[], fromZero: boolean][] = [
    // The first sweeps are far below the rest, and would flatten them.
    [
      "Log-likelihood of a pixel",
      [
        {
          points: along((point) => point.likelihood, kept.length > 20 ? 2 : 0),
          colour: "var(--accent)",
        },
      ],
      false,
    ],
    [
      "Units in each layer",
      widths.map((l) => ({
        points: along((point) => point.widths[l]),
        colour: `var(--theme-${l})`,
        name: `Layer ${l + 1}`,
      })),
      true,
    ],
    ["Edges", [{ points: along((point) => point.edges), colour: "var(--accent)" }], true],
  ];
  return (
    <>
      <section class="stats">
        <Stat label="hidden layers" value={String(network.length - 1)}>
          Depth and width are inferred: units and whole layers are born and die as the sampler runs.
        </Stat>
        <Stat label="edges" value={formatCount(edgeCount(network))} />
        <Stat label="sweeps" value={formatCount(trace.length)}>
          One sweep resamples every value, weight and edge once.
        </Stat>
      </section>
      {kept.length > 0 &&
        charts.map(([title, series, fromZero]) => (
          <section key={title}>
            <h2>{title}</h2>
            <Plot
              chart={lines}
              data={{
                label: `${title}, by sweep`,
                series,
                fromZero,
                height: 130,
                yFormat: fromZero ? "~s" : "~f",
              }}
            />
          </section>
        ))}
    </>
  );
}
