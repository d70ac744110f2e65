import { mean, quantileSorted, range } from "d3";
import {
  type Chain,
  depthShares,
  likeliestDepth,
  type NetworkFit,
  STARTS,
  type TracePoint,
  usualWidth,
} from "../../shared/network.ts";
import { plural } from "../base/wording.ts";

/** Widths agree if the wider is at most this much more, as a share or in units. */
const WIDTH_SHARE = 0.3;
const WIDTH_UNITS = 2;
/** Edges that rise by this share between the halves of the sampling have not settled. */
const DRIFT = 0.1;
const FEWEST_POINTS = 10;

export interface Posterior {
  /** The probability of each number of hidden layers, from none. */
  depths: number[];
  depth: number;
  /** For each layer up to the likeliest depth: its median width, and its 5% and 95% quantiles. */
  widths: { median: number; low: number; high: number }[];
  /** Each chain's likeliest depth, and median widths. */
  chains: { start: Chain["start"]; depth: number; widths: number[] }[];
  agreement: "agree" | "roughly" | "disagree" | "unknown";
  /** The agreement in plain words, and then any other reason for doubt. */
  verdict: string[];
}

function close(widths: number[]): boolean {
  const [least, most] = [Math.min(...widths), Math.max(...widths)];
  return most - least <= Math.max(WIDTH_UNITS, WIDTH_SHARE * least);
}

function span(values: number[], noun: string): string {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return `${least < most ? `${least} to ` : ""}${plural(most, noun)}`;
}

function judge(chains: Posterior["chains"]): [Posterior["agreement"], string] {
  if (chains.length < 2)
    return ["unknown", "One chain cannot show whether another would find the same network."];
  const depths = chains.map(({ depth }) => depth);
  const [shallowest, deepest] = [Math.min(...depths), Math.max(...depths)];
  const widthsOf = (layer: number): number[] => chains.map(({ widths }) => widths[layer] ?? 0);
  const found = `${span(depths, "hidden layer")}${deepest > 0 ? `, with ${span(widthsOf(0), "unit")} in the first` : ""}`;
  const all = `The ${chains.length} chains`;
  if (shallowest === deepest && range(deepest).every((layer) => close(widthsOf(layer))))
    return ["agree", `${all} agree: ${found}.`];
  if (shallowest === deepest && !close(widthsOf(0)))
    return ["disagree", `${all} disagree on the width: all have ${found}.`];
  return deepest - shallowest <= 1 && close(widthsOf(0))
    ? ["roughly", `${all} agree only roughly: ${found}. They differ higher up.`]
    : ["disagree", `${all} disagree: ${found}. Read the structure as one of several that fit.`];
}

/** What the starts add to the agreement, if anything. */
function aboutStarts(chains: Posterior["chains"], agreement: Posterior["agreement"]): string[] {
  const [empty, wide] = STARTS.map((wanted) =>
    chains.flatMap(({ start, widths }) => (start === wanted ? (widths[0] ?? 0) : [])),
  );
  if (empty.length === 0 || wide.length === 0)
    return agreement === "agree" || agreement === "roughly"
      ? [`All began ${chains[0].start}, so another start might end elsewhere.`]
      : [];
  const [most, least] = [Math.max(...empty), Math.min(...wide)];
  return least > most && !close([most, least])
    ? [
        `The start decided the width: ${span(empty, "unit")} from empty, and ${span(wide, "unit")} from wide. So the widths are no finding. More sweeps may help.`,
      ]
    : [];
}

function drift(runs: TracePoint[][]): number {
  const edges = (from: number, to: number): number =>
    mean(
      runs.flatMap((run) => run.slice(from * run.length, to * run.length)),
      (point) => point.edges,
    ) ?? 0;
  return (edges(0.5, 1) - edges(0, 0.5)) / Math.max(edges(0, 0.5), 100);
}

/** What the chains say after their warm-up. Null if they have said too little. */
export function posteriorOf({
  chains,
  warmUp,
  widest,
}: Pick<NetworkFit, "chains" | "warmUp" | "widest">): Posterior | null {
  const runs = chains.map(({ trace }) => trace.filter(({ sweep }) => sweep > warmUp));
  // A version 1 chain had its layers planted, so its depth is no finding.
  if (runs.some((run, c) => run.length < FEWEST_POINTS || !chains[c].start)) return null;
  const points = runs.flat();
  const depth = likeliestDepth(points);
  const widths = range(depth).map((layer) => {
    const sorted = points.flatMap((point) => point.widths[layer] ?? []).sort((a, b) => a - b);
    const [low, high] = [0.05, 0.95].map((p) => Math.round(quantileSorted(sorted, p) ?? 0));
    return { median: usualWidth(points, layer), low, high };
  });
  const each = runs.map((run, c) => ({
    start: chains[c].start,
    depth: likeliestDepth(run),
    widths: range(likeliestDepth(run)).map((layer) => usualWidth(run, layer)),
  }));
  const [agreement, sentence] = judge(each);
  const verdict = [sentence];
  const change = drift(runs);
  if (Math.abs(change) > DRIFT) {
    verdict.push(
      `The networks were still ${change > 0 ? "gaining" : "losing"} edges, so more sweeps would change these figures.`,
    );
  }
  if (widths.some(({ high }) => high >= widest))
    verdict.push(`A layer reached its limit of ${widest} units, and would have grown wider.`);
  verdict.push(...aboutStarts(each, agreement));
  return { depths: depthShares(points), depth, widths, chains: each, agreement, verdict };
}
