import {
  type Axis,
  axisBottom,
  type NumberValue,
  scaleUtc,
  utcDay,
  utcFormat,
  utcMonth,
  utcYear,
} from "d3";

/** An axis of milliseconds since 1970, whose ticks are real dates no finer than `finest`. */
export function timeAxis(
  domain: number[],
  range: number[],
  count: number,
  finest: string,
): Axis<NumberValue> {
  const scale = scaleUtc(domain, range);
  const on = (interval: typeof utcDay) => (date: Date) => +interval.floor(date) === +date;
  const whole = finest === "year" ? utcYear : finest === "month" ? utcMonth : utcDay;
  let ticks = scale.ticks(count);
  if (!ticks.every(on(whole))) ticks = scale.ticks(whole);
  if (ticks.length < 2) ticks = scale.domain();
  const format = ticks.every(on(utcYear)) ? "%Y" : ticks.every(on(utcMonth)) ? "%Y-%m" : "%Y-%m-%d";
  // Whole dates are wide.
  const step = Math.ceil(ticks.length / (format === "%Y" ? 1.6 * count : 1.2 * count));
  return axisBottom<NumberValue>(scale)
    .tickValues(ticks.filter((_, i) => i % step === 0))
    .tickFormat((date) => utcFormat(format)(new Date(+date)));
}
