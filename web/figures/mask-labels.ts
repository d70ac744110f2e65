import { max, sum } from "d3";
import {
  BOLD,
  clipped,
  END,
  type Mark,
  mark,
  roughWidth,
  SERIF,
  shortened,
  text,
  wrapped,
} from "./marks.ts";

// What is written round the mask: themes as named bands, topics' names, and the words that matter.

/** A run of rows that is one theme, or that is in none. */
export interface Band {
  id?: number;
  phrases: string[];
  colour: string;
  rows: number;
}

export interface MaskLabels {
  /** From the top. */
  bands: Band[];
  /** Each row's name and share, from the top. */
  rows: { phrases: string[]; share: number; marked: boolean }[];
  /** Columns with their words, from the one that most deserves a label. */
  words: { column: number; word: string }[];
  /** The selected word's column. */
  column: number | null;
  /** The margins are as wide as the names. */
  whole?: boolean;
}

/** The cells' part of the figure, and where a column's and a row's edges are at the present zoom. */
export interface Grid {
  left: number;
  top: number;
  width: number;
  height: number;
  x(column: number): number;
  y(row: number): number;
}

const [FONT, LINE] = [11.5, 13];
const [BAND_FONT, BAND_LINE, BAND_WIDTH] = [13, 15, 170];
/** Words lean at this angle, and so need this much of their length above them. */
const [ANGLE, RISE] = [-55, 0.82];
const [WORD_ROOM, EDGE] = [96, 12];

const bandRoom = ({ bands }: MaskLabels, width: number): number =>
  width >= 600 && bands.some(({ phrases }) => phrases.length > 0) ? BAND_WIDTH : EDGE;

export function marginsOf(labels: MaskLabels, width: number): { left: number; top: number } {
  const usual = bandRoom(labels, width) > EDGE ? 160 : 220;
  const widest =
    max(labels.rows, ({ phrases }) => roughWidth(shortened(phrases, usual, FONT), FONT)) ?? 0;
  const room = labels.whole ? width / 2.5 : Math.min(usual, width / 3.4);
  return {
    left: bandRoom(labels, width) + Math.min(widest, room) + 28,
    top: RISE * WORD_ROOM + 10,
  };
}

/** A saved figure grows, up to a point, until every row and column has room for its name. */
export function roomForAll(
  labels: MaskLabels,
  columns: number,
  width: number,
): { width: number; height: number } {
  const { left, top } = marginsOf(labels, Math.max(width, 900));
  const [across, down] = [columns, labels.rows.length].map((count) => (count > 120 ? 0 : count));
  return { width: left + across * (LINE / RISE), height: top + down * (LINE + 1) };
}

/** As many as keep this far apart, taking them in order. */
function spaced<Item>(items: Item[], at: (item: Item) => number, gap: number): Item[] {
  const taken = new Map<number, number>();
  return items.filter((item) => {
    const place = at(item);
    const slot = Math.floor(place / gap);
    const near = (step: number): boolean =>
      Math.abs((taken.get(slot + step) ?? Number.NaN) - place) < gap;
    return ![-1, 0, 1].some(near) && taken.set(slot, place);
  });
}

function bandMarks(
  labels: MaskLabels,
  { left, top, width, height, y }: Grid,
  room: number,
): Mark[] {
  const bottom = top + height;
  const shown = labels.bands.flatMap((band, i) => {
    const first = sum(labels.bands.slice(0, i), ({ rows }) => rows);
    const [from, to] = [Math.max(top, y(first)), Math.min(bottom, y(first + band.rows))];
    const length = (room - 14) * Math.max(1, 0.8 * Math.floor((to - from) / BAND_LINE));
    const name = room > EDGE ? shortened(band.phrases, length, BOLD * BAND_FONT) : "";
    const lines = name ? wrapped(name, room - 14, BOLD * BAND_FONT) : [];
    const tall = lines.length * BAND_LINE + 3;
    return to > from ? { ...band, from, to, lines, tall, at: (from + to - tall) / 2 } : [];
  });
  // A name that is higher than its band pushes its neighbours along, if there is room for all.
  const fits = sum(shown, ({ tall }) => tall) <= height;
  const named = shown.filter(
    ({ from, to, tall, lines }) => lines.length > 0 && (fits || tall <= to - from),
  );
  named.reduce((free, band) => {
    band.at = Math.max(band.at, free);
    return band.at + band.tall;
  }, top);
  named.reduceRight((free, band) => {
    band.at = Math.min(band.at, free - band.tall);
    return band.at;
  }, bottom);
  return [
    ...shown.flatMap(({ from, to, colour, phrases }) => [
      mark("rect", {
        x: room + 4,
        y: from + 0.5,
        width: 4,
        height: Math.max(0.5, to - from - 1),
        fill: colour,
      }),
      ...(phrases.length > 0
        ? [
            mark("rect", {
              x: room + 8,
              y: from + 0.5,
              width: left - room - 10,
              height: Math.max(0.5, to - from - 1),
              fill: colour,
              opacity: 0.1,
            }),
            mark("path", { d: `M${left},${to.toFixed(1)}h${width}`, stroke: "var(--line)" }),
          ]
        : []),
    ]),
    ...named.flatMap(({ id, lines, at }) =>
      lines.map((line, i) =>
        text(room - 4, at + (i + 0.85) * BAND_LINE, line, {
          ...END,
          class: id ? "name" : "name muted",
          "data-names": id,
          "font-family": SERIF,
          "font-size": BAND_FONT,
          "font-weight": id ? 700 : undefined,
        }),
      ),
    ),
  ];
}

export function maskLabels(labels: MaskLabels, grid: Grid, figureWidth: number): Mark[] {
  const { left, top, width, height, x, y } = grid;
  const room = bandRoom(labels, figureWidth);
  const rows = labels.rows
    .map((row, i) => ({ ...row, at: y(i + 0.5) }))
    .filter(({ at }) => at > top && at < top + height)
    .sort((a, b) => Number(b.marked) - Number(a.marked) || b.share - a.share);
  const chosen = ({ column }: { column: number }): boolean => column === labels.column;
  const words = [
    ...labels.words.filter(chosen),
    ...labels.words.filter((one) => roughWidth(one.word, FONT) <= WORD_ROOM),
  ].filter(({ column }) => x(column + 0.5) > left && x(column + 0.5) < left + width);
  return [
    ...bandMarks(labels, grid, room),
    ...spaced(rows, ({ at }) => at, LINE - 1).map(({ phrases, at, marked }) => {
      const free = left - room - 28;
      const name = shortened(phrases, free + 0.1, FONT);
      return text(left - 7, at + 4, labels.whole ? name : clipped(name, (free * 12) / FONT + 0.1), {
        ...END,
        class: "topic",
        "font-size": labels.whole ? Math.min(FONT, (FONT * free) / roughWidth(name, FONT)) : FONT,
        "font-weight": marked ? 600 : undefined,
      });
    }),
    ...spaced(words, ({ column }) => x(column), LINE / RISE - 2).map((one) =>
      mark(
        "text",
        {
          class: chosen(one) ? "word strong" : "word muted",
          "font-size": FONT,
          transform: `translate(${(x(one.column + 0.5) + 3).toFixed(1)},${(top - 5).toFixed(1)})rotate(${ANGLE})`,
        },
        one.word,
      ),
    ),
  ];
}
