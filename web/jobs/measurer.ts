import type { FitEvent, Fitter } from "../../shared/fit.ts";
import type { Hooks } from "../base/pace.ts";
import { infer } from "../engine/infer.ts";
import { attribute, divide, measure } from "../engine/shares.ts";
import type { TopicsEngine } from "../engine/topics-module.ts";
import { fitWithVectors } from "./fit.ts";
import type { Measurer } from "./measure.ts";

/** A measurer in this thread. The engine is loaded once, and only if it is needed. */
export function measurerOn(load: () => Promise<TopicsEngine>): Measurer {
  let loading: Promise<TopicsEngine> | undefined;
  const engine = (): Promise<TopicsEngine> => (loading ??= load());
  return {
    measure: async (request) => measure(await engine(), request),
    divide: async (request) => divide(await engine(), request),
    infer: async (request) => infer(await engine(), request),
    attribute: async (request) => attribute(await engine(), request),
  };
}

export function fitterOn(engine: () => Promise<TopicsEngine>, hooks: Hooks<FitEvent>): Fitter {
  return async (request) => fitWithVectors(await engine(), request, hooks);
}
