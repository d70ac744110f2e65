import { scaleUtc, utcDay, utcFormat, utcMonth, utcYear } from "d3";

/** About so many ticks for an axis of milliseconds since 1970: real dates, no finer than `finest`. */
export function timeTicks(
  domain: number[],
  count: number,
  finest: string,
): { ticks: number[]; name(tick: number): string } {
  const scale = scaleUtc(domain, [0, 1]);
  const on = (interval: typeof utcDay) => (date: Date) => +interval.floor(date) === +date;
  const whole = finest === "year" ? utcYear : finest === "month" ? utcMonth : utcDay;
  let ticks = scale.ticks(count);
  if (!ticks.every(on(whole))) ticks = scale.ticks(whole);
  if (ticks.length < 2) ticks = scale.domain();
  const format = ticks.every(on(utcYear)) ? "%Y" : ticks.every(on(utcMonth)) ? "%Y-%m" : "%Y-%m-%d";
  // Whole dates are wide.
  const step = Math.ceil(ticks.length / (format === "%Y" ? 1.6 * count : 1.2 * count));
  return {
    ticks: ticks.filter((_, i) => i % step === 0).map(Number),
    name: (tick) => utcFormat(format)(new Date(tick)),
  };
}
