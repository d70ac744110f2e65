import { least, pointer, range } from "d3";
import type { Network } from "../../shared/network.ts";
import { redrawn } from "./chart.ts";

export interface LayersData {
  label: string;
  network: Network;
  height: number;
  /** Colour the edges by sign, and name the layers. */
  detailed: boolean;
  selected?: [layer: number, unit: number] | null;
  /** Told of the hidden unit nearest to a click, or of none. */
  onSelect?(unit: [layer: number, unit: number] | null): void;
}

/** More edges than this between two layers would be a solid block, so only the strongest are drawn. */
const MOST_EDGES = 700;

/** How near to a unit a click must be, in pixels. */
const REACH = 16;

/** A belief network, with its visible layer at the bottom. */
export const layers = redrawn<LayersData>(
  (svg, { network, height, detailed, selected, onSelect }, { width }) => {
    const left = detailed ? 76 : 8;
    const widths = network.map((layer) => layer.bias.length);
    const gap = (layer: number): number =>
      Math.min(detailed ? 40 : 26, (width - left - 10) / widths[layer]);
    const x = (layer: number, unit: number): string =>
      ((left + width - 10) / 2 + (unit - (widths[layer] - 1) / 2) * gap(layer)).toFixed(1);
    const rise = Math.min(detailed ? 150 : 44, (height - 24) / Math.max(1, network.length - 1));
    const y = (layer: number): string => (height - 12 - layer * rise).toFixed(1);

    // A crowded layer has no mark for each unit, so it is the place that is clicked.
    const unitAt = (event: MouseEvent): [number, number] | null => {
      const [across, down] = pointer(event, svg.node());
      const layer = Math.round((height - 12 - down) / rise);
      if (layer < 1 || layer >= widths.length) return null;
      const away = (unit: number): number =>
        Math.hypot(Number(x(layer, unit)) - across, Number(y(layer)) - down);
      const unit = least(range(widths[layer]), away) ?? 0;
      return away(unit) <= REACH ? [layer, unit] : null;
    };
    svg
      .on("click", (event) => onSelect?.(unitAt(event)))
      .on("pointermove", (event) =>
        svg.style("cursor", onSelect && unitAt(event) ? "pointer" : ""),
      );

    network.forEach(({ weights }, layer) => {
      if (layer === 0) return;
      const below = widths[layer - 1];
      const stride = Math.ceil(weights.length / 5000);
      const sample = weights
        .filter((_, at) => at % stride === 0)
        .map(Math.abs)
        .sort();
      const floor = sample[Math.max(0, sample.length - Math.ceil(MOST_EDGES / stride))];
      const paths = { positive: "", negative: "", chosen: "" };
      let drawn = 0;
      weights.forEach((weight, at) => {
        const [unit, child] = [Math.floor(at / below), at % below];
        const touched =
          selected &&
          ((selected[0] === layer && selected[1] === unit && below <= 500) ||
            (selected[0] === layer - 1 && selected[1] === child));
        if (weight === 0 || (Math.abs(weight) < floor && !touched)) return;
        paths[touched ? "chosen" : weight > 0 ? "positive" : "negative"] +=
          `M${x(layer, unit)},${y(layer)}L${x(layer - 1, child)},${y(layer - 1)}`;
        drawn++;
      });
      for (const [kind, d] of Object.entries(paths).filter(([, path]) => path)) {
        const opacity =
          kind === "chosen" ? 0.7 : Math.min(0.7, 7 / Math.sqrt(drawn)) * (selected ? 0.4 : 1);
        svg
          .append("path")
          .attr("class", "edges")
          .attr("d", d)
          .attr("opacity", opacity.toFixed(2))
          .style(
            "stroke",
            kind === "chosen" ? "var(--ink)" : detailed ? `var(--${kind})` : "var(--muted)",
          );
      }
    });
    widths.forEach((count, layer) => {
      const colour = layer === 0 ? "var(--ink)" : "var(--accent)";
      const radius = Math.min(5, gap(layer) * 0.4, rise * 0.3);
      if (radius < 0.8)
        svg
          .append("path")
          .attr("class", "whisker")
          .style("stroke", colour)
          .style("opacity", 1)
          .attr("d", `M${x(layer, 0)},${y(layer)}H${x(layer, count - 1)}`);
      else {
        svg
          .append("g")
          .style("fill", colour)
          .selectAll("circle")
          .data(range(count))
          .join("circle")
          .attr("cx", (unit) => x(layer, unit))
          .attr("cy", y(layer))
          .attr("r", (unit) =>
            selected?.[0] === layer && selected[1] === unit ? 7 : radius.toFixed(1),
          );
      }
      if (detailed && rise > 12)
        svg
          .append("text")
          .attr("class", "muted")
          .attr("y", Number(y(layer)) + 4)
          .text(`${count} ${layer === 0 ? "pixels" : count === 1 ? "unit" : "units"}`);
    });
    return height;
  },
);
