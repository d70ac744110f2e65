import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

export function Field({
  label,
  help,
  error,
  children,
}: {
  label: string;
  help?: string;
  /** Shown in place of the help. */
  error?: string;
  children: (id: string) => ComponentChildren;
}): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
      {(error ?? help) && <small class={error && "error"}>{error ?? help}</small>}
    </div>
  );
}

export function Checkbox({
  checked,
  disabled,
  onChange,
  children,
}: {
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

interface SelectProps {
  id?: string;
  label?: string;
  value: string;
  choices: readonly (string | { value: string; label: string })[];
  onChange(value: string): void;
}

export function Select({ id, label, value, choices, onChange }: SelectProps): JSX.Element {
  const change = ({ currentTarget }: { currentTarget: HTMLSelectElement }): void => {
    const chosen = currentTarget.value;
    // It shows the state, which may refuse the change.
    currentTarget.value = value;
    onChange(chosen);
  };
  return (
    <select id={id} aria-label={label} value={value} onChange={change}>
      {choices
        .map((choice) => (typeof choice === "string" ? { value: choice, label: choice } : choice))
        .map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
    </select>
  );
}

interface TextProps {
  id?: string;
  class?: string;
  label?: string;
  value: string;
  placeholder?: string;
  rows?: number;
  invalid?: boolean;
  /** It takes the focus when it appears. */
  focused?: boolean;
  /** It takes effect at every keystroke. */
  live?: boolean;
  onCommit(value: string): void;
}

/** Signs of having moved on that come with no blur: charts take the pointer without the focus. */
const LEAVING = ["pointerdown", "change", "drop", "beforeunload", "visibilitychange"];

/** Text that takes effect on Enter or on leaving it, and that redrawing does not disturb meanwhile. */
export function Text({
  label,
  value,
  rows,
  live,
  invalid,
  focused,
  onCommit,
  ...rest
}: TextProps): JSX.Element {
  const element = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const dirty = useRef(false);
  const commit = useRef<() => void>(() => undefined);
  commit.current = () => {
    if (!dirty.current || !element.current) return;
    dirty.current = false;
    onCommit(element.current.value.trim());
  };
  useLayoutEffect(() => {
    // A space that was just typed is not yet part of the value.
    if (element.current && !dirty.current && element.current.value.trim() !== value)
      element.current.value = value;
  });
  useLayoutEffect(() => {
    if (focused) {
      element.current?.focus();
      element.current?.select();
    }
    const flush = (): void => commit.current();
    const outside = ({ target }: Event): void => void (target !== element.current && flush());
    for (const type of LEAVING) addEventListener(type, outside, true);
    return () => {
      flush();
      for (const type of LEAVING) removeEventListener(type, outside, true);
    };
  }, []);
  const props = {
    ...rest,
    ref: element,
    "aria-label": label,
    "aria-invalid": invalid,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => {
      dirty.current = true;
      // An empty name may be refused, and the old one must not spring back under the cursor.
      if (live && currentTarget.value.trim()) commit.current();
      else if (live) onCommit("");
    },
    onBlur: () => commit.current(),
    onKeyDown: ({ key, isComposing }: KeyboardEvent) =>
      key === "Enter" && !rows && !isComposing && commit.current(),
  };
  return rows ? <textarea rows={rows} {...props} /> : <input type="text" {...props} />;
}

export function SearchBox({
  label,
  value,
  onInput,
}: {
  label: string;
  value: string;
  onInput(value: string): void;
}): JSX.Element {
  return (
    <input
      type="search"
      class="filter"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}
