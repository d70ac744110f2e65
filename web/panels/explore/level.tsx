import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { plural } from "../../base/wording.ts";
import { themes } from "../../state/address/selection.ts";
import { navigate, place } from "../../state/address/url.ts";
import type { Topics } from "../../topics/topics.ts";

/** Cuts the hierarchy at any number of themes. */
export function ThemeSlider({ topics }: { topics: Topics }): JSX.Element | null {
  if (topics.all.length < 2) return null;
  const count = themes.value.nodes.length;
  const { own } = themes.value.nodes[0];
  return (
    <div class="order cutter">
      <input
        type="range"
        aria-label="Number of themes"
        min={1}
        max={topics.all.length}
        value={count}
        onInput={(event) =>
          navigate({ themes: event.currentTarget.valueAsNumber }, { replace: true })
        }
      />
      <small>{plural(count, "theme")}</small>
      {topics.hasOwn && (
        <button
          type="button"
          class="chip"
          aria-pressed={own}
          onClick={() => navigate({ themes: own ? topics.source.usual : null }, { replace: true })}
        >
          My themes
        </button>
      )}
    </div>
  );
}

/** Whether a view lists topics or themes, and how many themes. */
export function LevelSwitch({ topics }: { topics: Topics }): JSX.Element | null {
  if (topics.all.length < 2) return null;
  const byTheme = place.value.level === "themes";
  return (
    <>
      <button
        type="button"
        class="chip"
        aria-pressed={byTheme}
        onClick={() => navigate({ level: byTheme ? null : "themes" })}
      >
        By theme
      </button>
      {byTheme && <ThemeSlider topics={topics} />}
    </>
  );
}

const noun = computed(() => (place.value.level === "themes" ? "theme" : "topic"));

/** What the lists are of, for a sentence. */
export function levelNoun(): "topic" | "theme" {
  return noun.value;
}
