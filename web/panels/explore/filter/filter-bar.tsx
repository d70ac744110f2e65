import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { hasCounts, type Project } from "../../../../shared/project.ts";
import { formatCount, plural } from "../../../base/wording.ts";
import { conditionsOf } from "../../../documents/filter.ts";
import { rowsIn, startFrom } from "../../../documents/subset.ts";
import { clearFilter, filter, passed } from "../../../state/address/filter.ts";
import { embedded } from "../../../state/address/screen.ts";
import { navigate } from "../../../state/address/url.ts";
import { draftFrom } from "../../../state/check/draft.ts";
import type { Topics } from "../../../topics/topics.ts";
import { Icon } from "../../../ui/icon.tsx";
import { Empty } from "../../../ui/parts.tsx";
import type { Open } from "../rows.tsx";
import { FilterForm } from "./filter-form.tsx";

const editing = signal(false);

export function FilterButton(): JSX.Element {
  return (
    <button
      type="button"
      class={filter.value ? "button on" : "button"}
      aria-label="Filter"
      aria-expanded={editing.value}
      onClick={() => (editing.value = !editing.value)}
    >
      <Icon name="filter" /> <span class="optional">Filter</span>
    </button>
  );
}

function Conditions({
  topics,
  project,
  passes,
  count,
}: {
  topics: Topics;
  project: Project;
  passes: Uint8Array;
  count: number;
}): JSX.Element {
  const learnFromThese = (): void =>
    void draftFrom(startFrom(project, rowsIn(passes), filter.value ?? {}));
  return (
    <div class="conditions">
      <output>
        <b>{formatCount(count)}</b> of {plural(passes.length, "document")}
      </output>
      {conditionsOf(filter.value ?? {}, topics).map(({ text, removal }) => (
        <button
          key={text}
          type="button"
          class="chip on"
          aria-label={`Remove: ${text}`}
          onClick={() => navigate(removal)}
        >
          <span>{text}</span> <Icon name="close" />
        </button>
      ))}
      <span class="grow" />
      {count > 1 && hasCounts(project) && !embedded.value && (
        <button type="button" class="button small" onClick={learnFromThese}>
          Learn from only these
        </button>
      )}
      <button type="button" class="button quiet small" onClick={clearFilter}>
        Show all
      </button>
    </div>
  );
}

/** The form while it is open, and the filter in words while there is one. */
export function FilterBar({ topics, project }: Open): JSX.Element | null {
  const outcome = passed.value;
  if (!project?.corpus || !(editing.value || outcome?.passes)) return null;
  return (
    <section class="filter-bar" aria-label="The filter">
      {editing.value && <FilterForm topics={topics} project={project} />}
      {outcome?.passes && <Conditions topics={topics} project={project} {...outcome} />}
    </section>
  );
}

/** In place of a view, when the filter leaves it nothing to show. */
export function nothingPasses({ topics }: Open): JSX.Element | null {
  const outcome = passed.value;
  if (!outcome || (outcome.count && (!topics.documentShares || topics.unexplained !== null)))
    return null;
  const title = outcome.fault
    ? "The filter cannot be applied"
    : outcome.count
      ? "These documents have none of the model's words"
      : "No document passes the filter";
  return (
    <Empty title={title}>
      {outcome.fault}{" "}
      <button type="button" class="button small" onClick={clearFilter}>
        Clear the filter
      </button>
    </Empty>
  );
}
