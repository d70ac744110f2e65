import { extent, utcDay, utcFormat, utcMonday, utcMonth, utcYear } from "d3";
import { InputError } from "../../shared/errors.ts";
import { DAY, type Dates } from "../base/dates.ts";

/** Each unit of time: its d3 interval, its usual length in days, and the name of one. */
export const PERIODS = {
  day: { interval: utcDay, days: 1, name: utcFormat("%Y-%m-%d") },
  week: { interval: utcMonday, days: 7, name: utcFormat("week of %Y-%m-%d") },
  month: { interval: utcMonth, days: 30.44, name: utcFormat("%Y-%m") },
  year: { interval: utcYear, days: 365.25, name: utcFormat("%Y") },
};

export type Period = keyof typeof PERIODS;

/** More points than this are not offered, and more than the second are not chosen. */
const [MOST_OFFERED, MOST_CHOSEN] = [1500, 72];
/** With fewer documents at each point, a line shows mostly chance. */
const ENOUGH_DOCUMENTS = 5;

/** The units in which these dates can be charted, finest first, and the one that suits them. */
export function periodsFor(
  { days, precision }: Dates,
  enough = ENOUGH_DOCUMENTS,
): { periods: Period[]; usual: Period } {
  const known = days.filter(Number.isFinite);
  const [first = 0, last = 0] = extent(known);
  const points = (period: Period): number => (last - first) / PERIODS[period].days + 1;
  const all = Object.keys(PERIODS) as Period[];
  const periods = all
    .slice(all.indexOf(precision))
    .filter((period) => period === "year" || points(period) <= MOST_OFFERED);
  const few = periods.filter((period) => points(period) <= MOST_CHOSEN);
  // A line needs some points, however thin they are.
  const usual = few.find(
    (period, i) =>
      known.length / points(period) >= enough || i === few.length - 1 || points(few[i + 1]) < 5,
  );
  return { periods, usual: usual ?? "year" };
}

/** The start of each date's period, in milliseconds since 1970. A bare year is in no one month. */
export function periodStarts({ days, lasts }: Dates, period: Period): Float64Array {
  const starts = new Map<number, number>();
  const startOf = (day: number): number => {
    if (!starts.has(day)) starts.set(day, +PERIODS[period].interval.floor(new Date(day * DAY)));
    return starts.get(day) as number;
  };
  return days.map((day, d) => (startOf(day) === startOf(lasts[d]) ? startOf(day) : Number.NaN));
}

/** The first and last day, counted from 1970, of a year, a month or a day such as 2019-03. */
export function spanOf(text: string): [first: number, last: number] {
  const period = ({ 4: "year", 7: "month", 10: "day" } as const)[text.length];
  const start = new Date(text);
  if (!period || Number.isNaN(+start) || PERIODS[period].name(start) !== text)
    throw new InputError(`"${text}" is not a date. Write it as 2019, 2019-03 or 2019-03-25.`);
  return [+start / DAY, +PERIODS[period].interval.offset(start) / DAY - 1];
}
