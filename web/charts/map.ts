import { least, pointer, select, zoom, zoomIdentity } from "d3";
import { type Dot, documentMap, dotsOf, type MapData } from "../figures/map.ts";
import { type Chart, type Size, tooltip } from "./chart.ts";
import { idAt, paint } from "./drawn.ts";
import { keepZoom, type Zoomed, zoomControls } from "./zooming.ts";

export interface LiveMap extends MapData, Zoomed {
  /** Whether each document can be chosen. */
  open: Uint8Array;
  describe(d: number): string[];
  onDocument(d: number | null): void;
  onNode(id: number): void;
}

/** A dot is found this many pixels from the pointer. */
const REACH = 12;
/** A zoom moves the picture, which is drawn again after so many still milliseconds. */
const STILL = 120;

/** The map of documents, which can be zoomed and pointed at. */
export const map: Chart<LiveMap> = (host) => {
  const svg = select(host)
    .append("svg")
    .attr("class", "map")
    .attr("tabindex", 0)
    .attr("role", "application");
  const layer = svg.append("g");
  const tip = tooltip(host);
  let data: LiveMap;
  let size: Size;
  let dots: Dot[] = [];
  let [view, drawn] = [zoomIdentity, zoomIdentity];
  let settling: ReturnType<typeof setTimeout> | undefined;

  const render = (): void => {
    clearTimeout(settling);
    drawn = view;
    dots = dotsOf(data, { ...size, view });
    const { label, marks } = documentMap(data, { ...size, view }, dots);
    paint(layer.attr("transform", null).node() as Element, marks);
    svg.attr(
      "aria-label",
      `${label}. Plus and minus zoom, and arrow keys pan. The list has the same documents as text.`,
    );
  };

  const under = (event: MouseEvent): number | null => {
    const [px, py] = pointer(event, layer.node());
    const gap = ({ d, x, y }: Dot): number => (data.open[d] ? Math.hypot(x - px, y - py) : REACH);
    const nearest = least(dots, gap);
    return nearest && gap(nearest) < REACH ? nearest.d : null;
  };

  const zooming = zoom<SVGSVGElement, unknown>()
    .scaleExtent([1, 40])
    .clickDistance(4)
    .on("zoom", ({ transform }) => {
      view = transform;
      tip([]);
      layer.attr("transform", String(view.scale(1 / drawn.k).translate(-drawn.x, -drawn.y)));
      clearTimeout(settling);
      settling = setTimeout(render, STILL);
    });
  svg.call(zooming);
  zoomControls(host, svg, zooming);
  const follow = keepZoom(svg, zooming);
  svg
    .on("pointermove", (event) => {
      const d = event.buttons || idAt(event) !== null ? null : under(event);
      svg.style("cursor", d === null ? "grab" : "pointer");
      tip(d === null ? [] : data.describe(d), pointer(event, host));
    })
    .on("pointerleave", () => tip([]))
    .on("click", (event) => {
      const id = idAt(event);
      if (id === null) data.onDocument(under(event));
      else data.onNode(id);
    });

  return (next, nextSize) => {
    [data, size] = [next, nextSize];
    const corners: [[number, number], [number, number]] = [
      [0, 0],
      [size.width, size.height],
    ];
    zooming.extent(corners).translateExtent(corners);
    svg.attr("width", size.width).attr("height", size.height);
    follow(data, size);
    render();
  };
};
