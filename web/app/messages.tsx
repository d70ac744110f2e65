import type { JSX } from "preact";
import { busy, problem, toast } from "../state/messages.ts";
import { Icon } from "../ui/icon.tsx";
import { Progress } from "../ui/parts.tsx";
import { Popover } from "../ui/popover.tsx";

export function Problem(): JSX.Element | null {
  if (!problem.value) return null;
  const { message, actions } = problem.value;
  const formats = actions.filter((action) => action.format);
  return (
    <div class="problem" role="alert">
      <Icon name="warning" />
      <p class="grow">{message}</p>
      {formats.length > 0 && (
        <Popover class="button small" face="Read as…" menu>
          {formats.map(({ label, run }) => (
            <button key={label} type="button" onClick={run}>
              {label}
            </button>
          ))}
        </Popover>
      )}
      {actions
        .filter((action) => !action.format)
        .map(({ label, run }) => (
          <button key={label} type="button" class="button small" onClick={run}>
            {label}
          </button>
        ))}
      <button
        type="button"
        class="button quiet small"
        aria-label="Dismiss"
        onClick={() => (problem.value = null)}
      >
        <Icon name="close" />
      </button>
    </div>
  );
}

export function Toasts(): JSX.Element {
  const action = toast.value?.action;
  return (
    <div class="toasts" aria-live="polite">
      {busy.value && (
        <div class="toast slow">
          {busy.value.label}…
          <Progress label={busy.value.label} fraction={busy.value.fraction} />
          <button type="button" class="button quiet small" onClick={busy.value.cancel}>
            Cancel
          </button>
        </div>
      )}
      {toast.value && (
        <div class="toast">
          {toast.value.message}
          {action && (
            <button
              type="button"
              class="button small"
              onClick={() => {
                action.run();
                toast.value = null;
              }}
            >
              {action.label}
            </button>
          )}
        </div>
      )}
    </div>
  );
}
