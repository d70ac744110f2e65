import { h, type JSX } from "preact";
import type { Mark } from "../../figures/marks.ts";

export function drawMark(item: Mark | string): JSX.Element | string {
  return typeof item === "string"
    ? item
    : h(item.tag, item.attributes, ...item.children.map(drawMark));
}

interface WritableProps {
  label: string;
  value: string;
  placeholder: string;
  /** The placeholder is what the report will say, and no prompt. */
  usual?: boolean;
  /** It can have several paragraphs. */
  long?: boolean;
  onWrite(text: string): void;
}

/** Text that is typed where it stands. An unseen copy of it gives the box its height. */
export function Writable({
  label,
  value,
  placeholder,
  usual,
  long,
  onWrite,
}: WritableProps): JSX.Element {
  return (
    <span class={usual ? "writable usual" : "writable"} data-text={`${value || placeholder} `}>
      <textarea
        rows={1}
        dir="auto"
        aria-label={label}
        value={value}
        placeholder={placeholder}
        onInput={({ currentTarget }) =>
          onWrite(long ? currentTarget.value : currentTarget.value.replaceAll("\n", " "))
        }
        onKeyDown={(event) =>
          event.key === "Enter" && !long && !event.isComposing && event.preventDefault()
        }
      />
    </span>
  );
}
