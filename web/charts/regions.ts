import { polygonContains, polygonHull } from "d3";
import { amend, type Group } from "./chart.ts";

/** Some of the tree's nodes, which are tinted as one. */
export interface Region {
  id: number;
  members: number[];
  colour: string;
  tip: string[];
}

type Point = [number, number];

/** Draws the regions with a margin round their nodes, and gives a function that finds the one at a point. */
export function drawRegions(
  layer: Group,
  regions: Region[],
  at: Map<number, { x: number; y: number }>,
  selected: number | null,
  margin: number,
): (point: Point) => Region | undefined {
  const shapes = regions.map((region) => {
    const points = region.members.map((id): Point => [at.get(id)?.x ?? 0, at.get(id)?.y ?? 0]);
    return { region, hull: polygonHull(points) ?? points };
  });
  layer
    .selectAll<SVGPathElement, unknown>("path")
    .data(shapes)
    .join("path")
    .each(function ({ region, hull }) {
      amend(this, {
        class: region.id === selected ? "region selected" : "region",
        d: `M${hull.map((point) => point.map((value) => value.toFixed(1))).join("L")}Z`,
        "stroke-width": (2 * margin + 10).toFixed(1),
      });
      this.style.fill = region.colour;
      this.style.stroke = region.colour;
    });
  return (point) => shapes.find(({ hull }) => polygonContains(hull, point))?.region;
}
