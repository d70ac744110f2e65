import type { JSX } from "preact";
import { screen } from "../state/address/screen.ts";
import { goTo, place } from "../state/address/url.ts";
import { draft } from "../state/check/draft.ts";
import { atRisk } from "../state/check/draft-store.ts";
import { look, toggleLook } from "../state/look.ts";
import { sharedName } from "../state/packaging.ts";
import { opened } from "../state/project/project.ts";
import { running } from "../state/runs/runs.ts";
import { barred, drafts, saving, unsaved } from "../state/storage/library.ts";
import { Icon } from "../ui/icon.tsx";

// What the top of every screen has.

/** Whether what is on the screen would outlive a reload. */
function storedAs(): string | null {
  if (screen.value === "check") {
    if (saving.value > 0) return "Saving…";
    // Once it has been learned, the project stands for it.
    const kept = drafts.value.some(({ id }) => id === draft.value?.id);
    return kept ? "Draft kept here" : atRisk.value ? "Not stored" : null;
  }
  const id = place.value.project;
  if (!id || opened.value?.saved.id !== id) return null;
  if (barred.value?.id === id) return barred.value.by === "deleted" ? "Deleted" : "Not stored";
  if (saving.value > 0) return "Saving…";
  if (unsaved.value.has(id)) return "Not stored";
  return sharedName === null ? "Saved in this browser" : "Your copy, saved in this browser";
}

export function Stored(): JSX.Element | null {
  const stored = storedAs();
  return stored ? <small class="stored optional">{stored}</small> : null;
}

/** The way back to the first screen. */
export function Brand(): JSX.Element {
  return (
    <button
      type="button"
      class="brand"
      aria-label="Espalier"
      title="All your projects"
      disabled={running.value !== null}
      onClick={() => goTo({ space: "topics" })}
    >
      <Icon name="logo" /> <span>Espalier</span>
    </button>
  );
}

export function LookButton(): JSX.Element {
  return (
    <button
      type="button"
      class="button quiet small"
      aria-label={look.value === "dark" ? "Use light colours" : "Use dark colours"}
      onClick={toggleLook}
    >
      <Icon name={look.value === "dark" ? "sun" : "moon"} />
    </button>
  );
}
