import { range } from "d3";
import type { JSX } from "preact";
import {
  type Chain,
  type NetworkFit,
  sweepsDone,
  type TracePoint,
} from "../../../shared/network.ts";
import { formatCount } from "../../base/wording.ts";
import { lineChart } from "../../charts/drawn.ts";
import type { Posterior } from "../../networks/posterior.ts";
import { Meter, Note, Swatch } from "../../ui/parts.tsx";
import { Plot } from "../../ui/plot.tsx";
import { Hint } from "../../ui/popover.tsx";

/** Depths less likely than this are left out of the table. */
const RARE = 0.02;

const colourOf = (chain: number): string => `var(--theme-${chain})`;

export function Verdict({
  fit,
  posterior,
}: {
  fit: NetworkFit;
  posterior: Posterior | null;
}): JSX.Element {
  if (posterior) {
    const sound = posterior.agreement === "agree" && posterior.verdict.length === 1;
    return <Note warning={!sound}>{posterior.verdict.join(" ")}</Note>;
  }
  return (
    <Note warning>
      {fit.clips
        ? "The chains ran too briefly to say how deep or wide the network is. Learn again, for longer."
        : "This network was started with three layers, so its depth is no finding. Learn again to have it inferred."}
    </Note>
  );
}

/** The distribution of depth and widths, and what each chain makes of them. */
export function Distribution({ depths, widths, chains }: Posterior): JSX.Element {
  return (
    <>
      <section class="posterior">
        <h2>
          How deep
          <Hint about="the depth">
            The share of the sweeps after the warm-up, in all chains together, in which the network
            had so many hidden layers.
          </Hint>
        </h2>
        <table aria-label="Depth">
          <tbody>
            {range(depths.length)
              .filter((depth) => depths[depth] >= RARE)
              .map((depth) => (
                <tr key={depth}>
                  <th scope="row">
                    {depth} {depth === 1 ? "layer" : "layers"}
                  </th>
                  <td class="bar-cell">
                    <Meter share={depths[depth]} />
                  </td>
                  <td>{Math.round(100 * depths[depth])}%</td>
                </tr>
              ))}
          </tbody>
        </table>
      </section>
      {widths.length > 0 && (
        <section class="posterior">
          <h2>
            How wide
            <Hint about="the widths">
              Each layer's median number of units, and the range that holds it nine times in ten.
            </Hint>
          </h2>
          <table aria-label="Widths">
            <tbody>
              {widths.map(({ median, low, high }, layer) => (
                <tr key={layer}>
                  <th scope="row">Layer {layer + 1}</th>
                  <td class="bar-cell">
                    <Meter share={median / Math.max(...widths.map((width) => width.median))} />
                  </td>
                  <td>{median}</td>
                  <td class="muted">{low < high ? `${low} to ${high}` : ""}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
      <section class="posterior">
        <h2>
          Chain by chain
          <Hint about="the chains">
            Each chain is an independent search, begun with no hidden unit or with far too many. How
            deep and How wide pool every sweep, so their ranges are wider than these.
          </Hint>
        </h2>
        <p class="muted">Usual widths, from the first hidden layer up.</p>
        <table aria-label="Chains">
          <tbody>
            {chains.map(({ start, widths: own }, chain) => (
              <tr key={chain}>
                <th scope="row">
                  <Swatch colour={colourOf(chain)} /> Chain {chain + 1}, from {start}
                </th>
                <td>{own.join(", ") || "no layer"}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}

const TRACES: [title: string, value: (point: TracePoint) => number, fromZero: boolean][] = [
  ["Units in the first hidden layer", (point) => point.widths[0] ?? 0, true],
  ["Hidden layers", (point) => point.depth, true],
  ["Edges", (point) => point.edges, true],
  ["Log-likelihood of a pixel", (point) => point.likelihood, false],
];

/** A line for each chain. */
export function Traces({
  chains,
  warmUp,
}: {
  chains: Chain[];
  warmUp: number;
}): JSX.Element | null {
  if (chains.some(({ trace }) => trace.length === 0)) return null;
  const thinned = chains.map(({ trace }) =>
    trace.filter((_, i) => i % Math.ceil(trace.length / 150) === 0),
  );
  return (
    <>
      <section>
        <p class="muted">
          {chains.length > 1 && "A line for each chain. "}
          {warmUp > 0
            ? `The first ${formatCount(warmUp)} sweeps are warm-up, in which the images are let in by degrees.`
            : `${formatCount(sweepsDone(chains))} sweeps.`}
        </p>
      </section>
      {TRACES.map(([title, value, fromZero]) => (
        <section key={title}>
          <h2>{title}</h2>
          <Plot
            chart={lineChart}
            data={{
              label: `${title}, by sweep`,
              series: thinned.map((trace, chain) => ({
                // The first likelihoods are far below the rest, and would flatten them.
                points: trace
                  .slice(fromZero || trace.length < 20 ? 0 : 2)
                  .map((point) => ({ x: point.sweep, y: value(point) })),
                colour: colourOf(chain),
              })),
              fromZero,
              height: 120,
              yFormat: title === "Edges" ? "~s" : "~f",
            }}
          />
        </section>
      ))}
    </>
  );
}
