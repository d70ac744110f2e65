import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { navigate } from "../../state/address/url.ts";
import { Tabs } from "../tabs.tsx";
import { TASKS, type Task, type View } from "./views.ts";

interface Props {
  views: Record<string, View>;
  current: string;
}

const viewsOf = (views: Props["views"], task: Task): [string, View][] =>
  Object.entries(views).filter(([, view]) => view.task === task);

/** Coming back to a task comes back to the view that it was left on. */
export function Tasks({ views, current }: Props): JSX.Element {
  const left = useRef<Partial<Record<Task, string>>>({}).current;
  left[views[current].task] = current;
  return (
    <nav class="tasks" aria-label="Tasks">
      {(Object.keys(TASKS) as Task[]).map((task) => {
        const own = viewsOf(views, task);
        const [view] = own.find(([key]) => key === left[task]) ?? own[0] ?? [];
        return (
          view && (
            <button
              key={task}
              type="button"
              class={task === "Model details" ? "aside" : undefined}
              title={own.map(([, { label }]) => label).join(" · ")}
              aria-current={task === views[current].task ? "true" : undefined}
              onClick={() => navigate({ view })}
            >
              {task}
            </button>
          )
        );
      })}
    </nav>
  );
}

/** The views of the present task, or its question if it has only one. */
export function ViewsOfTask({ views, current }: Props): JSX.Element {
  const { task } = views[current];
  const own = viewsOf(views, task);
  if (own.length === 1) return <p class="question">{TASKS[task]}</p>;
  return <Tabs views={Object.fromEntries(own)} current={current} />;
}
