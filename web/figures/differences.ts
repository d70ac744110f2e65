import { format, groups } from "d3";
import {
  describeContrast,
  describeEffects,
  describeHidden,
  measureOf,
  pointsFor,
  sentences,
  sideName,
  stepOf,
} from "../analysis/captions.ts";
import { type Contrast, largest } from "../analysis/contrast.ts";
import type { Effects } from "../analysis/effects.ts";
import type { Estimate } from "../analysis/regression.ts";
import type { Study, Subject } from "../analysis/study.ts";
import { formatCount, percent } from "../base/wording.ts";
import { type Acts, type Captioned, describeFlags, flaggedName, picking } from "./captioned.ts";
import { type IntervalsData, intervals, type Row } from "./intervals.ts";
import { themeColour } from "./marks.ts";

type Found = Estimate & { subject: Subject };

const tick = (value: number): string => (value === 0 ? "0" : format("+~r")(100 * value));

const axisFor = (study: Study, what: string): string =>
  `${what} in ${measureOf(study).toLowerCase()}, in percentage points`;

/** The largest of `all`, each with its interval. `more` adds to the usual row. */
function estimates<One extends Found>(
  study: Study,
  about: Pick<Captioned, "title" | "note"> & Pick<IntervalsData, "heads" | "ends" | "axis">,
  all: One[],
  most: number,
  more: (one: One, before?: One) => Partial<Row>,
): Captioned {
  const shown = largest(all, most);
  const visible = all.filter(({ subject }) => !subject.hidden).length;
  const show = pointsFor(shown);
  const rowOf = (one: One, i: number, acts: Acts): Row => {
    const { subject, estimate, low, high, clear } = one;
    const { cells = [], ...rest } = more(one, shown[i - 1]);
    const interval = low === null || high === null ? "" : ` (${show(low)} to ${show(high)})`;
    return {
      ...{ name: flaggedName(study, subject), value: estimate, low, high },
      colour: themeColour(subject.hue),
      doubtful: !clear,
      lit: acts.lit?.(subject),
      cells: [show(estimate), ...cells],
      about: `${subject.name}: ${show(estimate)} points${interval}${clear ? "" : ", not clear"}`,
      onSelect: picking(acts, subject),
      ...rest,
    };
  };
  return {
    title: about.title,
    note: sentences(
      about.note,
      shown.some(({ clear }) => clear) && "A filled dot marks a clear difference.",
      shown.length < visible &&
        `${formatCount(shown.length)} of ${formatCount(visible)} estimates are shown: the largest, with the clear ones first.`,
      describeHidden(study),
      describeFlags(
        study,
        shown.map(({ subject }) => subject),
      ),
    ),
    draw: (width, acts = {}) =>
      intervals(
        {
          ...about,
          label: `${about.title}: ${shown.map(({ subject, estimate }) => `${subject.name} ${show(estimate)}`).join("; ")}`,
          rows: shown.map((one, i) => rowOf(one, i, acts)),
          tick,
          rule: 0,
        },
        width,
      ),
  };
}

/** Each subject's difference between two sides, with the two shares. */
export function contrastFigure(study: Study, contrast: Contrast, most: number): Captioned {
  const [first, second] = contrast.sides.map(({ name }) => name);
  const [one, other] = [first, second].map((side) => sideName(study, side));
  const held = contrast.adjusted.length > 0;
  return estimates(
    study,
    {
      title: `${one === first ? `${study.by.name}: ` : ""}${one} against ${other}`,
      note: sentences(
        describeContrast(study, contrast),
        held && "The raw shares have nothing held equal.",
      ),
      heads: [
        held ? "Adjusted difference" : "Difference",
        ...[one, other].map((side) => `${held ? "Raw share" : "Share"} in ${side}`),
      ],
      ends: [`← More in ${other}`, `More in ${one} →`],
      axis: axisFor(study, "Difference"),
    },
    contrast.differences,
    most,
    ({ shares }) => ({ cells: shares.map(percent) }),
  );
}

/** Each subject's slope, or its difference from the reference under each other value. */
export function effectsFigure(study: Study, found: Effects, most: number): Captioned {
  const [{ name }, { reference, terms }] = [study.by, found];
  const base = sideName(study, reference ?? "");
  const what = reference === null ? "Change" : "Difference";
  const byTerm = groups(found.effects, ({ term }) => term).flatMap(([, own]) =>
    own.sort((a, b) => b.estimate - a.estimate),
  );
  return estimates(
    study,
    {
      title:
        reference === null
          ? `The change for ${stepOf(study)}`
          : `${name}: ${terms.length > 1 ? "each" : terms[0]} against ${reference}`,
      note: describeEffects(study, found),
      heads: [found.adjusted.length > 0 ? `Adjusted ${what.toLowerCase()}` : what],
      axis: axisFor(study, what),
      ends:
        reference === null
          ? [`← Falls with ${name}`, `Rises with ${name} →`]
          : [`← Less than in ${base}`, `More than in ${base} →`],
    },
    byTerm,
    most,
    ({ term }, before) =>
      terms.length > 1 && term !== before?.term ? { heading: sideName(study, term) } : {},
  );
}
