import type { JSX } from "preact";
import type { Change } from "../../../shared/changes.ts";
import { COMPARED } from "../../base/matching.ts";
import { selected, selectWord } from "../../state/address/selection.ts";
import { steer } from "../../state/project/steering.ts";
import type { Open } from "../explore/rows.tsx";
import { steerable } from "./topic-steering.tsx";

/** The edits of one word: in the selected topic, and everywhere. */
export function WordSteering({
  topics,
  project,
  word,
}: Open & { word: string }): JSX.Element | null {
  if (!steerable(project)) return null;
  const topic = selected.value?.kind === "topic" ? selected.value : null;
  const has = (count: number): boolean =>
    topic !== null && topics.words(topic, count).some((one) => one.word === word);
  const action = (label: string, change: Change): JSX.Element => (
    <button
      type="button"
      class="button small"
      onClick={async () => (await steer(change)) && selectWord(null)}
    >
      {label}
    </button>
  );
  const pair = [{ id: topic?.id ?? 0, word }];
  const modelled = topics.lexicon.uses(word) !== null;
  return (
    <div class="buttons">
      {topic && !has(COMPARED) && action(`Add to topic ${topic.id}`, { add: pair })}
      {topic &&
        has(Number.POSITIVE_INFINITY) &&
        action(`Take out of topic ${topic.id}`, { takeOut: pair })}
      {modelled && action("Drop everywhere", { drop: [word] })}
    </div>
  );
}
