import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** Scrolls a box, and nothing around it, to its selected item whenever `key` changes and that is out of sight. */
export function useSelectedInView(box: RefObject<HTMLElement | null>, key: unknown): void {
  useLayoutEffect(() => {
    const item = box.current?.querySelector(".selected")?.getBoundingClientRect();
    const frame = box.current?.getBoundingClientRect();
    if (item && frame && (item.bottom < frame.top + 60 || item.top > frame.bottom - 30))
      box.current?.scrollBy(0, item.top - frame.top - frame.height / 3);
  }, [key]);
}
