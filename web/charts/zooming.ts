import { type ZoomBehavior, zoomIdentity, zoomTransform } from "d3";
import type { Svg } from "./chart.ts";

/** Adds zoom buttons and the keys +, - and 0; with `pans`, the arrow keys too. */
export function zoomControls(
  host: HTMLElement,
  svg: Svg,
  zoom: ZoomBehavior<SVGSVGElement, unknown>,
  pans: boolean,
): void {
  const actions: [key: string, sign: string, label: string, run: () => void][] = [
    ["+", "+", "Zoom in", () => svg.call(zoom.scaleBy, 1.6)],
    ["-", "−", "Zoom out", () => svg.call(zoom.scaleBy, 1 / 1.6)],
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
    if (!step || !(pans || event.shiftKey)) return;
    event.preventDefault();
    const { k } = zoomTransform(svg.node() as Element);
    svg.call(zoom.translateBy, (-60 * step[0]) / k, (-60 * step[1]) / k);
  });
}

export const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
