import { type Selection, select } from "d3";

export interface Size {
  width: number;
  height: number;
}

/** Sets a chart up in its host, and gives the function that draws it. Events leave through the data's callbacks. */
export type Chart<Data> = (host: HTMLElement) => (data: Data, size: Size) => void;

export type Svg = Selection<SVGSVGElement, unknown, null, undefined>;
export type Group = Selection<SVGGElement, unknown, null, undefined>;

/** A chart that is drawn afresh each time. `draw` gives its height. */
export function redrawn<Data extends { label: string }>(
  draw: (svg: Svg, data: Data, size: Size) => number,
): Chart<Data> {
  return (host) => {
    const svg = select(host).append("svg").attr("role", "img");
    return (data, size) => {
      svg.selectChildren().remove();
      svg
        .attr("aria-label", data.label)
        .attr("width", size.width)
        .attr("height", draw(svg, data, size));
    };
  };
}

/** A box of text that follows the pointer; no lines hides it. */
export function tooltip(host: HTMLElement): (lines: string[], at?: [number, number]) => void {
  const box = select(host)
    .append("div")
    .attr("class", "tip")
    .attr("aria-hidden", "true")
    .style("display", "none");
  return (lines, [x, y] = [0, 0]) => {
    box
      .style("display", lines.length > 0 ? "block" : "none")
      .selectAll("div")
      .data(lines)
      .join("div")
      .text(String);
    if (lines.length === 0) return;
    const { offsetWidth, offsetHeight } = box.node() as HTMLElement;
    const left = x + 14 + offsetWidth > host.clientWidth ? x - 14 - offsetWidth : x + 14;
    box
      .style("left", `${Math.max(0, left)}px`)
      .style("top", `${Math.max(0, Math.min(y + 14, host.clientHeight - offsetHeight))}px`);
  };
}

/** The colour that a custom property has at an element. */
export function colourOf(element: Element, property: string): string {
  const probe = element.appendChild(document.createElement("i"));
  probe.style.color = `var(${property})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
