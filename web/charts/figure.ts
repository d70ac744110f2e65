import { create } from "d3";
import { xmlSafe } from "../base/wording.ts";
import { roughWidth, wrapped } from "../figures/marks.ts";
import { turnGrey } from "./greys.ts";

export interface Caption {
  title: string;
  note: string;
  legend?: { colour: string; name: string }[];
}

const STYLES = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "opacity",
];
const TEXT_STYLES = [
  "font-size",
  "font-weight",
  "font-style",
  "text-anchor",
  "paint-order",
  "text-decoration",
];
const MARGIN = 24;
const [TITLE, TITLE_LINE, LINE] = [17, 22, 17];

/** A computed value as SVG 1.1 has it. A mixed colour comes as `color(srgb …)`, which editors do not draw. */
function plain(value: string): string {
  const mixed = /^color\(srgb ([^/)]+)/.exec(value)?.[1].trim().split(" ");
  if (mixed) return `rgb(${mixed.map((part) => Math.round(255 * Number(part))).join(", ")})`;
  return value.replace(/^rgba\(.*, 0\)$/, "none");
}

/** A copy of a chart that needs no style sheet. */
function standalone(source: SVGSVGElement): Element[] {
  const copy = source.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("*");
  source.querySelectorAll("*").forEach((element, i) => {
    const style = getComputedStyle(element);
    for (const name of ["class", "style", "tabindex", "role", "data-topic", "data-names"])
      copies[i].removeAttribute(name);
    if (!element.getAttribute("font-family")?.includes(", serif"))
      copies[i].removeAttribute("font-family");
    if (style.display === "none" || element.matches(".hit")) copies[i].remove();
    if (element.tagName === "title") return;
    for (const name of element.tagName === "text" ? [...STYLES, ...TEXT_STYLES] : STYLES)
      copies[i].setAttribute(name, plain(style.getPropertyValue(name)));
    // Some editors ignore paint-order, and would draw the halo over the letters.
    if (element.tagName === "text" && style.stroke !== "none") {
      const halo = copies[i].cloneNode(true) as Element;
      halo.setAttribute("aria-hidden", "true");
      copies[i].before(halo);
      copies[i].setAttribute("stroke", "none");
    }
  });
  return [...copy.children];
}

/** The chart in `host` as an SVG with its title, legend and note. The page must be in its light colours. */
export function figureSvg(
  host: HTMLElement,
  { title, note, legend = [] }: Caption,
  grey = false,
): { text: string; width: number; height: number } {
  const source = host.querySelector("svg") as SVGSVGElement;
  const [inner, tall] = ["width", "height"].map((name) => Number(source.getAttribute(name)));
  const width = Math.max(inner, 420) + 2 * MARGIN;
  const svg = create("svg")
    .attr("font-family", "Inter, Helvetica, Arial, sans-serif")
    .attr("font-size", 12);
  svg.append("rect").attr("width", "100%").attr("height", "100%").attr("fill", "#fff");
  const write = (x: number, y: number, words: string, fill = "#1c211e") =>
    svg.append("text").attr("x", x).attr("y", y).attr("fill", fill).text(words);
  const heading = title ? wrapped(title, width - 2 * MARGIN, TITLE) : [];
  for (const [i, line] of heading.entries())
    write(MARGIN, 36 + i * TITLE_LINE, line)
      .attr("font-size", TITLE)
      .attr("font-weight", 600);
  const top = title ? 30 + heading.length * TITLE_LINE : MARGIN;
  const body = svg
    .append("svg")
    .attr("x", MARGIN)
    .attr("y", top)
    .attr("width", inner)
    .attr("height", tall)
    .attr("overflow", "visible");
  const canvas = host.querySelector("canvas");
  if (canvas) {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = canvas;
    body
      .append("image")
      .attr("x", offsetLeft)
      .attr("y", offsetTop)
      .attr("width", offsetWidth)
      .attr("height", offsetHeight)
      .attr("xlink:href", canvas.toDataURL());
  }
  body.node()?.append(...standalone(source));

  let [x, y] = [MARGIN, top + tall + 22];
  for (const { colour, name } of legend) {
    if (x > MARGIN && x + roughWidth(name) + 14 > width - MARGIN) [x, y] = [MARGIN, y + 19];
    const resolved = colour.replace(/var\((.*)\)/, (_, property) =>
      getComputedStyle(host)
        .getPropertyValue(property)
        .replace(/light-dark\(([^,]*),.*/, "$1"),
    );
    svg
      .append("circle")
      .attr("cx", x + 5)
      .attr("cy", y - 4)
      .attr("r", 5)
      .attr("fill", resolved);
    const lines = wrapped(name, width - 2 * MARGIN - 14);
    for (const [i, line] of lines.entries()) write(x + 14, y + i * LINE, line);
    [x, y] = [x + roughWidth(name) + 24, y + (lines.length - 1) * LINE];
  }
  if (legend.length > 0) y += 24;
  for (const line of note ? wrapped(note, width - 2 * MARGIN) : []) {
    write(MARGIN, y, line, "#5b655f");
    y += LINE;
  }
  if (grey) turnGrey(svg.node() as Element);
  const height = y + 4;
  svg.attr("width", width).attr("height", height).attr("viewBox", `0 0 ${width} ${height}`);
  return {
    text: xmlSafe(new XMLSerializer().serializeToString(svg.node() as SVGSVGElement)),
    width,
    height,
  };
}

/** At three pixels to a point, which prints at about 300 dpi. */
export async function figurePng({
  text,
  width,
  height,
}: ReturnType<typeof figureSvg>): Promise<Blob> {
  const image = Object.assign(new Image(), {
    src: URL.createObjectURL(new Blob([text], { type: "image/svg+xml" })),
  });
  await image.decode();
  const scale = Math.min(3, 16_000 / height);
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
