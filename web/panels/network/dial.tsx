import { range } from "d3";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Images, type Network, sliceImages } from "../../../shared/network.ts";
import { describeUnit } from "../../networks/units.ts";
import { report } from "../../state/messages.ts";
import { engine } from "../../state/workers.ts";
import { Icon } from "../../ui/icon.tsx";
import { Gallery, imageAt, Picture, type Shape } from "./picture.tsx";

export type Chosen = [layer: number, unit: number];

/** The slider's stops either side of the middle. All are drawn beforehand, so it answers at once. */
const STOPS = 10;
const EXAMPLES = 8;

/** Turns one unit up and down, and shows what the network then draws. */
export function Dial({
  network,
  shape: { height, width },
  chosen: [layer, unit],
  onClose,
}: {
  network: Network;
  shape: Shape;
  chosen: Chosen;
  onClose(): void;
}): JSX.Element {
  const [stop, setStop] = useState(0);
  const [drawn, setDrawn] = useState<Images | null>(null);
  useEffect(() => {
    let wanted = true;
    const levels = range(-STOPS, STOPS + 1).map((step) => step / STOPS);
    const count = levels.length * (EXAMPLES + 1);
    engine
      .run("turnUnit", { network, layer, unit, levels, examples: EXAMPLES })
      .then((pixels) => wanted && setDrawn({ count, height, width, pixels }), report);
    return () => {
      wanted = false;
    };
  }, [network, layer, unit, height, width]);
  const first = (at: number): number => (at + STOPS) * (EXAMPLES + 1);
  const average = (at: number, name: string, caption = name): JSX.Element | null =>
    drawn && (
      <figure>
        <Picture shape={drawn} label={`Average, ${name}`} values={imageAt(drawn, first(at))} />
        <figcaption>{caption}</figcaption>
      </figure>
    );
  return (
    <section class="dial" aria-label="The selected unit">
      <div class="heading">
        <h2>
          Unit {unit + 1} of layer {layer}{" "}
          <small>{describeUnit(network[layer].precision[unit])}</small>
        </h2>
        <span class="grow" />
        <button type="button" class="button quiet small" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
      </div>
      <div class="averages">
        {average(-STOPS, "lowest")}
        {average(
          stop,
          "as set",
          stop === 0
            ? "usual"
            : `${Math.round((100 * Math.abs(stop)) / STOPS)}% ${stop > 0 ? "up" : "down"}`,
        )}
        {average(STOPS, "highest")}
      </div>
      <input
        type="range"
        aria-label="Turn the unit down or up"
        min={-STOPS}
        max={STOPS}
        value={stop}
        onInput={(event) => setStop(event.currentTarget.valueAsNumber)}
      />
      <p class="muted">
        Above, the average image with the unit held there. Below, some single ones.
      </p>
      {drawn && (
        <Gallery
          images={sliceImages(drawn, first(stop) + 1, first(stop + 1))}
          most={EXAMPLES}
          label="Example"
        />
      )}
    </section>
  );
}
