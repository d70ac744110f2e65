import { WHOLE } from "../../shared/shares.ts";
import { documentSharesOf } from "../../web/topics/document-shares.ts";

/** Shares from a row of shares for each document. */
export function documentSharesFrom(rows, lengths = rows.map(() => 100), passes?) {
  const entries = rows.map((row) =>
    row
      .map((share, unit) => [unit, Math.floor(share * WHOLE)])
      .filter(([, value]) => value > 0)
      .sort((a, b) => b[1] - a[1]),
  );
  const offsets = [0];
  for (const row of entries) offsets.push(offsets.at(-1) + row.length);
  const shares = {
    offsets: Uint32Array.from(offsets),
    units: Uint16Array.from(entries.flat(), ([unit]) => unit),
    values: Uint16Array.from(entries.flat(), ([, value]) => value),
    lengths: Uint32Array.from(lengths),
  };
  return documentSharesOf(shares, rows[0].length, passes);
}
