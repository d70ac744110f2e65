import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useRewind } from "./rewind.ts";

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

/** A list of any length, of which only the rows in view exist. It is one stop for Tab, and arrows move within it. */
export function VirtualList({ label, count, rowHeight, version, children }: Props): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const [top, setTop] = useState(0);
  const [active, setActive] = useState(0);
  const moving = useRef(false);
  useRewind(box, [version]);
  useLayoutEffect(() => {
    setTop(0);
    setActive(0);
  }, [version]);
  const view = box.current?.clientHeight || innerHeight;
  const height = Math.min(TALLEST, count * rowHeight);
  const virtualTop = height < TALLEST ? top : (top * (count * rowHeight - view)) / (height - view);
  const first = Math.max(0, Math.floor(virtualTop / rowHeight) - SPARE);
  const last = Math.min(
    count,
    Math.ceil((virtualTop + Math.max(view, innerHeight)) / rowHeight) + SPARE,
  );
  const stop =
    active >= first && active < last
      ? active
      : Math.min(last - 1, Math.ceil(virtualTop / rowHeight));
  useLayoutEffect(() => {
    for (const [i, row] of [...(box.current?.querySelectorAll("li") ?? [])].entries()) {
      const controls = [...row.querySelectorAll<HTMLElement>("button, a, input")];
      for (const control of controls) control.tabIndex = first + i === stop ? 0 : -1;
      if (moving.current && first + i === active) {
        moving.current = false;
        controls[0]?.focus({ preventScroll: true });
      }
    }
  });
  const move = (event: KeyboardEvent): void => {
    const page = Math.floor(view / rowHeight);
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -count,
      End: count,
    };
    if (!Object.hasOwn(steps, event.key)) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(count - 1, active + steps[event.key]));
    const wanted = Math.max((next + 1) * rowHeight - view, Math.min(virtualTop, next * rowHeight));
    const scrolled =
      height < TALLEST ? wanted : (wanted * (height - view)) / (count * rowHeight - view);
    moving.current = next !== active;
    box.current?.scrollTo(0, scrolled);
    setTop(scrolled);
    setActive(next);
  };
  return (
    <section
      onKeyDown={move}
      ref={box}
      class="virtual"
      aria-label={label}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
    >
      <ul style={{ height: `${height}px` }}>
        {Array.from({ length: Math.max(0, last - first) }, (_, i) => first + i).map((index) => (
          <li
            key={index}
            onFocusIn={() => setActive(index)}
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
