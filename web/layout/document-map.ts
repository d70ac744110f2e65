import { hierarchy, randomLcg, randomNormal, shuffler, treemap, treemapBinary } from "d3";
import { type Shares, WHOLE } from "../../shared/shares.ts";
import { memo } from "../base/memo.ts";
import { type Hooks, slicer } from "../base/pace.ts";
import { topBy } from "../base/top.ts";
import { ownersOf } from "../topics/branches.ts";
import type { Source } from "../topics/topics.ts";

// A sample of the documents is laid out as UMAP does it (McInnes, Healy and Melville, 2018), from
// places that keep related topics near. Every other one goes beside the most similar of those.

export const ABOUT_MAP =
  "Each dot is a document, and those with like shares of the topics lie close together. Distances between clumps mean little. A document with no topic is not drawn.";

/** Each document's place, from 0 to 1; NaN for one that has no topic. */
export interface DocumentMap {
  x: Float32Array;
  y: Float32Array;
}

/** More of each gives a finer map, and a longer wait. */
const [LANDMARKS, EPOCHS, NEIGHBOURS] = [2500, 120, 12];
/** How much two documents gain by sharing a theme, against sharing a topic. More parts the colours. */
const THEME_WEIGHT = 0.7;
/** Pushes for each pull. More spreads a clump. */
const PUSHES = 4;

/** A document as a sparse unit vector: the roots of its shares of topics, then of themes. */
type Profile = { features: number[]; values: number[] };

function profiler(
  { offsets, units, values }: MapRequest["shares"],
  themeOf: Int32Array,
): (d: number) => Profile {
  return (d) => {
    const [features, parts]: number[][] = [[], []];
    let total = 0;
    for (let at = offsets[d]; at < offsets[d + 1]; at++) {
      const [share, theme] = [values[at] / WHOLE, themeOf.length + themeOf[units[at]]];
      features.push(units[at]);
      parts.push(share);
      if (!features.includes(theme)) parts[features.push(theme) - 1] = 0;
      parts[features.indexOf(theme)] += THEME_WEIGHT * share;
      total += (1 + THEME_WEIGHT) * share;
    }
    return { features, values: parts.map((part) => Math.sqrt(part / (total || 1))) };
  };
}

/** Gives a function that finds the landmarks most like a document, among those that share its main topic or theme. */
function searcher(
  landmarks: Profile[],
  width: number,
  random: () => number,
): (profile: Profile, count: number) => number[] {
  const holders = Array.from({ length: 2 * width }, (): number[] => []);
  for (const [i, { features, values }] of landmarks.entries())
    for (const [k, feature] of features.entries())
      if (values[k] > 0.25 || k < 2) holders[feature].push(i);
  const everyone = [...landmarks.keys()];
  const dense = new Float64Array(2 * width);
  return ({ features, values }, count) => {
    const near =
      [holders[features[0]], holders[features[1]]].find(({ length }) => length > count) ?? everyone;
    for (let k = 0; k < features.length; k++) dense[features[k]] = values[k];
    const found = topBy(0, near.length, count, (i) => {
      const other = landmarks[near[i]];
      // Short documents are often just alike, and must not all pick the same neighbours.
      let likeness = 0.002 * random();
      for (let k = 0; k < other.features.length; k++)
        likeness += dense[other.features[k]] * other.values[k];
      return likeness;
    });
    for (const feature of features) dense[feature] = 0;
    return found.map((i) => near[i]);
  };
}

/** One pass of pulling neighbours together and pushing strangers apart. */
function relax(
  x: Float64Array,
  y: Float64Array,
  neighbours: number[][],
  rate: number,
  random: () => number,
): void {
  const clip = (force: number): number => rate * Math.max(-4, Math.min(4, force));
  for (let a = 0; a < x.length; a++) {
    for (let rank = 0; rank < neighbours[a].length; rank++) {
      if (random() * (rank + 3) > 3) continue;
      for (let step = 0; step <= PUSHES; step++) {
        const b = step === 0 ? neighbours[a][rank] : Math.floor(random() * x.length);
        const dx = x[a] - x[b];
        const dy = y[a] - y[b];
        const gap = dx * dx + dy * dy;
        // Pulling fades at close quarters, which keeps a clump open enough to point into.
        const force =
          step === 0 ? (-2 * gap) / ((0.5 + gap) * (1 + gap)) : 2 / ((0.01 + gap) * (1 + gap));
        x[a] += clip(force * dx);
        y[a] += clip(force * dy);
        if (step > 0) continue;
        x[b] -= clip(force * dx);
        y[b] -= clip(force * dy);
      }
    }
  }
}

function normalise(values: Float32Array): void {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  for (let d = 0; d < values.length; d++)
    values[d] = high > low ? (values[d] - low) / (high - low) : values[d] * 0 + 0.5;
}

/** All that a map is made from, as plain data that a worker can be sent. */
export interface MapRequest {
  shares: Pick<Shares, "offsets" | "units" | "values" | "lengths">;
  /** By unit: its theme, and where its documents start. */
  themeOf: Int32Array;
  starts: [x: number[], y: number[]];
}

function requestFor({ hierarchy: { branches, cut }, usual }: Source, shares: Shares): MapRequest {
  const themes = cut(usual);
  const order = branches.at(-1)?.units ?? [];
  const tiles = themes
    .toSorted((a, b) => order.indexOf(a.units[0]) - order.indexOf(b.units[0]))
    .map(({ units }) => ({ children: units.map((unit) => ({ unit })) }));
  const root = hierarchy<{ unit?: number; children?: object[] }>({ children: tiles }).count();
  const starts: MapRequest["starts"] = [[], []];
  const tiled = treemap<typeof root.data>().tile(treemapBinary).size([26, 17])(root);
  for (const { data, x0, x1, y0, y1 } of tiled.leaves()) {
    starts[0][data.unit as number] = (x0 + x1) / 2;
    starts[1][data.unit as number] = (y0 + y1) / 2;
  }
  const { offsets, units, values, lengths } = shares;
  return {
    shares: { offsets, units, values, lengths },
    themeOf: ownersOf(themes, order.length),
    starts,
  };
}

/** Yields the part that is done, often. */
function* arrange({ shares, themeOf, starts }: MapRequest): Generator<number, DocumentMap> {
  const { offsets, units, values, lengths } = shares;
  const width = themeOf.length;
  const random = randomLcg(0.5);
  const profileOf = profiler(shares, themeOf);
  const placed = new Uint32Array(lengths.length)
    .map((_, d) => d)
    .filter((d) => offsets[d] < offsets[d + 1]);
  shuffler(random)(placed);
  const sample = Array.from(placed.subarray(0, LANDMARKS));
  yield 0;
  const landmarks = sample.map(profileOf);
  const nearest = searcher(landmarks, width, random);
  const neighbours: number[][] = [];
  for (const [i, profile] of landmarks.entries()) {
    neighbours.push(nearest(profile, NEIGHBOURS + 1).filter((other) => other !== i));
    if (i % 50 === 0) yield 0;
  }
  const [x, y] = starts.map((axis) =>
    Float64Array.from(sample, (d) => {
      let [place, total] = [0, 1];
      for (let at = offsets[d]; at < offsets[d + 1]; at++) {
        place += axis[units[at]] * values[at] ** 2;
        total += values[at] ** 2;
      }
      return place / total + random() - 0.5;
    }),
  );
  const early = LANDMARKS / (LANDMARKS + placed.length / 10);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    relax(x, y, neighbours, 1 - epoch / EPOCHS, random);
    yield (early * epoch) / EPOCHS;
  }
  const map = {
    x: new Float32Array(lengths.length).fill(Number.NaN),
    y: new Float32Array(lengths.length).fill(Number.NaN),
  };
  const jitter = randomNormal.source(random)(0, 0.22);
  for (let i = 0; i < placed.length; i++) {
    const d = placed[i];
    if (i < sample.length) [map.x[d], map.y[d]] = [x[i], y[i]];
    else {
      const [a, b = a] = nearest(profileOf(d), 2);
      // Halfway between two clumps would be a place that is like neither.
      const along = (x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2 < 4 ? random() / 2 : 0;
      map.x[d] = x[a] + along * (x[b] - x[a]) + jitter();
      map.y[d] = y[a] + along * (y[b] - y[a]) + jitter();
    }
    if (i % 100 === 0) yield early + ((1 - early) * i) / placed.length;
  }
  normalise(map.x);
  normalise(map.y);
  return map;
}

export async function placeDocuments(
  request: MapRequest,
  { signal, onEvent }: Hooks<number> = {},
): Promise<DocumentMap> {
  const [steps, pause] = [arrange(request), slicer(signal)];
  for (let told = 0; ; await pause()) {
    const step = steps.next();
    if (step.done) return step.value;
    if (step.value > told + 0.05) {
      told = step.value;
      onEvent?.(told);
    }
  }
}

const known = memo((_: Shares["offsets"]): { map?: DocumentMap } => ({}));

/** The map, if it has been made. */
export const mapIfReady = ({ offsets }: Shares): DocumentMap | undefined => known(offsets).map;

/** The same for any filter and any number of themes. The page has a worker `place` them. */
export async function mapOf(
  source: Source,
  shares: Shares,
  hooks: Hooks<number> = {},
  place = placeDocuments,
): Promise<DocumentMap> {
  const work = known(shares.offsets);
  work.map ??= await place(requestFor(source, shares), hooks);
  return work.map;
}

/** The places that some of the documents have among them all. */
export async function mapOfRows(
  source: Source,
  shares: Shares,
  rows: number[] | null,
  hooks?: Hooks<number>,
): Promise<DocumentMap> {
  const map = await mapOf(source, shares, hooks);
  const [x, y] = [map.x, map.y].map((axis) =>
    rows ? Float32Array.from(rows, (d) => axis[d]) : axis,
  );
  return { x, y };
}
