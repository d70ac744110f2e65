import { hcl, type RGBColor, rgb } from "d3";

/** The lightness of the darkest and the lightest grey that stand for a colour. */
const [DARKEST, LIGHTEST] = [22, 84];
/** A colour with less chroma is a grey already. */
const NEUTRAL = 14;

const greyOf = (lightness: number, opacity = 1): string => String(hcl(0, 0, lightness, opacity));

/**
 * Takes the colour out of a figure. Hues of one lightness would all be one grey, so where there are
 * several they get evenly spaced greys, dark and light by turns, to tell neighbours apart.
 */
export function turnGrey(svg: Element): void {
  const painted = [...svg.querySelectorAll("*")].flatMap((element) =>
    ["fill", "stroke"]
      .map((name) => ({ element, name, colour: rgb(element.getAttribute(name) ?? "") }))
      .filter(({ colour }) => colour.displayable()),
  );
  const strong = (colour: RGBColor): boolean => hcl(colour).c > NEUTRAL;
  const hues = [
    ...new Set(painted.flatMap(({ colour }) => (strong(colour) ? colour.formatHex() : []))),
  ];
  const step = (LIGHTEST - DARKEST) / Math.max(2, hues.length - 1);
  for (const { element, name, colour } of painted) {
    const i = hues.indexOf(colour.formatHex());
    const rank = Math.floor(i / 2) + (i % 2) * Math.ceil(hues.length / 2);
    const lightness = i < 0 || element.tagName === "text" ? hcl(colour).l : DARKEST + rank * step;
    element.setAttribute(name, greyOf(lightness, colour.opacity));
  }
}
