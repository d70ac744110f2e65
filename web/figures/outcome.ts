import { extent, format, max, scaleLinear } from "d3";
import {
  describeHidden,
  describeOutcomes,
  measureOf,
  rounded,
  sentences,
} from "../analysis/captions.ts";
import { byPull, type Outcome, type Outcomes } from "../analysis/outcome.ts";
import type { Study } from "../analysis/study.ts";
import { percent, plural } from "../base/wording.ts";
import { acrossOf, dashed, LINE, upOf } from "./axes.ts";
import { type Captioned, describeFlags, flaggedName, picking } from "./captioned.ts";
import { intervals } from "./intervals.ts";
import {
  END,
  live,
  type Mark,
  MUTED,
  mark,
  roughWidth,
  shortened,
  text,
  themeColour,
} from "./marks.ts";

// What goes with a rating: each subject's mean, against how common it is.

type Rated = Outcome & { mean: number };
type Box = [left: number, top: number, right: number, bottom: number];

const visible = (found: Outcomes): Rated[] =>
  byPull(found).filter((one): one is Rated => one.mean !== null && !one.subject.hidden);

function about({ by }: Study, { subject, mean, low, high, share }: Rated): string {
  const interval = low === null || high === null ? "" : ` (${rounded(low)} to ${rounded(high)})`;
  return `${subject.name}: mean ${by.name} ${rounded(mean)}${interval}, share ${percent(share)}`;
}

const touch = (a: Box, b: Box): boolean => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** A label beside a dot, in the first place that is free, which is then taken. */
function labelled(words: string, [x, y]: number[], taken: Box[], frame: Box): Mark | undefined {
  const wide = roughWidth(words);
  const box = [0, -11, 11]
    .flatMap((down) => [x + 7, x - 7 - wide].map((from) => [from, y + down - LINE / 2]))
    .map(([left, top]): Box => [left, top, left + wide, top + LINE - 1])
    .find(
      (one) =>
        one[0] >= frame[0] && one[2] <= frame[2] && !taken.some((other) => touch(one, other)),
    );
  if (!box) return undefined;
  taken.push(box);
  const before = box[0] < x;
  return text(box[before ? 2 : 0], box[1] + 11, words, { class: "halo", ...(before && END) });
}

export function outcomeFigure(study: Study, found: Outcomes): Captioned {
  const [{ by, noun }, { overall }] = [study, found];
  // Those that move the mean most get their names first.
  const pull = ({ share, mean }: Rated): number => share * Math.abs(mean - overall);
  const all = visible(found).sort((a, b) => pull(b) - pull(a));
  const title = `Mean ${by.name}, against how common each ${noun} is`;
  return {
    title,
    note: sentences(
      describeOutcomes(study, found),
      `A filled dot marks a clear slope. Those to the lower right pull ${by.name} down most.`,
      describeHidden(study),
      describeFlags(
        study,
        all.map(({ subject }) => subject),
      ),
    ),
    draw(width, acts = {}) {
      const [left, right, top, bottom] = [46, width - 16, 30, 430];
      const x = scaleLinear(
        [0, 1.05 * (max(all, ({ share }) => share) || 1)],
        [left, right],
      ).nice();
      const ends = all.flatMap(({ mean, low, high }) => [low ?? mean, high ?? mean]);
      const y = scaleLinear(extent([overall, ...ends]) as number[], [bottom, top]).nice();
      const places = all.map(({ share, mean }) => [x(share), y(mean)]);
      const level = `All documents: ${rounded(overall)}`;
      const taken = places.map(([a, b]): Box => [a - 5, b - 5, a + 5, b + 5]);
      taken.push([right - roughWidth(level), y(overall) - 17, right, y(overall)]);
      const names = all.map(({ subject }, i) => {
        const place = (words: string): Mark | undefined =>
          labelled(words, places[i], taken, [left, top, width, bottom]);
        const name = flaggedName(study, subject);
        const short = subject.id === null ? name : shortened(name.split(", "), 130);
        return place(short) ?? (subject.id === null ? undefined : place(String(subject.id)));
      });
      const whiskers = all.flatMap(({ subject, low, high }, i) =>
        low === null || high === null
          ? []
          : mark("path", {
              d: `M${places[i][0].toFixed(1)},${y(low).toFixed(1)}V${y(high).toFixed(1)}`,
              stroke: themeColour(subject.hue),
              "stroke-width": 2,
              opacity: 0.4,
            }),
      );
      const dots = all.map((one, i) => {
        const [[cx, cy], colour] = [places[i], themeColour(one.subject.hue)];
        const fill = one.clear ? colour : "var(--paper)";
        const shape = mark(
          "g",
          {},
          acts.lit?.(one.subject) && mark("circle", { cx, cy, r: 11, fill: colour, opacity: 0.25 }),
          mark("circle", { cx, cy, r: 4.5, fill, stroke: colour, "stroke-width": 1.5 }),
          names[i],
        );
        return live(shape, about(study, one), picking(acts, one.subject));
      });
      return {
        label: `${title}. ${all
          .slice(0, 5)
          .map((one) => about(study, one))
          .join("; ")}`,
        height: bottom + 42,
        named: true,
        marks: [
          text(0, 12, `Mean ${by.name}`, MUTED),
          ...upOf(y, [left, right], ",~r", 7),
          ...acrossOf(x, bottom, { specifier: "~%" }),
          text(right, bottom + 37, `${measureOf(study)} →`, { ...MUTED, ...END }),
          dashed(`M${left},${y(overall).toFixed(1)}H${right}`),
          ...whiskers,
          text(right, y(overall) - 5, level, { class: "muted halo", ...END }),
          ...dots,
        ],
      };
    },
  };
}

/** The same as a list, from the subject that pulls the mean down most to the one that lifts it most. */
export function outcomeRanking(study: Study, found: Outcomes, most: number): Captioned {
  const [{ by, noun }, all] = [study, visible(found)];
  const lifting = Math.floor(most / 4);
  const shown = all.filter((_, i) => i < most - lifting || i >= all.length - lifting);
  const title = `What pulls ${by.name} down, and what lifts it`;
  return {
    title,
    note: sentences(
      `The dashed line is the mean of all documents. A ${noun} pulls harder the more common it is and the further it lies from that line, and the hardest downward pull comes first.${shown.length < all.length ? ` These are the first ${most - lifting} and the last ${lifting} of ${plural(all.length, noun)}.` : ""}`,
      describeOutcomes(study, found),
      describeHidden(study),
      describeFlags(
        study,
        shown.map(({ subject }) => subject),
      ),
    ),
    draw: (width, acts = {}) =>
      intervals(
        {
          label: `${title}: ${shown.map(({ subject, mean }) => `${subject.name} ${rounded(mean)}`).join("; ")}`,
          rows: shown.map((one) => ({
            ...{ id: one.subject.id, name: flaggedName(study, one.subject) },
            ...{ value: one.mean, low: one.low, high: one.high, doubtful: !one.clear },
            colour: themeColour(one.subject.hue),
            lit: acts.lit?.(one.subject),
            cells: [rounded(one.mean), percent(one.share)],
            about: about(study, one),
            onSelect: picking(acts, one.subject),
          })),
          heads: ["Mean", "Share"],
          tick: format(",~r"),
          rule: found.overall,
          ends: ["", `Mean ${by.name}`],
        },
        width,
      ),
  };
}
