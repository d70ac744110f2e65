import { computed, type ReadonlySignal } from "@preact/signals";
import type { Corpus } from "../../../shared/corpus.ts";
import type { Project } from "../../../shared/project.ts";
import {
  columnNamed,
  type Grouping,
  groupingFor,
  groupingsOf,
  periodFor,
} from "../../analysis/metadata.ts";
import { NO_SOURCE } from "../../analysis/observations.ts";
import { cutSubjects, type Study, type Subjects, studyOf } from "../../analysis/study.ts";
import { codesAsSubjects } from "../../codes/subjects.ts";
import type { Cut, Topics } from "../../topics/topics.ts";
import { project } from "../project/project.ts";
import { passes, shownTopics } from "./filter.ts";
import { level, selected, themes } from "./selection.ts";
import { place } from "./url.ts";

// What is set against what. Each step is computed apart, so that a selection works nothing out again.

const corpus = computed(() => project.value?.corpus);

/** What the address names and the documents lack is passed over. */
const known = (wanted?: string | null): string | undefined =>
  corpus.value?.metadata.find(({ name }) => name === wanted)?.name;

/** The column that shares are charted by. */
export const chosenGrouping = computed((): Grouping | null => {
  const column = corpus.value && (known(place.value.by) ?? groupingsOf(corpus.value)[0]?.name);
  if (!corpus.value || !column) return null;
  const whole = groupingFor(corpus.value, { column });
  const per = whole.time?.periods.find((one) => one === place.value.per);
  // One year of many is charted by month.
  const suited = passes.value && periodFor(columnNamed(corpus.value, column), whole, passes.value);
  return groupingFor(corpus.value, { column, per: per ?? suited });
});

export const cluster = computed(() =>
  place.value.cluster === NO_SOURCE ? NO_SOURCE : known(place.value.cluster),
);

function studied(subjects: () => Subjects): ReadonlySignal<Study> {
  const kept = computed(subjects);
  return computed(() => {
    const { name, time } = chosenGrouping.value as Grouping;
    const wishes = { column: name, per: time?.period, cluster: cluster.value };
    return studyOf(corpus.value as Corpus, kept.value, wishes);
  });
}

const subjectsIn = (cut: Cut): Subjects =>
  cutSubjects(shownTopics.value as Topics, cut, themes.value);

const peers = computed(
  () => selected.value && shownTopics.value?.peersOf(selected.value, themes.value),
);

const coding = computed(() => project.value?.coding);

export const hasCodes = computed(() => Boolean(coding.value?.codes.length));
export const ofCodes = computed(() => hasCodes.value && place.value.of === "codes");

// These are read only where there are shares and a chosen column.

/** Of what is listed: the topics, themes or codes. */
export const study = studied(() =>
  ofCodes.value && coding.value
    ? codesAsSubjects(project.peek() as Project, passes.value)
    : subjectsIn(level.value),
);
export const themeStudy = studied(() => subjectsIn(themes.value));
/** Of the selected topic or theme, and its peers. */
export const peerStudy = studied(() => subjectsIn(peers.value ?? level.value));
