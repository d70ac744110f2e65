import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { plural } from "../../base/wording.ts";
import { themes } from "../../state/address/selection.ts";
import { navigate, place } from "../../state/address/url.ts";
import type { Topics } from "../../topics/topics.ts";

/** Cuts the hierarchy at any number of themes. */
export function ThemeSlider({ topics }: { topics: Topics }): JSX.Element | null {
  if (topics.all.length < 2) return null;
  const cut = themes.value;
  const { own } = cut.nodes[0];
  const said =
    cut.themes.length === 0
      ? "No themes"
      : plural(cut.themes.length, "theme") +
        (cut.loose.length > 0 ? ` + ${plural(cut.loose.length, "topic")}` : "");
  return (
    <div class="order cutter">
      <input
        type="range"
        aria-label="Number of themes"
        min={1}
        max={topics.all.length}
        value={cut.nodes.length}
        aria-valuetext={said}
        onInput={(event) =>
          navigate({ themes: event.currentTarget.valueAsNumber }, { replace: true })
        }
      />
      <small>{said}</small>
      {!topics.hasOwn && cut !== topics.themes() && (
        <button
          type="button"
          class="chip"
          title="Back to the themes that were found in the data"
          onClick={() => navigate({ themes: null }, { replace: true })}
        >
          Reset
        </button>
      )}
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
