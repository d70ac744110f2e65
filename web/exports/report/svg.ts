import { forGrey, greysFor } from "../../figures/greys.ts";
import { type Figure, type Mark, mark, markup } from "../../figures/marks.ts";
import type { Written } from "./blocks.ts";
import { COLOURS, resolved, SANS } from "./style.ts";

export const WIDTH = 720;

/** Marks that need no style sheet. A halo is a text of its own, since Word ignores paint-order. */
function standalone(item: Mark | string): (Mark | string)[] {
  if (typeof item === "string") return [item];
  const { class: kinds, ...given } = item.attributes;
  const has = (kind: string): boolean => String(kinds).split(" ").includes(kind);
  const own = Object.entries(given)
    .filter(([name]) => !name.startsWith("data-"))
    .map(([name, value]) => [name, typeof value === "string" ? resolved(value) : value]);
  const attributes = {
    ...Object.fromEntries(own),
    ...(has("muted") && { fill: COLOURS.muted, "font-size": given["font-size"] ?? 11.5 }),
  };
  const plain = mark(item.tag, attributes, item.children.map(standalone));
  const halo = {
    stroke: COLOURS.paper,
    "stroke-width": 3,
    "stroke-linejoin": "round",
    "aria-hidden": "true",
  };
  return has("halo") ? [{ ...plain, attributes: { ...attributes, ...halo } }, plain] : [plain];
}

const PAINTS = ["fill", "stroke"];

const paintsIn = (item: Mark | string): string[] =>
  typeof item === "string"
    ? []
    : [...PAINTS.map((name) => String(item.attributes[name])), ...item.children.flatMap(paintsIn)];

function inGrey(svg: Mark): Mark {
  const greyOf = greysFor(paintsIn(svg));
  const turned = ({ tag, attributes, children }: Mark): Mark => ({
    tag,
    attributes: Object.fromEntries(
      Object.entries(attributes).map(([name, value]) => [
        name,
        value && PAINTS.includes(name) ? greyOf(String(value), tag === "text") : value,
      ]),
    ),
    children: children.map((child) => (typeof child === "string" ? child : turned(child))),
  });
  return turned(svg);
}

export function svgOf(figure: Figure, grey: boolean): Mark {
  const { label, height } = figure;
  const svg = mark(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      width: WIDTH,
      height,
      viewBox: `0 0 ${WIDTH} ${height}`,
      role: "img",
      "aria-label": label,
      "font-family": SANS,
      "font-size": 12,
      fill: COLOURS.ink,
    },
    (grey ? forGrey(figure) : figure.marks).map(standalone),
  );
  return grey ? inGrey(svg) : svg;
}

/** A report with each of its figures, in order, as SVG and as a PNG for programs that cannot draw that. */
export interface Pictured {
  written: Written;
  pictures: { svg: string; png: ArrayBuffer }[];
}

export async function picturesOf(
  { sections, grey }: Written,
  paint: (svg: { text: string; width: number; height: number }) => Promise<Blob>,
): Promise<Pictured["pictures"]> {
  const pictures: Pictured["pictures"] = [];
  for (const block of sections.flatMap(({ blocks }) => blocks)) {
    if (block.kind !== "figure") continue;
    const text = markup(svgOf(block.figure, grey));
    const png = await paint({ text, width: WIDTH, height: Math.ceil(block.figure.height) });
    pictures.push({ svg: text, png: await png.arrayBuffer() });
  }
  return pictures;
}
