import { type ComponentType, h } from "preact";
import { Explore } from "../panels/explore/explore.tsx";
import { place } from "../state/address/url.ts";
import { guardCodebook } from "../state/project/codebook.ts";
import { followComparisons } from "../state/runs/comparing.ts";
import { watchStability } from "../state/runs/stability.ts";
import { later } from "./later.tsx";

const Report = later(async () => (await import("../panels/report/editor.tsx")).ReportEditor);

/** Sets going what follows open topics, and gives their screen. */
export function startExploring(): ComponentType {
  guardCodebook();
  followComparisons();
  watchStability();
  return () => h(place.value.view === "report" ? Report : Explore, null);
}
