import { least, pointer, select } from "d3";
import { espalier, type TreeData } from "../figures/tree.ts";
import { TWO_SIDES } from "../figures/tree-geometry.ts";
import { type Chart, tooltip } from "./chart.ts";
import { idAt, paint } from "./drawn.ts";
import { ARROWS } from "./zooming.ts";

export interface LiveTree extends TreeData {
  /** Every topic has room for its name, and the tree scrolls if it must. */
  unfitted?: boolean;
  describe?(id: number): string[];
  onSelect?(id: number | null, byKey: boolean): void;
  onFold?(id: number): void;
}

/** A circle is found this many pixels from the pointer. */
const REACH = 10;

/** The tree's figure, fitted to its host, where it can be pointed at and walked with the arrow keys. */
export const tree: Chart<LiveTree> = (host) => {
  const wall = select(host).append("div").attr("class", "wall");
  const svg = wall
    .append("svg")
    .attr("class", "tree")
    .attr("tabindex", 0)
    .attr("role", "application");
  const tip = tooltip(host);
  let data: LiveTree;
  let circles: { id: number; x: number; y: number; radius: number }[] = [];

  const under = (event: MouseEvent): number | null => {
    const [px, py] = pointer(event, svg.node());
    const gap = ({ x, y, radius }: (typeof circles)[number]): number =>
      Math.hypot(x - px, y - py) - radius;
    const nearest = least(circles, gap);
    return idAt(event) ?? (nearest && gap(nearest) < REACH ? nearest.id : null);
  };

  /** Up and down keep to one side of the trunk, and left and right cross it. */
  const neighbour = ([across, down]: [number, number]): number | undefined => {
    const from = circles.find(({ id }) => id === data.selected);
    if (!from) return least(circles, ({ y }) => y)?.id;
    const width = Number(svg.attr("width"));
    const middle = data.limbs.length > 1 && width >= TWO_SIDES ? width / 2 : 0;
    const side = across || Math.sign(from.x - middle);
    const onward = circles.filter(
      ({ x, y }) => Math.sign(x - middle) === side && (across || (y - from.y) * down > 0),
    );
    return least(onward, ({ y }) => Math.abs(y - from.y))?.id;
  };

  svg
    .on("pointermove", (event) => {
      const id = data.describe ? under(event) : null;
      svg.style("cursor", id === null ? "" : "pointer");
      tip(id === null ? [] : (data.describe?.(id) ?? []), pointer(event, host));
    })
    .on("pointerleave", () => tip([]))
    .on("click", (event: MouseEvent) => {
      const id = under(event);
      // The first click draws the tree anew, after which some browsers report no double click.
      if (event.detail === 2 && id !== null) data.onFold?.(id);
      else data.onSelect?.(id, false);
    })
    .on("keydown", (event: KeyboardEvent) => {
      if (event.key === "Enter" && data.selected) data.onFold?.(data.selected);
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      const next = neighbour(step);
      if (next !== undefined) data.onSelect?.(next, true);
    });

  return (next, size) => {
    const moved = next.selected !== data?.selected;
    data = next;
    // A wider tree would only have longer limbs. The rest leaves room for a scroll bar.
    const width = Math.min(size.width - 12, Math.max(900, (data.fonts ? 3 : 2) * size.height));
    const fitted = espalier({ ...data, height: size.height - 24 }, width);
    const whole = data.unfitted || width < TWO_SIDES ? espalier(data, width) : fitted;
    const { label, height, marks } = whole.height > fitted.height ? whole : fitted;
    paint(svg.node() as Element, marks);
    svg
      .attr("width", width)
      .attr("height", height)
      .attr("aria-label", `${label}. Arrow keys move between topics, and Enter folds a branch.`);
    circles = marks
      .filter(({ tag }) => tag === "circle")
      .map(({ attributes }) => {
        const [id, x, y, radius] = ["data-topic", "cx", "cy", "r"].map((name) =>
          Number(attributes[name]),
        );
        return { id, x, y, radius };
      });
    const box = wall.node() as HTMLElement;
    const chosen = moved && circles.find(({ id }) => id === data.selected);
    if (chosen && Math.abs(chosen.y - box.scrollTop - size.height / 2) > size.height / 2 - 20)
      box.scrollTop = chosen.y - size.height / 2;
  };
};
