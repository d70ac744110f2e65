import { loadEngine } from "../engine/node.ts";
import { gaugeOn } from "../jobs/gauge.ts";
import type { Gauge } from "../jobs/measure.ts";

export function gaugeFor({ threads }: { threads: number | null }): Gauge {
  return gaugeOn(() => loadEngine({ threads }));
}
