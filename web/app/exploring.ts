import { Explore } from "../panels/explore/explore.tsx";
import { guardCodebook } from "../state/project/codebook.ts";
import { followComparisons } from "../state/runs/comparing.ts";
import { watchStability } from "../state/runs/stability.ts";

/** Sets going what follows open topics, and gives their screen. */
export function startExploring(): typeof Explore {
  guardCodebook();
  followComparisons();
  watchStability();
  return Explore;
}
