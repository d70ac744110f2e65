import { interpolateLab, pointer, rgb, select, zoom, zoomIdentity } from "d3";
import type { Model } from "../../shared/model.ts";
import { mark } from "../figures/marks.ts";
import { type MaskLabels, marginsOf, maskLabels, roomForAll } from "../figures/mask-labels.ts";
import { type Chart, colourOf, type Size, tooltip } from "./chart.ts";
import { idAt, paint } from "./drawn.ts";
import { keepZoom, type Zoomed, zoomControls } from "./zooming.ts";

export interface MaskData extends Zoomed, Omit<MaskLabels, "column"> {
  model: Model;
  rows: (MaskLabels["rows"][number] & { unit: number })[];
  /** The words from left to right. */
  columns: Uint32Array;
  /** The size of weight that gets the full colour. */
  strong: number;
  /** The selected units. */
  selected: number[];
  word: number | null;
  /** The unit that raises the word most. */
  strongest?: number;
  /** Changes when the page's colours do. */
  look: string;
  /** Greys cannot show a sign, so they show only what raises a word. */
  grey?: boolean;
  describe(topic: number, word: number): string[];
  onTheme(id: number): void;
  onSelect(topic: number, word: number | null): void;
}

const SHADES = 63;
/** Room for the last word, which leans, and for the zoom's buttons. */
const [RIGHT, BELOW] = [56, 48];
/** A column of this many pixels can be pointed at. */
const POINTABLE = 12;

/** Packed colours by shade + 64, from the most negative weight to the most positive. */
function palette(host: HTMLElement, grey?: boolean): Uint32Array {
  const [empty, negative, positive] = (
    grey ? ["--paper", "--paper", "--ink"] : ["--paper", "--negative", "--positive"]
  ).map((name) => colourOf(host, name));
  return Uint32Array.from({ length: 128 }, (_, i) => {
    const shade = i - 64;
    const strength = shade && 0.06 + 0.94 * (Math.abs(shade) / SHADES) ** 0.8;
    const { r, g, b } = rgb(interpolateLab(empty, shade < 0 ? negative : positive)(strength));
    return (255 << 24) | (b << 16) | ((grey ? b : g) << 8) | (grey ? b : r);
  });
}

/** Topics by words on a canvas. Where cells are smaller than pixels, the strongest shows. */
export const mask: Chart<MaskData> = (host) => {
  const canvas = host.appendChild(document.createElement("canvas"));
  const svg = select(host)
    .append("svg")
    .attr("class", "mask")
    .attr("tabindex", 0)
    .attr("role", "application");
  const tip = tooltip(host);
  let data: MaskData;
  let plot: Size & { left: number; top: number };
  let view = zoomIdentity;
  /** By word, or -1. */
  let columnOf = new Int32Array();
  let colours: Uint32Array = new Uint32Array();
  let painted = "";
  let clicked: number | undefined;
  /** The zoom that a word was gone to at. It is left with the word, unless the user has moved on. */
  let visit = "";
  /** The zoom that this chart last told its owner of, or was told. */
  let reported: string | null | undefined;

  /** Rows stop growing once they are readable, while columns go on. */
  const geometry = () => {
    const tall = Math.max(plot.height, Math.min(plot.height * view.k, 24 * data.rows.length));
    const slack = plot.height * (view.k - 1);
    return {
      cellWidth: (plot.width * view.k) / data.columns.length,
      cellHeight: tall / data.rows.length,
      x0: view.x - plot.left * (1 - view.k),
      y0: slack > 0 ? ((view.y - plot.top * (1 - view.k)) / slack) * (tall - plot.height) : 0,
    };
  };

  const paintCells = (): void => {
    const { model, rows, strong } = data;
    const ratio = Math.min(2, devicePixelRatio);
    const [width, height] = [
      Math.max(1, Math.round(plot.width * ratio)),
      Math.max(1, Math.round(plot.height * ratio)),
    ];
    const { cellWidth, cellHeight, x0, y0 } = geometry();
    const shades = new Int8Array(width * height);
    const [gapX, gapY] = [cellWidth > 7 ? 1 : 0, cellHeight > 7 ? 1 : 0];
    const top = (row: number): number => Math.floor((y0 + row * cellHeight) * ratio);
    rows.forEach(({ unit: topic }, row) => {
      const [from, to] = [
        Math.max(0, top(row)),
        Math.min(height, Math.max(top(row) + 1, top(row + 1) - gapY)),
      ];
      if (from >= to) return;
      const line = shades.subarray(from * width, (from + 1) * width);
      for (let at = model.offsets[topic]; at < model.offsets[topic + 1]; at++) {
        if (columnOf[model.words[at]] < 0) continue;
        const x = (x0 + columnOf[model.words[at]] * cellWidth) * ratio;
        const level = Math.max(
          1,
          Math.min(SHADES, Math.round((SHADES * Math.abs(model.weights[at])) / strong)),
        );
        const shade = model.weights[at] < 0 ? -level : level;
        const end = Math.min(
          width,
          Math.max(Math.floor(x) + 1, Math.floor(x + cellWidth * ratio) - gapX),
        );
        for (let px = Math.max(0, Math.floor(x)); px < end; px++)
          if (Math.abs(shade) > Math.abs(line[px])) line[px] = shade;
      }
      for (let y = from + 1; y < to; y++) shades.set(line, y * width);
    });
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let i = 0; i < pixels.length; i++) pixels[i] = colours[shades[i] + 64];
    Object.assign(canvas, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
    Object.assign(canvas.style, {
      left: `${plot.left}px`,
      top: `${plot.top}px`,
      width: `${plot.width}px`,
      height: `${plot.height}px`,
    });
  };

  const render = (): void => {
    const { rows, selected, word } = data;
    const { cellWidth, cellHeight, x0, y0 } = geometry();
    const state = [view, plot.left, plot.width, plot.height].join();
    if (state !== painted) paintCells();
    painted = state;
    const [x, y] = [
      (column: number): number => plot.left + x0 + column * cellWidth,
      (row: number): number => plot.top + y0 + row * cellHeight,
    ];
    const column = word === null || columnOf[word] < 0 ? null : columnOf[word];
    const row = selected.length === 1 ? rows.findIndex(({ unit }) => unit === selected[0]) : -1;
    const { left, top, width, height } = plot;
    const box = (kind: string, ...[x0, y0, wide, tall]: number[]) =>
      mark("rect", { class: kind, x: x0, y: y0, width: wide, height: tall });
    const inView = (at: number, from: number, length: number): boolean =>
      at > from && at < from + length;
    paint(svg.node() as Element, [
      ...maskLabels({ ...data, column }, { ...plot, x, y }, Number(svg.attr("width"))),
      box("frame", left, top, width, height),
      ...(row >= 0 && inView(y(row + 0.5), top, height)
        ? [box("outline", left, y(row), width, cellHeight)]
        : []),
      ...(column !== null && inView(x(column + 0.5), left, width)
        ? [box("outline", x(column) - 1, top, cellWidth + 2, height)]
        : []),
    ]);
  };

  const under = (event: MouseEvent): [topic?: number, word?: number] => {
    const [px, py] = pointer(event, svg.node());
    const { cellWidth, cellHeight, x0, y0 } = geometry();
    return [
      py < plot.top ? undefined : data.rows[Math.floor((py - plot.top - y0) / cellHeight)]?.unit,
      px < plot.left ? undefined : data.columns[Math.floor((px - plot.left - x0) / cellWidth)],
    ];
  };
  const zooming = zoom<SVGSVGElement, unknown>()
    .clickDistance(4)
    .on("zoom", ({ transform }) => {
      view = transform;
      tip([]);
      render();
    });
  svg.call(zooming);
  /** Where the selected word's column is, if it is in view. */
  const wordAt = (): [number, number] | undefined => {
    const { cellWidth, x0 } = geometry();
    const x = data.word === null ? -1 : x0 + (columnOf[data.word] + 0.5) * cellWidth;
    return x >= 0 && x <= plot.width ? [plot.left + x, plot.top + plot.height / 2] : undefined;
  };
  /** Brings a word's column to the middle, wide enough to point at, and its strongest topic into view. */
  const goTo = (word: number): void => {
    const { rows, columns, strongest = -1 } = data;
    const k = Math.max(view.k, (POINTABLE * columns.length) / plot.width);
    const tall = Math.min(plot.height * k, 24 * rows.length);
    const middle =
      ((rows.findIndex(({ unit }) => unit === strongest) + 0.5) * tall) / rows.length -
      plot.height / 2;
    const down = tall > plot.height ? middle / (tall - plot.height) : 0;
    const wanted = zoomIdentity
      .translate(
        plot.left * (1 - k) + plot.width * (0.5 - (k * (columnOf[word] + 0.5)) / columns.length),
        (plot.top + down * plot.height) * (1 - k),
      )
      .scale(k);
    const corners = zooming.translateExtent();
    svg.call(zooming.transform, zooming.constrain()(wanted, corners, corners));
    visit = view.k.toFixed(2);
  };
  zoomControls(host, svg, zooming, wordAt);
  const follow = keepZoom(svg, zooming);
  svg
    .on("pointermove", (event) => {
      const [topic, word] = under(event);
      tip(
        topic === undefined || word === undefined ? [] : data.describe(topic, word),
        pointer(event, host),
      );
    })
    .on("pointerleave", () => tip([]))
    .on("click", (event) => {
      const [topic, word] = under(event);
      clicked = word;
      const theme = idAt(event);
      if (theme !== null) data.onTheme(theme);
      else if (topic !== undefined) data.onSelect(topic, word ?? null);
    });

  return (next, given) => {
    const needed = roomForAll({ ...next, column: null }, next.columns.length, given.width);
    const size =
      next.whole && !next.zoom
        ? {
            width: Math.max(given.width, needed.width + RIGHT),
            height: Math.max(given.height, needed.height + BELOW),
          }
        : given;
    if (next.columns !== data?.columns || next.look !== data.look) {
      columnOf = new Int32Array(next.model.vocabulary.length).fill(-1);
      for (const [column, word] of next.columns.entries()) columnOf[word] = column;
      colours = palette(host, next.grey);
      painted = "";
    }
    // A word is gone to unless it was clicked here, or comes with the zoom that it was last seen at.
    const kept = next.zoom !== reported && next.zoom?.startsWith(next.frame);
    const sought = next.word !== data?.word && next.word !== clicked && !kept ? next.word : null;
    const done = next.word === null && data?.word != null && visit === view.k.toFixed(2);
    const other = next.selected.length === 1 && next.selected[0] !== data?.selected[0] && data;
    [data, clicked] = [next, next.word === data?.word ? clicked : undefined];
    const { left, top } = marginsOf({ ...data, column: null }, size.width);
    plot = {
      left,
      top,
      width: Math.max(1, size.width - left - RIGHT),
      height: Math.max(1, Math.min(size.height - top - BELOW, 40 * data.rows.length)),
    };
    const corners: [[number, number], [number, number]] = [
      [left, top],
      [left + plot.width, plot.top + plot.height],
    ];
    zooming
      .extent(corners)
      .translateExtent(corners)
      .scaleExtent([
        1,
        Math.max(2, (24 * data.columns.length) / plot.width, (24 * data.rows.length) / plot.height),
      ]);
    const label = `${data.rows.length} topics by ${data.columns.length} words. Plus and minus zoom, and arrow keys pan. The Words view and the search give the same as text.`;
    svg.attr("width", size.width).attr("height", size.height).attr("aria-label", label);
    reported = next.zoom;
    const onZoom = (zoom: string | null): void => {
      reported = zoom;
      next.onZoom?.(zoom);
    };
    follow({ ...data, onZoom }, size);
    render();
    const { y0, cellHeight } = geometry();
    const down =
      y0 + (data.rows.findIndex(({ unit }) => unit === data.selected[0]) + 0.5) * cellHeight;
    if (sought !== null) goTo(sought);
    else if (done || (other && !kept && (down < 0 || down > plot.height)))
      svg.call(zooming.transform, zoomIdentity);
  };
};
