import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  count: number;
  rowHeight: number;
  /** The list goes back to its top when this changes. */
  version: unknown;
  children(index: number): ComponentChildren;
}

/** Browsers cap an element's height, so a longer list scrolls faster instead. */
const TALLEST = 15_000_000;
const SPARE = 6;

/** A list of any length, of which only the rows in view exist. */
export function VirtualList({ label, count, rowHeight, version, children }: Props): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const [top, setTop] = useState(0);
  useLayoutEffect(() => {
    box.current?.scrollTo(0, 0);
    setTop(0);
  }, [version]);
  const view = box.current?.clientHeight || innerHeight;
  const height = Math.min(TALLEST, count * rowHeight);
  const virtualTop = height < TALLEST ? top : (top * (count * rowHeight - view)) / (height - view);
  const first = Math.max(0, Math.floor(virtualTop / rowHeight) - SPARE);
  const last = Math.min(
    count,
    Math.ceil((virtualTop + Math.max(view, innerHeight)) / rowHeight) + SPARE,
  );
  return (
    <section
      ref={box}
      class="virtual"
      aria-label={label}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
    >
      <ul style={{ height: `${height}px` }}>
        {Array.from({ length: Math.max(0, last - first) }, (_, i) => first + i).map((index) => (
          <li
            key={index}
            aria-posinset={index + 1}
            aria-setsize={count}
            style={{ top: `${top - virtualTop + index * rowHeight}px`, height: `${rowHeight}px` }}
          >
            {children(index)}
          </li>
        ))}
      </ul>
    </section>
  );
}
