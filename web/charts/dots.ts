import { pointer, rgb, select, zoom, zoomIdentity } from "d3";
import { type Anchor, placeLabels } from "../figures/labels.ts";
import type { DocumentMap } from "../layout/document-map.ts";
import { centresOf } from "../layout/mains.ts";
import { type Chart, colourOf, fitText, type Size, textWidth, tooltip } from "./chart.ts";
import { keepZoom, type Zoomed, zoomControls } from "./zooming.ts";

export interface DotsData extends Zoomed {
  label: string;
  map: DocumentMap;
  /** Each document's place in `colours`, or -1 if it is not drawn. */
  groups: Int32Array;
  colours: string[];
  /** How strongly each is drawn, from 0 to 1. One at 0 is a faint grey, and `open` says if it can be chosen. */
  lights: ArrayLike<number>;
  open: Uint8Array;
  /** Minor names appear on zooming in. The others are those of a `group`. */
  names: { x: number; y: number; name: string; minor: boolean; group: number; onSelect(): void }[];
  selected: number | null;
  /** Changes when the page's colours do. */
  look: string;
  describe(d: number): string[];
  onSelect(d: number | null): void;
}

const MARGIN = 28;
/** A dot is found this many pixels from the pointer. */
const REACH = 12;
/** With more documents, a zoom moves the picture, which is painted again after so many still milliseconds. */
const [MANY, STILL] = [20_000, 120];
/** Minor names appear from this zoom on. */
const NEAR = 1.5;

/** For a place given as shares of the picture's width and height. */
const inView = (across: number, down: number): boolean =>
  across >= 0 && across <= 1 && down >= 0 && down <= 1;

/** A disc's pixels, as offsets in an image so wide, with how much of each it covers. */
function disc(radius: number, width: number): { offsets: Int32Array; covers: Float32Array } {
  const [offsets, covers]: number[][] = [[], []];
  for (let dy = -Math.ceil(radius); dy <= radius + 1; dy++) {
    for (let dx = -Math.ceil(radius); dx <= radius + 1; dx++) {
      const cover = Math.min(1, radius + 0.5 - Math.hypot(dx, dy));
      if (cover < 0.15) continue;
      offsets.push(4 * (dy * width + dx));
      covers.push(cover);
    }
  }
  return { offsets: Int32Array.from(offsets), covers: Float32Array.from(covers) };
}

/** Documents as dots. They are written straight into pixels, since a canvas's own circles are too slow for 100,000. */
export const dots: Chart<DotsData> = (host) => {
  const canvas = host.appendChild(document.createElement("canvas"));
  canvas.style.transformOrigin = "0 0";
  const svg = select(host)
    .append("svg")
    .attr("class", "map")
    .attr("tabindex", 0)
    .attr("role", "application");
  const [ring, labels] = [
    svg.append("circle").attr("class", "outline").attr("r", 7),
    svg.append("g"),
  ];
  const tip = tooltip(host);
  let data: DotsData;
  let size: Size;
  let view = zoomIdentity;
  let image: ImageData | undefined;
  let palette: { r: number; g: number; b: number }[] = [];
  let waiting = 0;
  /** The view that the canvas was painted for. */
  let painted = zoomIdentity;
  /** By group, where its name goes if its usual place is out of view. */
  let nearer: ReturnType<typeof centresOf> = [];
  let settling: ReturnType<typeof setTimeout> | undefined;

  const x = (place: number): number =>
    view.x + view.k * (MARGIN + place * (size.width - 2 * MARGIN));
  const y = (place: number): number =>
    view.y + view.k * (MARGIN + place * (size.height - 2 * MARGIN));

  const paint = (): void => {
    const { map, groups, lights } = data;
    const ratio = groups.length > MANY ? 1 : Math.min(2, devicePixelRatio);
    const [width, height] = [
      Math.max(1, Math.round(size.width * ratio)),
      Math.max(1, Math.round(size.height * ratio)),
    ];
    if (image?.width !== width || image.height !== height) {
      image = new ImageData(width, height);
      Object.assign(canvas, { width, height });
      Object.assign(canvas.style, { width: `${size.width}px`, height: `${size.height}px` });
    }
    const pixels = new Uint8Array(image.data.buffer);
    const [paper, faint] = palette.slice(-2);
    new Uint32Array(pixels.buffer).fill((255 << 24) | (paper.b << 16) | (paper.g << 8) | paper.r);
    const room = (view.k * size.width * size.height) / groups.length;
    const radius = ratio * Math.max(0.8, Math.min(4, 0.17 * Math.sqrt(room)));
    let count = 0;
    for (let d = 0; d < groups.length; d++) if (lights[d] > 0) count++;
    // A few among many are drawn larger, or they would be lost.
    const bold = count < groups.length / 10 ? radius + ratio : radius;
    const [left, top, edge] = [ratio * x(0), ratio * y(0), Math.ceil(bold) + 1];
    const [wide, tall] = [ratio * x(1) - left, ratio * y(1) - top];
    for (const lit of [false, true]) {
      const { offsets, covers } = disc(lit ? bold : radius, width);
      for (let d = 0; d < groups.length; d++) {
        if (groups[d] < 0 || lights[d] > 0 !== lit) continue;
        const px = Math.round(left + wide * map.x[d]);
        const py = Math.round(top + tall * map.y[d]);
        if (!(px >= edge && px < width - edge && py >= edge && py < height - edge)) continue;
        const { r, g, b } = lit ? palette[groups[d]] : faint;
        const strength = lit ? 0.8 * lights[d] : 1;
        for (let i = 0, centre = 4 * (py * width + px); i < offsets.length; i++) {
          const at = centre + offsets[i];
          const cover = strength * covers[i];
          pixels[at] += (r - pixels[at]) * cover + 0.5;
          pixels[at + 1] += (g - pixels[at + 1]) * cover + 0.5;
          pixels[at + 2] += (b - pixels[at + 2]) * cover + 0.5;
        }
      }
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };

  /** Where each group's dots lie thickest among those in view, as places on the map. */
  const centresInView = (): ReturnType<typeof centresOf> => {
    const { map, groups, open, colours } = data;
    const [across, down] = [
      map.x.map((place) => x(place) / size.width),
      map.y.map((place) => y(place) / size.height),
    ];
    const seen = open.map((counted, d) => Number(counted && inView(across[d], down[d])));
    return centresOf({ ...map, x: across, y: down }, groups, seen, colours.length).map(
      (centre) =>
        centre && {
          x: (centre.x * size.width - x(0)) / (x(1) - x(0)),
          y: (centre.y * size.height - y(0)) / (y(1) - y(0)),
        },
    );
  };

  const render = (moving = false): void => {
    cancelAnimationFrame(waiting);
    clearTimeout(settling);
    waiting = 0;
    if (moving && data.groups.length > MANY) settling = setTimeout(render, STILL);
    else {
      paint();
      painted = view;
      nearer = view.k > 1 ? centresInView() : [];
    }
    const scale = view.k / painted.k;
    canvas.style.transform = `translate(${view.x - scale * painted.x}px,${view.y - scale * painted.y}px) scale(${scale})`;
    const { map, selected, names } = data;
    const shown = selected !== null && !Number.isNaN(map.x[selected]);
    ring
      .attr("display", shown ? null : "none")
      .attr("cx", shown ? x(map.x[selected]) : 0)
      .attr("cy", shown ? y(map.y[selected]) : 0);
    const anchors = names
      .filter(({ minor }) => !minor || view.k >= NEAR)
      .map((one) =>
        one.minor || inView(x(one.x) / size.width, y(one.y) / size.height)
          ? one
          : { ...one, ...nearer[one.group] },
      )
      .map((one): Anchor & typeof one => ({
        ...one,
        x: x(one.x),
        y: y(one.y),
        radius: 0,
        wordings: [[fitText(one.name, 170)]],
        urgent: true,
      }));
    labels
      .selectAll("text")
      .data(
        placeLabels(anchors, [], size, (text) => textWidth(text, 12, 700), [
          [size.width - 130, size.height - 48, size.width, size.height],
        ]),
      )
      .join("text")
      .attr("class", ({ anchor }) => `label active${anchor.minor ? "" : " strong"}`)
      .attr("x", (label) => label.x.toFixed(1))
      .attr("y", (label) => (label.y + 4).toFixed(1))
      .text(({ lines }) => lines[0])
      .on("click", (event: MouseEvent, { anchor }) => {
        event.stopPropagation();
        anchor.onSelect();
      });
  };

  const under = (event: MouseEvent): number | null => {
    const { map, groups, open } = data;
    const [px, py] = pointer(event, svg.node());
    const [left, top, wide, tall] = [x(0) - px, y(0) - py, x(1) - x(0), y(1) - y(0)];
    let [nearest, least] = [-1, REACH ** 2];
    for (let d = 0; d < groups.length; d++) {
      const gap = (left + wide * map.x[d]) ** 2 + (top + tall * map.y[d]) ** 2;
      if (gap < least && groups[d] >= 0 && open[d]) [nearest, least] = [d, gap];
    }
    return nearest < 0 ? null : nearest;
  };

  const zooming = zoom<SVGSVGElement, unknown>()
    .scaleExtent([1, 40])
    .clickDistance(4)
    .on("zoom", ({ transform }) => {
      view = transform;
      tip([]);
      waiting ||= requestAnimationFrame(() => render(true));
    });
  svg.call(zooming);
  zoomControls(host, svg, zooming, true);
  const follow = keepZoom(svg, zooming);
  svg
    .on("pointermove", (event) => {
      const d = event.buttons || (event.target as Element).matches("text") ? null : under(event);
      svg.style("cursor", d === null ? "grab" : "pointer");
      tip(d === null ? [] : data.describe(d), pointer(event, host));
    })
    .on("pointerleave", () => tip([]))
    .on("click", (event) => data.onSelect(under(event)));

  return (next, nextSize) => {
    if (next.look !== data?.look || String(next.colours) !== String(data.colours))
      palette = [...next.colours, "var(--paper)", "var(--line)"].map((colour) =>
        rgb(colourOf(host, colour.slice(4, -1))),
      );
    [data, size] = [next, nextSize];
    const corners: [[number, number], [number, number]] = [
      [0, 0],
      [size.width, size.height],
    ];
    zooming.extent(corners).translateExtent(corners);
    svg.attr("width", size.width).attr("height", size.height).attr("aria-label", data.label);
    follow(data, size);
    render();
  };
};
