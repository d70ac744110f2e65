import { hcl, rgb } from "d3";
import type { Figure, Mark } from "./marks.ts";

/** The lightness of the darkest and the lightest grey that stand for a colour. */
const [DARKEST, LIGHTEST] = [22, 84];
/** A colour with less chroma is a grey already. */
const NEUTRAL = 14;

/**
 * Gives the grey for each of a figure's colours. Hues of one lightness would all be one grey, so where
 * there are several they get evenly spaced greys, dark and light by turns, to tell neighbours apart.
 */
export function greysFor(paints: string[]): (paint: string, isText: boolean) => string {
  const strong = paints
    .map((one) => rgb(one))
    .filter((one) => one.displayable() && hcl(one).c > NEUTRAL);
  const hues = [...new Set(strong.map((colour) => colour.formatHex()))];
  const step = (LIGHTEST - DARKEST) / Math.max(2, hues.length - 1);
  return (paint, isText) => {
    const colour = rgb(paint);
    if (!colour.displayable()) return paint;
    const i = hues.indexOf(colour.formatHex());
    const rank = Math.floor(i / 2) + (i % 2) * Math.ceil(hues.length / 2);
    return String(
      hcl(0, 0, i < 0 || isText ? hcl(colour).l : DARKEST + rank * step, colour.opacity),
    );
  };
}

function inked(item: Mark): Mark {
  const attributes = Object.entries(item.attributes).map(([name, value]) => [
    name,
    /^var\(--(theme-|edge)/.test(String(value)) ? "var(--ink)" : value,
  ]);
  return {
    ...item,
    attributes: Object.fromEntries(attributes),
    children: item.children.map((child) => (typeof child === "string" ? child : inked(child))),
  };
}

/** A figure's marks, ready to lose their colour. Greys would make some named ones look weightier than others. */
export const forGrey = ({ marks, named }: Figure): Mark[] => (named ? marks.map(inked) : marks);
