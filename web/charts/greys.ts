import { greysFor } from "../figures/greys.ts";

/** Takes the colour out of a figure. */
export function turnGrey(svg: Element): void {
  const painted = [...svg.querySelectorAll("*")].flatMap((element) =>
    ["fill", "stroke"].flatMap((name) => {
      const paint = element.getAttribute(name);
      return paint ? [{ element, name, paint }] : [];
    }),
  );
  const greyOf = greysFor(painted.map(({ paint }) => paint));
  for (const { element, name, paint } of painted)
    element.setAttribute(name, greyOf(paint, element.tagName === "text"));
}
