import { computed } from "@preact/signals";
import { isInputError } from "../../../shared/errors.ts";
import { FILTER_KEYS, type Filter, filterIn } from "../../../shared/filter-options.ts";
import type { Exploration } from "../../../shared/project.ts";
import { passing } from "../../documents/filter.ts";
import { counting } from "../../topics/sources.ts";
import { Topics } from "../../topics/topics.ts";
import { explored, project, topics } from "../project/project.ts";
import { navigate, place } from "./url.ts";

// The one filter. Each step is computed apart, so that a selection or a new name tests no document again.

const spelled = computed(() => JSON.stringify(filterIn(place.value)));

export const filter = computed((): Filter | null => JSON.parse(spelled.value));

const source = computed(() => topics.value?.source);

const filteredCodes = computed(() => filter.value?.coded && project.value?.coding?.codes);

/** Which documents pass and how many, or else why the filter cannot be applied. Null if there is none. */
export const passed = computed(
  ():
    | { passes: Uint8Array; count: number; fault?: undefined }
    | { fault: string; passes?: undefined; count?: undefined }
    | null => {
    if (!filter.value || !source.value) return null;
    // Documents pass by their codes as these are after each answer.
    void filteredCodes.value;
    try {
      const passes = passing(explored.peek() as Exploration, filter.value);
      return { passes, count: passes.reduce((sum, one) => sum + one, 0) };
    } catch (error) {
      if (isInputError(error)) return { fault: error.message };
      throw error;
    }
  },
);

export const passes = computed(() => passed.value?.passes ?? null);

const counted = computed(() => {
  const [whole, kept, shares] = [source.value, passes.value, project.peek()?.shares];
  return whole && kept && shares ? counting(whole, shares, (d) => kept[d] === 1) : null;
});

/** The open topics, with every figure counted over the documents that pass. */
export const shownTopics = computed(() =>
  counted.value ? new Topics(counted.value, explored.value?.annotations) : topics.value,
);

export function clearFilter(): void {
  navigate(Object.fromEntries(FILTER_KEYS.map((key) => [key, null])));
}
