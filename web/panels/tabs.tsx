import type { JSX } from "preact";
import { navigate, place } from "../state/url.ts";

/** The key of the view that the URL names, or else the first. */
export function currentView<Key extends string>(views: Partial<Record<Key, unknown>>): Key {
  const keys = Object.keys(views) as Key[];
  return keys.find((key) => key === place.value.view) ?? keys[0];
}

export function Tabs({ views }: { views: Record<string, { label: string }> }): JSX.Element {
  const current = currentView(views);
  return (
    <nav class="tabs" aria-label="Views">
      {Object.entries(views).map(([view, { label }]) => (
        <button
          key={view}
          type="button"
          aria-current={view === current ? "page" : undefined}
          onClick={() => navigate({ view })}
        >
          {label}
        </button>
      ))}
    </nav>
  );
}
