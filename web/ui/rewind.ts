import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Scrolls a box back to its top when the inputs change. Scrolling forces a layout, so it is done only if needed. */
export function useRewind(box: RefObject<HTMLElement | null>, inputs: unknown[]): void {
  const scrolled = useRef(false);
  useLayoutEffect(() => {
    box.current?.addEventListener("scroll", ({ target }) => {
      scrolled.current = (target as HTMLElement).scrollTop > 0;
    });
  }, [box]);
  useLayoutEffect(() => {
    if (scrolled.current) box.current?.scrollTo(0, 0);
  }, inputs);
}
