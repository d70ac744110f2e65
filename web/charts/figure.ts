import { create } from "d3";
import { xmlSafe } from "../base/wording.ts";
import { fitText, textWidth } from "./chart.ts";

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
const TEXT_STYLES = ["font-size", "font-weight", "text-anchor", "paint-order", "text-decoration"];
const MARGIN = 24;

function wrap(text: string, width: number): string[] {
  return text.split(" ").reduce((lines: string[], word) => {
    const longer = `${lines.at(-1)} ${word}`;
    return lines.length > 0 && textWidth(longer) < width
      ? lines.with(-1, longer)
      : lines.concat(word);
  }, []);
}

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
    for (const name of ["class", "style", "tabindex", "role", "font-family"])
      copies[i].removeAttribute(name);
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
): { text: string; width: number; height: number } {
  const source = host.querySelector("svg") as SVGSVGElement;
  const [inner, tall] = ["width", "height"].map((name) => Number(source.getAttribute(name)));
  const width = Math.max(inner, 420) + 2 * MARGIN;
  const svg = create("svg")
    .attr("font-family", "Inter, Helvetica, Arial, sans-serif")
    .attr("font-size", 12);
  svg.append("rect").attr("width", "100%").attr("height", "100%").attr("fill", "#fff");
  svg
    .append("text")
    .attr("x", MARGIN)
    .attr("y", 36)
    .attr("font-size", 17)
    .attr("font-weight", 600)
    .attr("fill", "#1c211e")
    .text(fitText(title, width - 2 * MARGIN - 20, 17));
  const body = svg
    .append("svg")
    .attr("x", MARGIN)
    .attr("y", 52)
    .attr("width", inner)
    .attr("height", tall);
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

  let [x, y] = [MARGIN, 52 + tall + 22];
  for (const { colour, name } of legend) {
    if (x > MARGIN && x + textWidth(name) + 14 > width - MARGIN) [x, y] = [MARGIN, y + 19];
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
    svg
      .append("text")
      .attr("x", x + 14)
      .attr("y", y)
      .attr("fill", "#1c211e")
      .text(name);
    x += textWidth(name) + 32;
  }
  if (legend.length > 0) y += 24;
  for (const line of wrap(note, width - 2 * MARGIN)) {
    svg.append("text").attr("x", MARGIN).attr("y", y).attr("fill", "#5b655f").text(line);
    y += 17;
  }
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
