import type { FitOptions } from "./fit-options.ts";
import type { Comparison } from "./project.ts";

/** The paper's five models, by its names for them. */
export const CONTENDERS = {
  sbm: "SBM-SFC",
  "rs-star": "RS*",
  rs: "RS+",
  "rs-sfc": "RS+ SFC",
  "rs-pruned": "RS+ Pruned",
} as const;

export type Contender = keyof typeof CONTENDERS;

/** The sweep for RS* goes in steps of 10, or coarser where that would be more than 14 models. */
export function sweepSizes(most: number, step = 10 * Math.ceil(most / 140)): number[] {
  return Array.from({ length: Math.max(2, Math.ceil(most / step)) }, (_, i) => step * (i + 1));
}

/** The fits that a contender needs. `units` is the SBM's. */
export function plan(
  contender: Contender,
  base: FitOptions,
  units: number,
  step?: number,
): { options: FitOptions; sweep: boolean }[] {
  if (contender !== "rs-star") {
    const dense = contender === "rs" || contender === "rs-pruned";
    return [{ options: { ...base, model: contender, units: dense ? units : null }, sweep: false }];
  }
  return sweepSizes(units, step).map((size) => ({
    options: { ...base, model: "rs", units: size },
    sweep: true,
  }));
}

/** The SBM's number of units, which the baselines are given, if it has been learned with this effort. */
export const unitsIn = (all: Comparison[], preset = all[0]?.options.preset): number | undefined =>
  all.find(({ options }) => options.model === "sbm" && options.preset === preset)?.units;

/** The table's rows: every model outside the sweep, and the sweep's best on validation as RS*. It is `partial` until all `sizes` have run. */
export function standings<Row extends Comparison>(
  all: Row[],
  sizes: number[] = [],
): (Row & { name: string; partial?: string })[] {
  const swept = all
    .filter((row) => row.sweep)
    .sort((a, b) => a.validation.perplexity - b.validation.perplexity);
  const run = sizes.filter((size) => swept.some(({ units }) => units === size)).length;
  const partial = run < sizes.length && {
    name: "RS* (partial)",
    partial: `RS* is the best of ${sizes.length} sizes, and only ${run} of them ran. The rest may do better.`,
  };
  const units = unitsIn(all);
  const order: string[] = Object.values(CONTENDERS);
  return [...all.filter((row) => !row.sweep), ...swept.slice(0, 1)]
    .map((row) => ({ ...row, name: CONTENDERS[row.sweep ? "rs-star" : row.options.model] }))
    .sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name))
    .map((row) => {
      if (row.sweep) return { ...row, ...partial };
      // Version 2 gave a baseline the open model's number of units.
      const unequal = row.options.units && units && row.units !== units;
      const doubt = `${row.name} has ${row.units} units and ${CONTENDERS.sbm} has ${units}, so this is no fair comparison. Run it again.`;
      return unequal ? { ...row, partial: doubt } : row;
    });
}
