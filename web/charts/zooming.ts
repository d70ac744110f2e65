import { type ZoomBehavior, zoomIdentity, zoomTransform } from "d3";
import type { Size, Svg } from "./chart.ts";

/** Adds zoom buttons and the keys +, -, 0 and the arrows. They zoom `about` a point, or the middle. */
export function zoomControls(
  host: HTMLElement,
  svg: Svg,
  zoom: ZoomBehavior<SVGSVGElement, unknown>,
  about: () => [number, number] | undefined = () => undefined,
): void {
  const actions: [key: string, sign: string, label: string, run: () => void][] = [
    ["+", "+", "Zoom in", () => svg.call(zoom.scaleBy, 1.6, about())],
    ["-", "−", "Zoom out", () => svg.call(zoom.scaleBy, 1 / 1.6, about())],
    ["0", "Fit", "Fit all in view", () => svg.call(zoom.transform, zoomIdentity)],
  ];
  const bar = host.appendChild(Object.assign(document.createElement("div"), { className: "zoom" }));
  for (const [, sign, label, run] of actions) {
    bar.appendChild(
      Object.assign(document.createElement("button"), {
        type: "button",
        textContent: sign,
        title: label,
        ariaLabel: label,
        onclick: run,
      }),
    );
  }
  svg.on("keydown.zoom", (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey) return;
    actions.find(([key]) => key === event.key.replace("=", "+"))?.[3]();
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    const { k } = zoomTransform(svg.node() as Element);
    svg.call(zoom.translateBy, (-60 * step[0]) / k, (-60 * step[1]) / k);
  });
}

/** A chart whose zoom its owner keeps. */
export interface Zoomed {
  /** Names what is drawn. A zoom that was made of something else does not apply. */
  frame: string;
  /** The frame, the scale, and the shift as a part of the width and the height, joined by "_". */
  zoom?: string | null;
  onZoom?(zoom: string | null): void;
}

/** Reports each zoom when it ends, and gives a function that follows the owner's. That says if it moved the view. */
export function keepZoom(
  svg: Svg,
  zoom: ZoomBehavior<SVGSVGElement, unknown>,
): (data: Zoomed, size: Size) => boolean {
  let owner: Zoomed & Size;
  let shown = "";
  let following = false;
  const keyOf = ({ frame, zoom: kept, width, height }: typeof owner): string =>
    [frame, kept, width, height].join();
  zoom.on("end.keep", ({ transform: { k, x, y } }) => {
    if (following) return;
    const parts = [k, x / owner.width, y / owner.height].map((part) => Number(part.toFixed(4)));
    const kept = String(parts) === "1,0,0" ? null : [owner.frame, ...parts].join("_");
    if (!owner.onZoom) return;
    shown = keyOf({ ...owner, zoom: kept });
    owner.onZoom(kept);
  });
  return (data, size) => {
    owner = { ...data, ...size };
    if (keyOf(owner) === shown) return false;
    shown = keyOf(owner);
    const [frame, ...parts] = data.zoom?.split("_") ?? [];
    const [k, x, y] = parts.map(Number);
    const [least, most] = zoom.scaleExtent();
    const applies = frame === data.frame && Number.isFinite(k + x + y);
    const wanted = zoomIdentity
      .translate(x * size.width, y * size.height)
      .scale(Math.max(least, Math.min(most, k)));
    following = true;
    svg.call(zoom.transform, applies ? wanted : zoomIdentity);
    // On a screen of another shape, the same zoom may show what is beyond the edge.
    if (applies) svg.call(zoom.translateBy, 0, 0);
    following = false;
    return true;
  };
}

export const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
