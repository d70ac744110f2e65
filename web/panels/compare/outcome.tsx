import type { JSX } from "preact";
import { outcomesOf } from "../../analysis/outcome.ts";
import type { Study } from "../../analysis/study.ts";
import { outcomeRecords, rowsOf } from "../../exports/analyses.ts";
import type { Cell } from "../../exports/csv.ts";
import { outcomeFigure, outcomeRanking } from "../../figures/outcome.ts";
import { Note } from "../../ui/parts.tsx";
import { Ranked, Shown, useAnswer } from "./shown.tsx";

/** What goes with a rating, and so what to mend first. */
export function Rating({ study }: { study: Study }): JSX.Element {
  const found = useAnswer(() => outcomesOf(study), [study]);
  if (typeof found === "string") return <Note warning>{found}</Note>;
  const rows = (): Cell[][] =>
    rowsOf(outcomeRecords(study, found), { mean: `mean ${study.by.name}` });
  return (
    <>
      <Shown figure={outcomeFigure(study, found)} rows={rows} />
      <Ranked
        figure={(most) => outcomeRanking(study, found, most)}
        count={
          found.outcomes.filter(({ subject, mean }) => !subject.hidden && mean !== null).length
        }
        rows={rows}
      />
    </>
  );
}
