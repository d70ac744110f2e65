import { hcl, rgb } from "d3";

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
