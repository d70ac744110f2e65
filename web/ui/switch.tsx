import type { JSX } from "preact";

/** A few choices side by side, of which one is on. */
export function Switch<Value extends string>({
  label,
  value,
  choices,
  onChange,
}: {
  label: string;
  value: Value;
  choices: Partial<Record<Value, string>>;
  onChange(value: Value): void;
}): JSX.Element {
  return (
    <fieldset class="switch" aria-label={label}>
      {(Object.keys(choices) as Value[]).map((choice) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === value}
          onClick={() => onChange(choice)}
        >
          {choices[choice]}
        </button>
      ))}
    </fieldset>
  );
}
