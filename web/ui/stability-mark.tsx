import type { JSX } from "preact";
import { markOf } from "../topics/stability.ts";

/** Recurring, shifting or fragile: three bars, two or one. Nothing until it is measured. */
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
  const about = `${mark}: about ${Math.floor(10 * stability + 1e-8)} of its 10 leading words come back in a rerun`;
  return (
    <span class={`stability ${mark}`} title={about}>
      <i role="img" aria-label={compact ? mark : undefined} aria-hidden={!compact} />
      {!compact && mark}
    </span>
  );
}
