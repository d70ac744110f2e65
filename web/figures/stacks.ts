import { area, curveMonotoneX, extent, max, range, scaleLinear, sum } from "d3";
import {
  describeHidden,
  describeLargest,
  describeLeftOut,
  sentences,
} from "../analysis/captions.ts";
import type { Grouping } from "../analysis/metadata.ts";
import type { Study, Subject } from "../analysis/study.ts";
import { sizesOf, type Trend, trendOf } from "../analysis/trends.ts";
import { formatCount, percent, plural } from "../base/wording.ts";
import { acrossOf, block, LINE, linesFor, upOf } from "./axes.ts";
import { type Acts, type Captioned, picking as pickingAny } from "./captioned.ts";
import { type Entry, legendBelow, legendBeside, roomBeside } from "./legend.ts";
import {
  END,
  type Figure,
  gridLine,
  live,
  MIDDLE,
  MUTED,
  mark,
  roughWidth,
  text,
  themeColour,
} from "./marks.ts";

interface Stacks extends Acts {
  by: Grouping;
  subjects: Subject[];
  trends: Trend[];
}

/** Beyond this, only the largest groups are drawn. */
const MOST_BARS = 40;
const MEASURE = "Mean share of a document";

const picking: typeof pickingAny = (acts, subject) =>
  subject.id === null ? undefined : pickingAny(acts, subject);

const paintOf = ({ lit }: Acts, subject: Subject) => ({
  fill: themeColour(subject.hue),
  opacity: !lit || lit(subject) ? 0.92 : 0.25,
});

const entriesOf = (data: Stacks, ends: number[] = []): Entry[] =>
  data.subjects.map((subject, i) => ({
    name: subject.name,
    colour: themeColour(subject.hue),
    y: ends[i],
    onSelect: picking(data, subject),
  }));

function bands(data: Stacks, positions: number[], width: number): Omit<Figure, "label"> {
  const { by, subjects, trends, onGroup } = data;
  const points = trends[0];
  const [top, bottom, left] = [26, 346, 40];
  const room = roomBeside(
    subjects.map(({ name }) => name),
    width,
    bottom + 60 - top,
  );
  const right = width - Math.max(room, 26);
  const levels = points.map((_, at) =>
    range(subjects.length + 1).map((i) => sum(trends.slice(0, i), (trend) => trend[at].mean)),
  );
  const x = scaleLinear(extent(points, ({ group }) => positions[group]) as number[], [left, right]);
  const y = scaleLinear([0, max(levels, (all) => all[subjects.length]) || 1], [bottom, top]).nice(
    5,
  );
  const across = points.map(({ group }) => x(positions[group]));
  const shapes = subjects.map((subject, i) => {
    const shape = area<number[]>(
      (_, at) => across[at],
      (all) => y(all[i]),
      (all) => y(all[i + 1]),
    )
      .curve(curveMonotoneX)
      .digits(1);
    const edge = { stroke: "var(--paper)", "stroke-width": 0.6 };
    const band = mark("path", { d: shape(levels) ?? "", ...paintOf(data, subject), ...edge });
    return live(band, subject.name, picking(data, subject));
  });
  const last = levels[levels.length - 1];
  const entries = entriesOf(
    data,
    subjects.map((_, i) => y((last[i] + last[i + 1]) / 2)),
  );
  // A period of few documents swings by chance, so their numbers are drawn too.
  const most = max(points, ({ documents }) => documents) ?? 1;
  const thick = Math.max(1, Math.min(14, (0.7 * (right - left)) / points.length));
  const sizes = points.map(({ group, documents }, at) => {
    const height = Math.max(1, (22 * documents) / most);
    const corner = { x: across[at] - thick / 2, y: bottom + 52 - height };
    return live(
      mark("rect", { ...corner, width: thick, height, fill: "var(--edge)" }),
      `${by.labels[group]}: ${plural(documents, "document")}`,
      onGroup && (() => onGroup(group)),
    );
  });
  const key = room
    ? { marks: legendBeside(entries, [right, width], [top - 8, bottom]), bottom: bottom + 72 }
    : legendBelow(entries, width, bottom + 84);
  const counts = `Documents per ${by.time?.period ?? by.name}, up to ${formatCount(most)}`;
  return {
    height: key.bottom,
    marks: [
      text(0, 12, MEASURE, MUTED),
      ...upOf(y, [left, right], "~%"),
      ...shapes,
      ...acrossOf(x, bottom, { period: by.time?.period }),
      ...sizes,
      text(left, bottom + 67, counts, MUTED),
      ...key.marks,
    ],
  };
}

function bars(data: Stacks, width: number): Omit<Figure, "label"> {
  const { by, subjects, trends, onGroup } = data;
  const rows = trends[0]
    .map((point, at) => ({ ...point, at, shares: trends.map((trend) => trend[at].mean) }))
    .map((row) => ({ ...row, lead: row.shares.indexOf(Math.max(...row.shares)) }));
  // Among many, like groups are easier to see side by side than in the alphabet's order.
  if (rows.length > 6 && !by.positions)
    rows.sort((a, b) => a.lead - b.lead || b.shares[b.lead] - a.shares[a.lead] || a.at - b.at);
  const longest = max(rows, ({ group }) => roughWidth(by.labels[group])) ?? 0;
  const left = Math.min(width * 0.34, longest + 12);
  const x = scaleLinear([0, 1], [left, width - 52]);
  const top = 20;
  let bottom = top;
  const marks = rows.flatMap(({ group, documents, shares }) => {
    const [label, lines] = [by.labels[group], linesFor(by.labels[group], left - 11)];
    const y = bottom + (lines.length * LINE + 10) / 2;
    bottom += lines.length * LINE + 10;
    const parts = subjects.flatMap((subject, i) => {
      if (shares[i] === 0) return [];
      const [from, wide] = [x(sum(shares.slice(0, i))), Math.max(0.3, x(shares[i]) - left - 0.6)];
      return live(
        mark("rect", { x: from, y: y - 9, width: wide, height: 18, ...paintOf(data, subject) }),
        `${label}: ${percent(shares[i])} ${subject.name}`,
        picking(data, subject),
      );
    });
    return [
      live(
        mark("g", {}, block(left - 10, y, lines, END)),
        label,
        onGroup && (() => onGroup(group)),
      ),
      ...parts,
      text(width - 2, y + 4, formatCount(documents), { ...MUTED, ...END }),
    ];
  });
  const key = legendBelow(entriesOf(data), width, bottom + 34);
  return {
    height: key.bottom,
    marks: [
      text(width > 420 ? left : 0, 12, MEASURE, MUTED),
      text(width - 2, 12, "Documents", { ...MUTED, ...END }),
      ...[0, 0.25, 0.5, 0.75, 1].flatMap((tick) => [
        gridLine(`M${x(tick).toFixed(1)},${top}V${bottom + 3}`),
        text(x(tick), bottom + 17, `${100 * tick}%`, { ...MUTED, ...MIDDLE }),
      ]),
      ...marks,
      ...key.marks,
    ],
  };
}

/** Those that are not hidden. The topics in no theme have one colour, and so are drawn as one. */
function pooled({ subjects, counted }: Study): Subject[] {
  const shown = subjects.filter(({ hidden }) => !hidden);
  const loose = shown.filter(({ hue }) => hue < 0);
  if (loose.length < 2 || loose.length === shown.length) return shown;
  const total = new Float64Array(counted.length);
  for (const one of loose) {
    const values = one.values();
    for (let d = 0; d < total.length; d++) total[d] += values[d];
  }
  const name = `${plural(loose.length, "topic")} in no theme`;
  return [...shown.filter(({ hue }) => hue >= 0), { id: null, name, hue: -1, values: () => total }];
}

/**
 * Every theme's share in one figure: bands along an axis, or else a bar for each group. Null if
 * there is nothing to draw. Codes overlap, and so cannot be stacked.
 */
export function stacksFigure(study: Study): Captioned | null {
  const { by, noun } = study;
  const subjects = pooled(study);
  const sizes = sizesOf(study, by.positions ? undefined : MOST_BARS);
  if (noun === "code" || subjects.length === 0 || sizes.length === 0) return null;
  const trends = subjects.map((subject) => trendOf(study, subject, { sizes, intervals: false }));
  const hidden = describeHidden(study);
  const documents = sum(sizes, (size) => size.documents);
  return {
    title: `${hidden ? "The" : "All"} ${noun}s, by ${by.name}`,
    note: sentences(
      `Each ${noun}'s mean share of ${plural(documents, "document")}.`,
      hidden,
      `What is left of 100% is ${hidden ? "hidden, or " : ""}in no topic.`,
      describeLargest(sizes.length, sizesOf(study).length),
      describeLeftOut(study),
      "It takes the model as given.",
    ),
    draw(width, acts) {
      const data = { ...acts, by, subjects, trends };
      return {
        label: `The shares of ${plural(subjects.length, noun)}, by ${by.name}`,
        ...(by.positions && sizes.length > 2
          ? bands(data, by.positions, width)
          : bars(data, width)),
      };
    },
  };
}
