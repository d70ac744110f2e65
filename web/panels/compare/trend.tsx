import type { ComponentChildren, JSX } from "preact";
import {
  describeHabit,
  describeLeftOut,
  describePeaks,
  sentences,
} from "../../analysis/captions.ts";
import { habitIn } from "../../analysis/habits.ts";
import { sizesOf } from "../../analysis/trends.ts";
import { trendFigure, trendIn } from "../../figures/trend.ts";
import { peerStudy } from "../../state/address/grouping.ts";
import { selected } from "../../state/address/selection.ts";
import { Note } from "../../ui/parts.tsx";
import { Plot } from "../../ui/plot.tsx";
import { chart } from "./shown.tsx";

/** The selected topic or theme against the chosen column, in small. `children` go in its heading. */
export function TrendSummary({ children }: { children: ComponentChildren }): JSX.Element | null {
  const study = peerStudy.value;
  const subject = study.subjects.find(({ id }) => id === selected.value?.id);
  if (!subject || sizesOf(study).length === 0) return null;
  const habit = habitIn(study)(subject);
  return (
    <section>
      {habit && <Note warning>It may be one source's habit: {describeHabit(habit)}.</Note>}
      <div class="heading">
        <h2>By {study.by.name}</h2>
        <span class="grow" />
        {children}
      </div>
      <p class="muted">
        {sentences(describePeaks(study, trendIn(study)(subject)), describeLeftOut(study))}
      </p>
      <Plot chart={chart} data={{ figure: trendFigure(study, subject), small: true }} />
    </section>
  );
}
