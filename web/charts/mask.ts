import { interpolateLab, pointer, range, rgb, select, zoom, zoomIdentity } from "d3";
import { type Model, ORIGIN } from "../../shared/model.ts";
import { type Chart, colourOf, fitText, type Size, tooltip } from "./chart.ts";
import { keepZoom, type Zoomed, zoomControls } from "./zooming.ts";

export interface MaskData extends Zoomed {
  model: Model;
  /** The units from top to bottom, and the words from left to right. */
  rows: number[];
  columns: Uint32Array;
  /** By unit. */
  names: string[];
  colours: string[];
  /** The size of weight that gets the full colour. */
  strong: number;
  /** The selected units. */
  selected: number[];
  word: number | null;
  /** The unit that raises the word most. */
  strongest?: number;
  lit: Map<number, number> | null;
  /** Changes when the page's colours do. */
  look: string;
  describe(topic: number, word: number): string[];
  onSelect(topic: number, word: number | null): void;
}

const TOP = 76;
/** The weight of `text.strong` in charts.css. */
const BOLD = 700;
const SHADES = 63;
const SKELETON = 127;
/** A column of this many pixels can be pointed at. */
const POINTABLE = 12;

/** Packed colours by shade + 64, from the most negative weight to the most positive, then the skeleton's. */
function palette(host: HTMLElement): Uint32Array {
  const [empty, negative, positive, ink] = ["--paper", "--negative", "--positive", "--ink"].map(
    (name) => colourOf(host, name),
  );
  return Uint32Array.from({ length: 192 }, (_, i) => {
    const shade = i - 64;
    const full = shade < 0 ? negative : positive;
    const { r, g, b } = rgb(
      shade === SKELETON
        ? ink
        : shade === 0
          ? empty
          : interpolateLab(empty, full)(0.1 + (0.9 * Math.min(SHADES, Math.abs(shade))) / SHADES),
    );
    return (255 << 24) | (b << 16) | (g << 8) | r;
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
  const [bands, rowLabels, columnLabels, marks] = [0, 1, 2, 3].map(() => svg.append("g"));
  const tip = tooltip(host);
  let data: MaskData;
  let plot: Size & { left: number };
  let view = zoomIdentity;
  let columnOf = new Uint32Array();
  let colours: Uint32Array = new Uint32Array();
  let painted = "";
  let clicked: number | undefined;

  /** Rows stop growing once they are readable, while columns go on. */
  const geometry = () => {
    const tall = Math.max(plot.height, Math.min(plot.height * view.k, 24 * data.rows.length));
    const slack = plot.height * (view.k - 1);
    return {
      cellWidth: (plot.width * view.k) / data.columns.length,
      cellHeight: tall / data.rows.length,
      x0: view.x - plot.left * (1 - view.k),
      y0: slack > 0 ? ((view.y - TOP * (1 - view.k)) / slack) * (tall - plot.height) : 0,
    };
  };

  const paint = (): void => {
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
    rows.forEach((topic, row) => {
      const [from, to] = [
        Math.max(0, top(row)),
        Math.min(height, Math.max(top(row) + 1, top(row + 1) - gapY)),
      ];
      if (from >= to) return;
      const line = shades.subarray(from * width, (from + 1) * width);
      for (let at = model.offsets[topic]; at < model.offsets[topic + 1]; at++) {
        const x = (x0 + columnOf[model.words[at]] * cellWidth) * ratio;
        const level = Math.max(
          1,
          Math.min(SHADES, Math.round((SHADES * Math.abs(model.weights[at])) / strong)),
        );
        const shade =
          model.origin[at] === ORIGIN.skeleton ? SKELETON : model.weights[at] < 0 ? -level : level;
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
      top: `${TOP}px`,
      width: `${plot.width}px`,
      height: `${plot.height}px`,
    });
  };

  const render = (): void => {
    const { rows, columns, model, selected, word, lit } = data;
    const { cellWidth, cellHeight, x0, y0 } = geometry();
    const state = [view, plot.width, plot.height].join();
    if (state !== painted) paint();
    painted = state;
    const [x, y] = [
      (column: number): number => plot.left + x0 + column * cellWidth,
      (row: number): number => TOP + y0 + row * cellHeight,
    ];
    const shownRows = range(rows.length).filter(
      (row) => y(row + 0.5) > TOP && y(row + 0.5) < TOP + plot.height,
    );
    /** Every so many, with those that matter first and none too near another. */
    const thin = (first: number[], all: number[], cell: number): number[] => {
      const step = Math.ceil(15 / cell);
      return [...first, ...all.filter((i) => i % step === 0)].reduce(
        (kept: number[], i) =>
          kept.some((other) => Math.abs(other - i) * cell < 13) ? kept : kept.concat(i),
        [],
      );
    };
    const notable = shownRows.filter(
      (row) => selected.includes(rows[row]) || (lit?.get(rows[row]) ?? 0) > 0.3,
    );
    bands
      .selectAll("rect")
      .data(shownRows)
      .join("rect")
      .attr("x", plot.left - 7)
      .attr("width", 4)
      .attr("y", (row) => y(row).toFixed(1))
      .attr("height", (cellHeight + 0.3).toFixed(1))
      .attr("opacity", (row) => (lit && !lit.has(rows[row]) ? 0.15 : null))
      .style("fill", (row) => data.colours[rows[row]]);
    rowLabels
      .selectAll("text")
      .data(thin(notable, shownRows, cellHeight))
      .join("text")
      .attr("class", (row) => (notable.includes(row) ? "strong" : "muted"))
      .attr("text-anchor", "end")
      .attr("x", plot.left - 12)
      .attr("y", (row) => (y(row + 0.5) + 4).toFixed(1))
      .text((row) =>
        fitText(
          data.names[rows[row]],
          plot.left - 20,
          12,
          notable.includes(row) ? BOLD : undefined,
        ),
      );
    const shownColumns = range(
      Math.max(0, Math.round(-x0 / cellWidth)),
      Math.min(columns.length, Math.round((plot.width - x0) / cellWidth)),
    );
    const chosen = word !== null && shownColumns.includes(columnOf[word]) ? [columnOf[word]] : [];
    columnLabels
      .selectAll("text")
      .data(thin(chosen, shownColumns, cellWidth * 0.8))
      .join("text")
      .attr("class", (column) => (chosen.includes(column) ? "strong" : "muted"))
      .attr(
        "transform",
        (column) => `translate(${(x(column + 0.5) + 3).toFixed(1)},${TOP - 5})rotate(-60)`,
      )
      .text((column) => fitText(model.vocabulary[columns[column]], 76));
    const boxes = [
      ...shownRows
        .filter((row) => selected.length === 1 && rows[row] === selected[0])
        .map((row) => [plot.left, y(row), plot.width, cellHeight]),
      ...chosen.map((column) => [x(column) - 1, TOP, cellWidth + 2, plot.height]),
    ];
    marks
      .selectAll("path")
      .data([[plot.left, TOP, plot.width, plot.height], ...boxes])
      .join("path")
      .attr("class", (_, i) => (i > 0 ? "outline" : "frame"))
      .attr(
        "d",
        (box) =>
          `M${box[0].toFixed(1)},${box[1].toFixed(1)}h${box[2].toFixed(1)}v${box[3].toFixed(1)}h${-box[2].toFixed(1)}z`,
      );
  };

  const under = (event: MouseEvent): [topic?: number, word?: number] => {
    const [px, py] = pointer(event, svg.node());
    const { cellWidth, cellHeight, x0, y0 } = geometry();
    return [
      py < TOP ? undefined : data.rows[Math.floor((py - TOP - y0) / cellHeight)],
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
    return x >= 0 && x <= plot.width ? [plot.left + x, TOP + plot.height / 2] : undefined;
  };
  /** Brings a word's column to the middle, wide enough to point at, and its strongest topic into view. */
  const goTo = (word: number): void => {
    const { rows, columns, strongest = -1 } = data;
    const k = Math.max(view.k, (POINTABLE * columns.length) / plot.width);
    const tall = Math.min(plot.height * k, 24 * rows.length);
    const middle = ((rows.indexOf(strongest) + 0.5) * tall) / rows.length - plot.height / 2;
    const down = tall > plot.height ? middle / (tall - plot.height) : 0;
    const wanted = zoomIdentity
      .translate(
        plot.left * (1 - k) + plot.width * (0.5 - (k * (columnOf[word] + 0.5)) / columns.length),
        (TOP + down * plot.height) * (1 - k),
      )
      .scale(k);
    const corners = zooming.translateExtent();
    svg.call(zooming.transform, zooming.constrain()(wanted, corners, corners));
  };
  zoomControls(host, svg, zooming, true, wordAt);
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
      if (topic !== undefined) data.onSelect(topic, word ?? null);
    });

  return (next, size) => {
    if (
      next.columns !== data?.columns ||
      next.rows.join() !== data.rows.join() ||
      next.look !== data.look
    ) {
      columnOf = new Uint32Array(next.columns.length);
      for (const [column, word] of next.columns.entries()) columnOf[word] = column;
      colours = palette(host);
      painted = "";
    }
    // A word is gone to unless it was clicked here, or comes with the zoom that it was last seen at.
    const kept = next.zoom !== data?.zoom && next.zoom?.startsWith(next.frame);
    const sought = next.word !== data?.word && next.word !== clicked && !kept ? next.word : null;
    [data, clicked] = [next, next.word === data?.word ? clicked : undefined];
    const left = size.width < 600 ? 96 : 180;
    plot = {
      left,
      width: Math.max(1, size.width - left - 44),
      height: Math.max(1, Math.min(size.height - TOP - 52, 40 * data.rows.length)),
    };
    const corners: [[number, number], [number, number]] = [
      [left, TOP],
      [left + plot.width, TOP + plot.height],
    ];
    zooming
      .extent(corners)
      .translateExtent(corners)
      .scaleExtent([
        1,
        Math.max(2, (24 * data.columns.length) / plot.width, (24 * data.rows.length) / plot.height),
      ]);
    const label = `${data.rows.length} topics by ${data.columns.length} words. Plus and minus zoom, and arrow keys pan. The Topics view and the search give the same as text.`;
    svg.attr("width", size.width).attr("height", size.height).attr("aria-label", label);
    if (!follow(data, size)) render();
    if (sought !== null) goTo(sought);
  };
};
