import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Network } from "../../../shared/network.ts";
import { plural } from "../../base/wording.ts";
import { layers } from "../../charts/layers.ts";
import { binariness, describeUnit } from "../../networks/units.ts";
import { report } from "../../state/messages.ts";
import { engine } from "../../state/workers.ts";
import { Meter } from "../../ui/parts.tsx";
import { Plot } from "../../ui/plot.tsx";
import { Hint } from "../../ui/popover.tsx";
import { FigureMenu } from "../figure-menu.tsx";
import type { Chosen } from "./dial.tsx";
import { Picture, type Shape } from "./picture.tsx";

const NOTE =
  "Pixels are at the bottom. Blue edges have positive weights and orange ones negative; where there are many, only the strongest are drawn.";

/** While learning, only this many units are pictured. */
const LIVE_UNITS = 24;

/** What each unit stands for, by hidden layer. The first layer's weights are pictures already. */
function usePortraits(network: Network, live: boolean): Float32Array[][] {
  const first = useMemo(() => {
    const pixels = network[0].bias.length;
    return network
      .slice(1, 2)
      .map(({ bias, weights }) =>
        Array.from(live ? bias.subarray(0, LIVE_UNITS) : bias, (_, unit) =>
          weights.subarray(unit * pixels, (unit + 1) * pixels),
        ),
      );
  }, [network, live]);
  const [deeper, setDeeper] = useState<Float32Array[][]>([]);
  useEffect(() => {
    if (live) return;
    const controller = new AbortController();
    const { signal } = controller;
    const draw = async (): Promise<void> => {
      for (let layer = 2; layer < network.length; layer++) {
        const units = await engine.run("portraits", { network, layer }, { signal });
        if (signal.aborted) return;
        setDeeper((done) => [...done.slice(0, layer - 2), units]);
      }
    };
    draw().catch(report);
    return () => controller.abort();
  }, [network, live]);
  return [...first, ...deeper];
}

/** The layered graph, and what each unit does. Without `onSelect`, the network is still learning. */
export function Structure({
  network,
  shape,
  selected,
  onSelect,
}: {
  network: Network;
  shape: Shape;
  selected?: Chosen | null;
  onSelect?(chosen: Chosen | null): void;
}): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const portraits = usePortraits(network, !onSelect);
  const widths = network.map((layer) => layer.bias.length).join(", ");
  const graph = useMemo(
    () => ({
      label: `A network with layers of ${widths} units`,
      network,
      height: 330,
      detailed: true,
      selected,
      onSelect,
    }),
    [network, selected, widths, onSelect],
  );
  return (
    <>
      <section>
        <div class="heading">
          <h2>{onSelect ? "A typical network" : "The first chain's network"}</h2>
          <Hint about="the layers">{NOTE} Select a unit to see its edges.</Hint>
          <span class="grow" />
          <FigureMenu host={host} caption={{ title: "The learned network", note: NOTE }} />
        </div>
        <Plot host={host} chart={layers} data={graph} />
        {onSelect && network.length > 1 && (
          <p class="muted">Select a unit to turn it up and down, and watch the picture change.</p>
        )}
      </section>
      {portraits.map((units, i) => (
        <section key={i}>
          <h2>
            Hidden layer {i + 1} <small>{plural(network[i + 1].bias.length, "unit")}</small>
            <Hint about="these pictures">
              Each picture shows what a unit does to the image, through all the layers below it:
              blue pixels brighten as the unit rises, and orange ones darken. The bar shows how
              binary the unit is: empty, it follows its parents smoothly; full, it is an on-off
              switch.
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
                  disabled={!onSelect}
                  onClick={() => onSelect?.(pressed ? null : [i + 1, unit])}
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
