import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Network } from "../../../shared/network.ts";
import { layers } from "../../charts/layers.ts";
import { report } from "../../state/messages.ts";
import { engine } from "../../state/workers.ts";
import { Field } from "../../ui/fields.tsx";
import { Plot } from "../../ui/plot.tsx";

/** The settings for which Adams, Wallach and Ghahramani draw samples. */
const PUBLISHED: [alpha: number, beta: number, label: string][] = [
  [1, 1, "α = 1, β = 1"],
  [1, 0.5, "α = 1, β = ½"],
  [0.5, 1, "α = ½, β = 1"],
  [1, 2, "α = 1, β = 2"],
  [1.5, 1, "α = 3/2, β = 1"],
];

const SLIDERS = [
  {
    key: "alpha",
    label: "α",
    help: "The parents that a unit expects.",
    min: 0.1,
    max: 3,
    step: 0.05,
  },
  {
    key: "beta",
    label: "β",
    help: "Higher shares parents less, so layers are wider.",
    min: 0.1,
    max: 4,
    step: 0.05,
  },
  {
    key: "visible",
    label: "Visible units",
    help: "The width of the bottom layer.",
    min: 1,
    max: 40,
    step: 1,
  },
] as const;

/** Networks drawn from the prior, before any data. */
export function Prior(): JSX.Element {
  const [settings, setSettings] = useState({ alpha: 1, beta: 1, visible: 5, round: 0 });
  const [samples, setSamples] = useState<{ layers: Network; whole: boolean }[]>([]);
  const latest = useRef(settings);
  latest.current = settings;
  useEffect(() => {
    const seeds = [1, 2, 3, 4].map((i) => 4 * settings.round + i);
    engine
      .run("prior", { ...settings, seeds })
      .then((drawn) => latest.current === settings && setSamples(drawn), report);
  }, [settings]);
  return (
    <section class="card">
      <h2>The prior: networks before any data</h2>
      <p class="muted">
        In the cascading Indian buffet process each unit picks its parents, the popular ones more
        readily, and those pick theirs, until a layer picks none.
      </p>
      <div class="buttons">
        {PUBLISHED.map(([alpha, beta, label]) => (
          <button
            key={label}
            type="button"
            class="chip"
            aria-pressed={alpha === settings.alpha && beta === settings.beta}
            onClick={() => setSettings({ ...settings, alpha, beta })}
          >
            {label}
          </button>
        ))}
        <span class="grow" />
        <button
          type="button"
          class="button small"
          onClick={() => setSettings({ ...settings, round: settings.round + 1 })}
        >
          Draw again
        </button>
      </div>
      <div class="fields">
        {SLIDERS.map(({ key, label, help, ...range }) => (
          <Field key={key} label={`${label}: ${settings[key]}`} help={help}>
            {(id) => (
              <input
                id={id}
                type="range"
                {...range}
                value={settings[key]}
                onInput={(event) =>
                  setSettings({ ...settings, [key]: event.currentTarget.valueAsNumber })
                }
              />
            )}
          </Field>
        ))}
      </div>
      <div class="samples">
        {samples.map(({ layers: network, whole }, i) => {
          const about = whole
            ? `Depth ${network.length - 1}, widest hidden layer ${Math.max(0, ...network.slice(1).map((layer) => layer.bias.length))}`
            : `Still growing at depth ${network.length - 1}`;
          return (
            <figure key={i}>
              <Plot
                chart={layers}
                data={{
                  label: `A sampled network. ${about}`,
                  network,
                  height: 240,
                  detailed: false,
                }}
              />
              <figcaption>{about}</figcaption>
            </figure>
          );
        })}
      </div>
    </section>
  );
}
