import type { JSX } from "preact";
import { redo, redoLabel, undo, undoLabel } from "../state/project/history.ts";
import { Icon } from "../ui/icon.tsx";

const MODIFIER = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";

const BUTTONS = [
  { verb: "Undo", icon: "undo", keys: `${MODIFIER}-Z`, label: undoLabel, run: undo },
  { verb: "Redo", icon: "redo", keys: `${MODIFIER}-Shift-Z`, label: redoLabel, run: redo },
] as const;

/** Undo and Redo, which appear with the first edit and say what they will do. */
export function HistoryButtons(): JSX.Element | null {
  if (!undoLabel.value && !redoLabel.value) return null;
  return (
    <span class="history">
      {BUTTONS.map(({ verb, icon, keys, label, run }) => {
        const says = label.value ? `${verb}: ${label.value}` : `Nothing to ${verb.toLowerCase()}`;
        return (
          // Not `disabled`, which would take the keyboard's focus away at the last step.
          <button
            key={verb}
            type="button"
            class="button quiet"
            aria-disabled={!label.value}
            aria-label={says}
            title={`${says} (${keys})`}
            onClick={run}
          >
            <Icon name={icon} />
          </button>
        );
      })}
    </span>
  );
}
