import type { JSX } from "preact";
import { navigate, place } from "../state/address/url.ts";

/** The key of the view that the URL names, or else the usual one, which is the first. */
export function currentView<Key extends string>(
  views: Partial<Record<Key, unknown>>,
  usual?: Key,
): Key {
  const keys = Object.keys(views) as Key[];
  return keys.find((key) => key === place.value.view) ?? usual ?? keys[0];
}

export function Tabs({
  views,
  current = currentView(views),
}: {
  views: Record<string, { label: string }>;
  current?: string;
}): JSX.Element {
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
