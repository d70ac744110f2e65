import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Corpus } from "../../../shared/corpus.ts";
import {
  describeHabit,
  describeLeftOut,
  describePeaks,
  sentences,
} from "../../analysis/captions.ts";
import { habitOf } from "../../analysis/habits.ts";
import { sizesOf } from "../../analysis/trends.ts";
import { trendFigure, trendIn } from "../../figures/trend.ts";
import { chosenGrouping, peerStudy } from "../../state/address/grouping.ts";
import { selected } from "../../state/address/selection.ts";
import { columnOf, type DocumentShares } from "../../topics/document-shares.ts";
import type { Node } from "../../topics/topics.ts";
import { Note } from "../../ui/parts.tsx";
import { Plot } from "../../ui/plot.tsx";
import { chart } from "./shown.tsx";

/** The selected topic or theme against the chosen column, in small. `children` go in its heading. */
export function TrendSummary({ children }: { children: ComponentChildren }): JSX.Element | null {
  const study = peerStudy.value;
  const subject = study.subjects.find(({ id }) => id === selected.value?.id);
  if (!subject || sizesOf(study).length === 0) return null;
  return (
    <section>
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

/** Says so if most of a topic or theme is from one source. */
export function HabitNote({
  corpus,
  shares,
  node,
}: {
  corpus: Corpus;
  shares: DocumentShares;
  node: Node;
}): JSX.Element | null {
  const source = chosenGrouping.value && peerStudy.value.observations.source;
  const habit = useMemo(
    () => habitOf(corpus, shares.counted, { values: () => columnOf(shares, node) }, source),
    [corpus, shares, node, source],
  );
  return (
    habit && (
      <section>
        <Note warning>It may be one source's habit: {describeHabit(habit)}.</Note>
      </section>
    )
  );
}
