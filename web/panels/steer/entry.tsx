import type { JSX } from "preact";
import { useState } from "preact/hooks";

interface Props {
  label: string;
  action: string;
  /** Gives whether it was accepted. What is refused stays in the field. */
  onEnter(text: string): Promise<boolean>;
}

/** A field and its button, for something that is added. */
export function Entry({ label, action, onEnter }: Props): JSX.Element {
  const [text, setText] = useState("");
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (text.trim() && (await onEnter(text.trim()))) setText((now) => (now === text ? "" : now));
  };
  return (
    <form class="add" onSubmit={submit}>
      <input
        type="text"
        aria-label={label}
        placeholder={label}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="button">
        {action}
      </button>
    </form>
  );
}
