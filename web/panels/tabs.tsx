import type { JSX } from "preact";
import { navigate, place } from "../state/address/url.ts";
import { Icon } from "../ui/icon.tsx";
import { Popover } from "../ui/popover.tsx";

/** The key of the view that the URL names, or else the usual one, which is the first. */
export function currentView<Key extends string>(
  views: Partial<Record<Key, unknown>>,
  usual?: Key,
): Key {
  const keys = Object.keys(views) as Key[];
  return keys.find((key) => key === place.value.view) ?? usual ?? keys[0];
}

/** Views that are `seldom` wanted wait in a menu. */
export function Tabs({
  views,
  current = currentView(views),
}: {
  views: Record<string, { label: string; seldom?: boolean }>;
  current?: string;
}): JSX.Element {
  const tab = (view: string): JSX.Element => (
    <button
      key={view}
      type="button"
      aria-current={view === current ? "page" : undefined}
      onClick={() => navigate({ view })}
    >
      {views[view].label}
    </button>
  );
  const [often, rest] = [false, true].map((seldom) =>
    Object.keys(views).filter((view) => Boolean(views[view].seldom) === seldom),
  );
  const inside = rest.includes(current);
  return (
    <nav class="tabs" aria-label="Views">
      {often.map(tab)}
      {rest.length > 0 && (
        <Popover
          menu
          class={inside ? "current" : ""}
          label={inside ? `${views[current].label}, or more views` : "More views"}
          face={
            <>
              {inside ? views[current].label : "More"} <Icon name="down" />
            </>
          }
        >
          {rest.map(tab)}
        </Popover>
      )}
    </nav>
  );
}
