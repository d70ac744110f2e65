import type { ScaleLinear } from "d3";
import type { Grouping } from "../analysis/metadata.ts";
import { END, gridLine, type Mark, MIDDLE, MUTED, text } from "./marks.ts";
import { timeTicks } from "./time-ticks.ts";

type Scale = ScaleLinear<number, number>;

/** An upright axis of shares, with its grid. */
export function upOf(y: Scale, left: number, right: number): Mark[] {
  return [
    text(0, 12, "Mean share of a document", MUTED),
    ...y
      .ticks(5)
      .flatMap((tick) => [
        gridLine(`M${left},${y(tick).toFixed(1)}H${right}`),
        text(left - 6, y(tick) + 4, y.tickFormat(5, "~%")(tick), { ...MUTED, ...END }),
      ]),
  ];
}

/** The ticks of a column's dates or numbers. */
export function acrossOf({ time }: Grouping, x: Scale, bottom: number): Mark[] {
  const count = Math.max(2, (x.range()[1] - x.range()[0]) / 90);
  const { ticks, name } = time
    ? timeTicks(x.domain(), count, time.period)
    : { ticks: x.ticks(count), name: String };
  return ticks.flatMap((tick) => [
    gridLine(`M${x(tick).toFixed(1)},${bottom}v5`, "var(--edge)"),
    text(x(tick), bottom + 18, name(tick), { ...MUTED, ...MIDDLE }),
  ]);
}
