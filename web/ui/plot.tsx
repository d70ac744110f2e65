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
}

/** Hosts a D3 chart, and draws it again when its data or its size changes. */
export function Plot<Data>({ chart, data, fill, host }: Props<Data>): JSX.Element {
  const own = useRef<HTMLDivElement>(null);
  const element = host ?? own;
  const latest = useRef(data);
  const draw = useRef<() => void>(() => undefined);
  latest.current = data;
  useLayoutEffect(() => {
    const box = element.current as HTMLDivElement;
    const update = chart(box);
    // Measuring forces a layout of the whole page, so new data reuses the last size.
    const measure = (): Size => ({ width: box.clientWidth, height: fill ? box.clientHeight : 0 });
    let size = measure();
    let waiting = Boolean(fill);
    draw.current = () => {
      if (size.width > 0 && !waiting) update(latest.current, size);
    };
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
