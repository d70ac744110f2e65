import type { ComponentChildren, JSX, RefObject } from "preact";
import {
  describeHabit,
  describeLeftOut,
  describePeaks,
  sentences,
} from "../../analysis/captions.ts";
import type { Study, Subject } from "../../analysis/study.ts";
import { sizesOf, type Trend, trendOf } from "../../analysis/trends.ts";
import { memo } from "../../base/memo.ts";
import { percent, plural } from "../../base/wording.ts";
import { intervals } from "../../charts/intervals.ts";
import { lines } from "../../charts/lines.ts";
import { habitIn } from "../../exports/analyses.ts";
import { themeColour } from "../../figures/marks.ts";
import { peerStudy } from "../../state/address/grouping.ts";
import { selected } from "../../state/address/selection.ts";
import { Plot } from "../../ui/plot.tsx";

const MOST_ROWS = 200;

/** Along an axis it has every point, and otherwise the largest groups. */
export const trendIn = memo((study: Study) =>
  memo(
    (subject: Subject): Trend =>
      trendOf(study, subject, {
        sizes: sizesOf(study, study.by.positions ? undefined : MOST_ROWS),
      }),
  ),
);

interface Props {
  study: Study;
  subject: Subject;
  small?: boolean;
  host?: RefObject<HTMLDivElement | null>;
  onGroup?(group: number): void;
}

/** A topic's or a theme's share along an axis or across groups, with its uncertainty. */
export function TrendChart({ study, subject, small, host, onGroup }: Props): JSX.Element {
  const [{ by }, trend, colour] = [study, trendIn(study)(subject), themeColour(subject.hue)];
  const label = `Mean share, by ${by.name}. ${describePeaks(study, trend)}`;
  const name = small ? undefined : "Mean share of a document";
  const { positions } = by;
  const marks = trend.map((share) => ({
    ...share,
    low: share.low ?? share.mean,
    high: share.high ?? share.mean,
    onSelect: onGroup && (() => onGroup(share.group)),
  }));
  if (positions) {
    const points = marks.map((mark) => ({
      ...mark,
      x: positions[mark.group],
      y: mark.mean,
      about: `${by.labels[mark.group]}: ${percent(mark.mean)} of ${plural(mark.documents, "document")}`,
    }));
    return (
      <Plot
        key="lines"
        host={host}
        chart={lines}
        data={{
          label,
          series: [{ points, colour, dots: !small }],
          height: small ? 110 : 320,
          yName: name,
          xName: small ? undefined : by.name,
          period: by.time?.period,
          yFormat: "~%",
          fromZero: true,
        }}
      />
    );
  }
  const rows = marks
    .sort((a, b) => b.mean - a.mean)
    .slice(0, small ? 6 : MOST_ROWS)
    .map((mark) => ({
      ...mark,
      name: by.labels[mark.group],
      value: mark.mean,
      text: percent(mark.mean),
    }));
  return (
    <Plot
      key="intervals"
      host={host}
      chart={intervals}
      data={{
        label,
        rows,
        colour,
        xName: name,
        xFormat: "~%",
        fromZero: true,
        rowHeight: small ? 20 : 32,
      }}
    />
  );
}

/** The selected topic or theme against the chosen column, in small. `children` go in its heading. */
export function TrendSummary({ children }: { children: ComponentChildren }): JSX.Element | null {
  const study = peerStudy.value;
  const subject = study.subjects.find(({ id }) => id === selected.value?.id);
  if (!subject || sizesOf(study).length === 0) return null;
  const habit = habitIn(study)(subject);
  return (
    <section>
      <div class="heading">
        <h2>By {study.by.name}</h2>
        <span class="grow" />
        {children}
      </div>
      <p class="muted">
        {sentences(
          describePeaks(study, trendIn(study)(subject)),
          habit && `It may be one source's habit: ${describeHabit(habit)}.`,
          describeLeftOut(study),
        )}
      </p>
      <TrendChart small study={study} subject={subject} />
    </section>
  );
}
