import { computed } from "@preact/signals";
import { type Grouping, groupingFor, groupingsOf } from "../../analysis/metadata.ts";
import { project } from "../project/project.ts";
import { place } from "./url.ts";

/** The column that shares are charted by. What the address names and the documents lack is passed over. */
export const chosenGrouping = computed((): Grouping | null => {
  const corpus = project.value?.corpus;
  if (!corpus) return null;
  const known = (wanted?: string | null) =>
    corpus.metadata.find(({ name }) => name === wanted)?.name;
  const column = known(place.value.by) ?? groupingsOf(corpus)[0]?.name;
  if (!column) return null;
  const per = groupingFor(corpus, { column }).time?.periods.find((one) => one === place.value.per);
  return groupingFor(corpus, { column, per, cluster: known(place.value.cluster) });
});
