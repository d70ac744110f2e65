import { loadEngine } from "../engine/node.ts";
import type { Measurer } from "../jobs/measure.ts";
import { measurerOn } from "../jobs/measurer.ts";

export function measurerFor({ threads }: { threads: number | null }): Measurer {
  return measurerOn(() => loadEngine({ threads }));
}
