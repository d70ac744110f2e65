import type { JSX } from "preact";
import { MARKS, markOf } from "../topics/stability.ts";

/** Found again, partly or hardly: three bars, two or one. Nothing until it is measured. */
export function StabilityMark({
  stability,
  compact,
}: {
  stability: number | null;
  /** The bars without their word. */
  compact?: boolean;
}): JSX.Element | null {
  if (stability === null) return null;
  const mark = markOf(stability);
  const about = `About ${Math.floor(10 * stability + 1e-8)} of its 10 leading words come back when the topics are learned afresh`;
  return (
    <span class={`stability bars-${3 - Object.keys(MARKS).indexOf(mark)}`} title={about}>
      <i role="img" aria-label={compact ? mark : undefined} aria-hidden={!compact} />
      {!compact && mark}
    </span>
  );
}
