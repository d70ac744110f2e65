import { lines } from "../figures/lines.ts";
import type { Figure, Mark } from "../figures/marks.ts";
import type { Chart } from "./chart.ts";

const SVG = "http://www.w3.org/2000/svg";

function build(item: Mark | string): Node {
  if (typeof item === "string") return document.createTextNode(item);
  const element = document.createElementNS(SVG, item.tag);
  for (const [name, value] of Object.entries(item.attributes)) {
    // A custom property is sure to be resolved only in a style.
    if (name === "fill" || name === "stroke") element.style.setProperty(name, String(value));
    else if (value !== undefined) element.setAttribute(name, String(value));
  }
  if (item.onSelect) {
    element.classList.add("active");
    element.addEventListener("click", item.onSelect);
  }
  element.append(...item.children.map(build));
  return element;
}

export function paint(parent: Element, marks: Mark[]): void {
  parent.replaceChildren(...marks.map(build));
}

/** The id of the topic or theme that the mark under the pointer stands for or names. */
export function idAt({ target }: Event): number | null {
  const { topic, names } = (target as SVGElement).dataset;
  return Number(topic ?? names) || null;
}

/** A chart of one of the figures that the report has too. */
export function drawn<Data>(figure: (data: Data, width: number) => Figure): Chart<Data> {
  return (host) => {
    const svg = host.appendChild(document.createElementNS(SVG, "svg"));
    return (data, { width }) => {
      const { label, height, marks } = figure(data, width);
      for (const [name, value] of Object.entries({
        role: "img",
        "aria-label": label,
        width,
        height,
      }))
        svg.setAttribute(name, String(value));
      paint(svg, marks);
    };
  };
}

export const lineChart = drawn(lines);
