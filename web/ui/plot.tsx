import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Chart } from "../charts/chart.ts";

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
  const draw = useRef<(always: boolean) => void>(() => undefined);
  latest.current = data;
  useLayoutEffect(() => {
    const box = element.current as HTMLDivElement;
    const update = chart(box);
    let drawn = "";
    draw.current = (always) => {
      const size = { width: box.clientWidth, height: fill ? box.clientHeight : 0 };
      const key = `${size.width} ${size.height}`;
      if (size.width > 0 && (always || key !== drawn)) update(latest.current, size);
      drawn = key;
    };
    // Drawing changes the height, which must not happen within the observer's own turn.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => draw.current(false)));
    observer.observe(box);
    return () => {
      observer.disconnect();
      draw.current = () => undefined;
      box.replaceChildren();
    };
  }, [chart, element, fill]);
  useLayoutEffect(() => draw.current(true), [data, chart]);
  return <div ref={element} class={fill ? "plot fill" : "plot"} />;
}
