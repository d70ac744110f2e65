import type { Trial } from "../../shared/search.ts";
import { lines, type Point } from "./lines.ts";
import { type Figure, mark, text } from "./marks.ts";

interface Measure {
  name: string;
  of(trial: Trial): Pick<Point, "y" | "low" | "high"> | null;
  digits: number;
}

export const MEASURES: Measure[] = [
  {
    name: "Held-out perplexity",
    of: ({ heldOut }) => heldOut && { y: heldOut.perplexity, low: heldOut.low, high: heldOut.high },
    digits: 0,
  },
  { name: "Coherence", of: ({ coherence }) => ({ y: coherence }), digits: 3 },
  { name: "Diversity", of: ({ diversity }) => ({ y: diversity }), digits: 2 },
  {
    name: "Stability",
    of: ({ stability }) => (stability === null ? null : { y: stability }),
    digits: 2,
  },
];

const [HEIGHT, HEAD, GAP] = [190, 22, 20];

/** Four measures against the number of topics. The open model is marked on each. */
export function searchFigure(
  { trials, onTrial }: { trials: Trial[]; onTrial?(trial: Trial): void },
  width: number,
): Figure {
  const rising = trials.toSorted((a, b) => a.topics - b.topics);
  const columns = width >= 560 ? 2 : 1;
  const [wide, tall] = [(width - GAP * (columns - 1)) / columns, HEAD + HEIGHT + GAP];
  const marks = MEASURES.map(({ name, of, digits }, i) => {
    const points = rising.flatMap((trial) => {
      const [value, open] = [of(trial), trial.asked === null];
      if (!value) return [];
      const about = `${trial.topics} topics: ${value.y.toFixed(digits)}${open ? " (this model)" : ""}`;
      const onSelect = onTrial && !open ? () => onTrial(trial) : undefined;
      return { ...value, x: trial.topics, about, ringed: open, onSelect };
    });
    const series = [{ points, colour: "var(--accent)", dots: true }];
    const chart = lines({ label: name, series, height: HEIGHT, xName: "Topics", origin: 0 }, wide);
    return mark(
      "g",
      {
        transform: `translate(${(i % columns) * (wide + GAP)},${HEAD + Math.floor(i / columns) * tall})`,
      },
      text(0, -8, `${name} (${i === 0 ? "lower" : "higher"} is better)`, { "font-weight": 600 }),
      chart.marks,
    );
  });
  return {
    label: `${MEASURES.map(({ name }) => name).join(", ")}, with ${rising.map(({ topics }) => topics).join(", ")} topics`,
    height: (MEASURES.length / columns) * tall - GAP,
    marks,
  };
}
