/** Writes an instant as the clocks of a time zone show it. An unknown zone is UTC. */
export function localTimes(timeZone: string): (milliseconds: number) => string {
  let offsetAt = (_: number): number => 0;
  try {
    const format = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
    const known = new Map<number, number>();
    offsetAt = (milliseconds) => {
      // Asking is slow, and clocks change only on a quarter of an hour.
      const quarter = Math.floor(milliseconds / 900_000);
      let offset = known.get(quarter);
      if (offset === undefined) {
        const [, sign = "+", hours = 0, minutes = 0, seconds = 0] =
          /GMT([+−-])(\d+):(\d+)(?::(\d+))?/.exec(format.format(milliseconds)) ?? [];
        offset = (sign === "+" ? 1000 : -1000) * (3600 * +hours + 60 * +minutes + +seconds);
        known.set(quarter, offset);
      }
      return offset;
    };
  } catch {}
  return (milliseconds) =>
    Math.abs(milliseconds) < 1e14
      ? new Date(milliseconds + offsetAt(milliseconds))
          .toISOString()
          .replace(/(T00:00:00)?\.\d+Z/, "")
          .replace("T", " ")
      : "";
}
