import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { breathe } from "../base/pace.ts";
import type { Chart, Size } from "../charts/chart.ts";

interface Props<Data> {
  chart: Chart<Data>;
  data: Data;
  /** Take the height that the layout gives, not the chart's own. */
  fill?: boolean;
  host?: RefObject<HTMLDivElement | null>;
  /** What else than `selected` and `lit` differs in the data when nothing is selected. */
  unselected?: Partial<Data>;
}

const stills = new WeakMap<Element, (box: HTMLElement, grey: boolean) => void>();

/** Draws the chart of `host` again, unseen and with nothing selected, for as long as it is read. */
export function withStill<T>(host: Element, grey: boolean, read: (box: HTMLElement) => T): T {
  const box = document.body.appendChild(document.createElement("div"));
  box.className = host.className;
  box.style.cssText = `position: fixed; left: -10000px; width: ${host.clientWidth}px`;
  try {
    stills.get(host)?.(box, grey);
    return read(box);
  } finally {
    box.remove();
  }
}

/** Hosts a D3 chart, and draws it again when its data or its size changes. */
export function Plot<Data>({ chart, data, fill, host, unselected }: Props<Data>): JSX.Element {
  const own = useRef<HTMLDivElement>(null);
  const element = host ?? own;
  const latest = useRef({ data, unselected });
  const draw = useRef<() => void>(() => undefined);
  latest.current = { data, unselected };
  useLayoutEffect(() => {
    const box = element.current as HTMLDivElement;
    const update = chart(box);
    // Measuring forces a layout of the whole page, so new data reuses the last size.
    const measure = (): Size => ({ width: box.clientWidth, height: fill ? box.clientHeight : 0 });
    let size = measure();
    let waiting = Boolean(fill);
    draw.current = () => {
      if (size.width > 0 && !waiting) update(latest.current.data, size);
    };
    stills.set(box, (other, grey) => {
      const { data: shown, unselected: changes } = latest.current;
      const still = { ...shown, selected: null, lit: null, onZoom: undefined, grey, ...changes };
      chart(other)(still, size);
    });
    // A chart that fills the stage is first drawn in a task of its own, to keep the page's tasks short.
    if (waiting)
      void breathe().then(() => {
        waiting = false;
        draw.current();
      });
    const observer = new ResizeObserver(() => {
      const next = measure();
      if (next.width === size.width && next.height === size.height) return;
      size = next;
      // Drawing changes the height, which must not happen within the observer's own turn.
      requestAnimationFrame(() => draw.current());
    });
    observer.observe(box);
    return () => {
      observer.disconnect();
      draw.current = () => undefined;
      box.replaceChildren();
    };
  }, [chart, element, fill]);
  useLayoutEffect(() => draw.current(), [data, chart]);
  return <div ref={element} class={fill ? "plot fill" : "plot"} />;
}
