import { extent, least, max, pointer, quantile, scaleLinear, select, zoom, zoomIdentity } from "d3";
import { type Anchor, LINE, placeLabels } from "../figures/labels.ts";
import { amend, type Chart, fitText, type Group, type Size, textWidth, tooltip } from "./chart.ts";
import { drawRegions, type Region } from "./regions.ts";
import { ARROWS, keepZoom, type Zoomed, zoomControls } from "./zooming.ts";

export interface TreeNode {
  id: number;
  x: number;
  y: number;
  /** Its circle's area is in proportion. Null if it is not known. */
  size: number | null;
  colour: string;
  name: string;
  words: string[];
  /** How many topics are folded into it. */
  folded: number;
  /** From -1 to 1 when something lights topics up; 0 dims it. Null when nothing does. */
  light: number | null;
  /** Higher is labelled sooner. */
  priority: number;
  tip: string[];
}

export interface TreeData extends Zoomed {
  nodes: TreeNode[];
  /** A link that is `far` joins two regions, and is drawn faintly. */
  links: { a: number; b: number; weight: number; far?: boolean }[];
  regions: Region[];
  /** The id of a node or of a region. */
  selected: number | null;
  /** The selected topic's islands, when it is opened. */
  islands: string[][];
  onSelect(id: number | null, byKey: boolean): void;
  onFold(id: number): void;
}

type Placed = TreeNode & Anchor;

const MOST_ISLANDS = 12;
const UNKNOWN_SIZE = 0.3;

function wordings({ name, words, folded }: TreeNode, room: number): string[][] {
  const more = folded > 0 ? ` +${folded}` : "";
  if (name) return [[fitText(name, 170) + more]];
  const [a = "", b, c, d] = words.map((word) => fitText(word, 120));
  const options = [[a + more]];
  if (b) options.unshift([a + more, b]);
  if (c && room > 16_000)
    options.unshift([`${a}, ${b}${more}`, d && room > 26_000 ? `${c}, ${d}` : c]);
  return options;
}

/** The opened topic's islands, as leaves in a ring around it. */
function ring(centre: Placed | undefined, islands: string[][]): Anchor[] {
  if (!centre) return [];
  return islands.slice(0, MOST_ISLANDS).map((words, i, all) => {
    const [angle, reach] = [(2 * Math.PI * (i + 0.25)) / all.length, 48 + 5 * all.length];
    const lines = [
      words.slice(0, 2).join(", "),
      words.slice(2, 4).join(", ") + (words.length > 4 ? "…" : ""),
    ].filter(Boolean);
    return {
      x: centre.x + reach * Math.sin(angle),
      y: centre.y - reach * Math.cos(angle),
      radius: 4,
      wordings: [lines, lines.slice(0, 1)],
      urgent: true,
    };
  });
}

function drawLinks(
  layer: Group,
  { links, selected }: TreeData,
  at: Map<number, Placed>,
  muted: boolean,
): void {
  const strong = quantile(links, 0.9, (link) => Math.abs(link.weight)) || 1;
  layer
    .selectAll<SVGLineElement, unknown>("line")
    .data(links)
    .join("line")
    .each(function ({ weight, a, b, far }) {
      const [from, to] = [at.get(a), at.get(b)] as Placed[];
      amend(this, {
        class: `link${weight < 0 ? " negative" : ""}${a === selected || b === selected ? " active" : ""}`,
        x1: from.x.toFixed(1),
        y1: from.y.toFixed(1),
        x2: to.x.toFixed(1),
        y2: to.y.toFixed(1),
        "stroke-width": (1 + 1.7 * Math.min(1.3, Math.abs(weight) / strong)).toFixed(1),
        opacity: muted || (far && a !== selected && b !== selected) ? "0.3" : null,
      });
    });
}

/** The topics as a map that can be zoomed, with as many labels as there is room for. */
export const tree: Chart<TreeData> = (host) => {
  const svg = select(host)
    .append("svg")
    .attr("class", "tree")
    .attr("tabindex", 0)
    .attr("role", "application");
  const [regionLayer, linkLayer, nodeLayer, islandLayer, labelLayer] = [0, 1, 2, 3, 4].map(() =>
    svg.append("g"),
  );
  const tip = tooltip(host);
  let data: TreeData;
  let size: Size;
  let view = zoomIdentity;
  let placed: Placed[] = [];
  let regionAt: ReturnType<typeof drawRegions>;

  const render = (): void => {
    const { nodes, selected, islands } = data;
    const scale = (of: (node: TreeNode) => number, length: number, margin: number) => {
      const [low = 0, high = 0] = extent(nodes, of);
      // A handful of topics should not fly apart to the edges.
      const half = Math.min(length / 2 - margin, 1.8 * (high - low));
      return scaleLinear([low, high], [length / 2 - half, length / 2 + half]);
    };
    const [x, y] = [
      scale((node) => node.x, size.width, Math.min(64, size.width / 12)),
      scale((node) => node.y, size.height, 36),
    ];
    const room = (size.width * size.height * view.k ** 2) / nodes.length;
    const largest = Math.max(5, Math.min(18, Math.sqrt(room) / 6.5));
    const greatest = max(nodes, (node) => node.size) || 1;
    const open = selected !== null && islands.length > 0;
    placed = nodes.map((node) => ({
      ...node,
      x: view.applyX(x(node.x)),
      y: view.applyY(y(node.y)),
      radius: Math.max(2.5, largest * Math.sqrt((node.size ?? UNKNOWN_SIZE) / greatest)),
      wordings: wordings(node, room),
      urgent:
        node.id === selected || (!open && (node.name !== "" || Math.abs(node.light ?? 0) > 0.5)),
    }));
    const at = new Map(placed.map((node) => [node.id, node]));
    const dim = (node: TreeNode): boolean => node.id !== selected && (open || node.light === 0);

    regionAt = drawRegions(regionLayer, data.regions, at, selected, largest);
    drawLinks(linkLayer, data, at, open || nodes.some((node) => node.light !== null));
    nodeLayer
      .selectAll<SVGCircleElement, unknown>("circle")
      .data(placed)
      .join("circle")
      .each(function (node) {
        const lit = node.light === null ? null : (0.4 + 0.6 * Math.abs(node.light)).toFixed(2);
        amend(this, {
          class: `node${node.id === selected ? " selected" : ""}${node.folded ? " folded" : ""}`,
          "data-topic": String(node.id),
          cx: node.x.toFixed(1),
          cy: node.y.toFixed(1),
          r: node.radius.toFixed(1),
          opacity: dim(node) ? "0.16" : lit,
        });
        const lowers = (node.light ?? 0) < 0;
        this.style.fill = lowers ? "var(--paper)" : node.colour;
        this.style.stroke = lowers ? "var(--negative)" : "";
      });

    const centre = at.get(selected ?? -1);
    const leaves = ring(centre, islands);
    islandLayer
      .selectAll("path")
      .data(leaves)
      .join("path")
      .attr("class", "island")
      .style("stroke", centre?.colour ?? "")
      .attr("d", (leaf) => `M${centre?.x},${centre?.y}L${leaf.x},${leaf.y}m-3,-3h6v6h-6z`);

    const rank = (node: Placed): number =>
      (node.id === selected ? 100 : 0) +
      (node.name ? 20 : 0) +
      10 * Math.abs(node.light ?? 0) +
      node.priority;
    const wanted = placed.filter((node) => !dim(node)).sort((a, b) => rank(b) - rank(a));
    const labels = placeLabels<Anchor>(
      [...leaves, ...wanted],
      [...leaves, ...wanted],
      size,
      textWidth,
      [[size.width - 130, size.height - 48, size.width, size.height]],
    );
    const rows = labels.flatMap(({ lines, x: cx, y: cy, anchor }) =>
      lines.map((text, i) => ({ text, cx, cy: cy + i * LINE, i, anchor })),
    );
    labelLayer
      .selectAll<SVGTextElement, (typeof rows)[number]>("text")
      .data(rows, ({ text, anchor }) => `${(anchor as Placed).id} ${text}`)
      .join((enter) => enter.append("text").text(({ text }) => text))
      .each(function ({ cx, cy, i, anchor }) {
        amend(this, {
          class: `label${i > 0 ? " second" : ""}${anchor === centre || (anchor as Placed).name ? " strong" : ""}`,
          x: cx.toFixed(1),
          y: (cy + 4).toFixed(1),
        });
      });
  };

  const under = (event: MouseEvent): Placed | undefined => {
    const labelled = (select(event.target as Element).datum() as { anchor?: Placed } | undefined)
      ?.anchor;
    if (labelled?.tip) return labelled;
    const [px, py] = pointer(event, svg.node());
    const gap = (node: Placed): number => Math.hypot(node.x - px, node.y - py) - node.radius;
    const nearest = least(placed, gap);
    return nearest && gap(nearest) < 12 ? nearest : undefined;
  };

  const around = (event: MouseEvent): Region | undefined => regionAt(pointer(event, svg.node()));

  const zooming = zoom<SVGSVGElement, unknown>()
    .scaleExtent([0.8, 16])
    .clickDistance(4)
    .extent(() => [
      [0, 0],
      [size.width, size.height],
    ])
    .on("zoom", ({ transform }) => {
      view = transform;
      tip([]);
      render();
    });
  svg.call(zooming).on("dblclick.zoom", null);
  zoomControls(host, svg, zooming, false);
  const follow = keepZoom(svg, zooming);
  svg
    .on("pointermove", (event) => {
      const node = under(event) ?? around(event);
      svg.style("cursor", node ? "pointer" : "grab");
      tip(node?.tip ?? [], pointer(event, host));
    })
    .on("pointerleave", () => tip([]))
    .on("click", (event) => data.onSelect((under(event) ?? around(event))?.id ?? null, false))
    .on("dblclick", (event) => {
      const node = under(event);
      if (node) data.onFold(node.id);
    })
    .on("keydown", (event: KeyboardEvent) => {
      const step = ARROWS[event.key];
      if (event.key === "Enter" && data.selected !== null) data.onFold(data.selected);
      if (!step || event.shiftKey) return;
      event.preventDefault();
      const from = placed.find((node) => node.id === data.selected) ?? {
        x: size.width / 2 - step[0] * size.width,
        y: size.height / 2 - step[1] * size.height,
      };
      const along = (node: Placed): number =>
        (node.x - from.x) * step[0] + (node.y - from.y) * step[1];
      const next = least(
        placed.filter((node) => along(node) > 0),
        (node) => 3 * Math.hypot(node.x - from.x, node.y - from.y) - 2 * along(node),
      );
      if (next) data.onSelect(next.id, true);
    });

  return (next, nextSize) => {
    // On opening, the zoom that was kept matters more than the selection.
    const moved = data !== undefined && next.selected !== data.selected;
    [data, size] = [next, nextSize];
    const label = `A map of ${data.nodes.length} topics and the links between them. Arrow keys move between topics, Enter folds a branch, plus and minus zoom. The Topics view lists them as text.`;
    svg.attr("width", size.width).attr("height", size.height).attr("aria-label", label);
    if (!follow(data, size)) render();
    const chosen = placed.find((node) => node.id === data.selected);
    const outside =
      chosen && (chosen.x < 0 || chosen.x > size.width || chosen.y < 0 || chosen.y > size.height);
    if (moved && outside)
      svg.call(zooming.translateTo, view.invertX(chosen.x), view.invertY(chosen.y));
  };
};
