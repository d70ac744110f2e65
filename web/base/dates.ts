import type { Column, DateOrder } from "../../shared/corpus.ts";
import { LANGUAGES } from "../../shared/read-options.ts";

export const DAY = 86_400_000;

/** A year, a month from 1 and a day from 1. A bare year or month has 0 for what it lacks. */
type Parts = [year: number, month: number, day: number];

/** What only the whole column can show about how its dates are written. */
interface Style {
  order: DateOrder;
  /** The latest year that two digits may stand for. */
  lastYear: number;
  /** Croatian uses Polish and Czech names for other months. */
  croatian?: boolean;
  /** 2003-04 is a school or financial year, and no month. */
  spans?: boolean;
}

export interface Dates {
  /** Each row's day, counted from 1970; NaN where it has none. */
  days: Float64Array;
  /** The last day that it may be: the same, but for a bare year or month. */
  lasts: Float64Array;
  /** The finest unit that most values give. */
  precision: "day" | "month" | "year";
}

const TIME_NAME =
  /date|datum|fecha|time|creat|publi|posted|issued|utc|epoch|(^|[^a-z])(ts|day|when|sent|dp|dt)($|[^a-z])|дата|日期|日付/i;
const YEAR_NAME = /year|jahr|année|annee|^(py|yr|año|ano|anno|jaar|rok|år|год|年)$/i;
/** A large number in such a column is no count of seconds. */
const FIGURE_NAME =
  /id$|^id|phone|number|count|amount|price|total|views|size|code|isbn|issn|zip|population|revenue/i;
/** Dates of the record's keeping or of its author, and not of the text. */
const SIDE_NAME =
  /updat|complet|revis|modif|edit|added|access|retriev|export|load|scrap|crawl|birth|user|account|author|confer|pubmedpub|(^|[^a-z])end|quoted|retweeted/i;
/** The share of a column's filled cells that must be dates. */
const MOSTLY = 0.8;

const ENGLISH_MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );

/** The names of the months in these languages. Where two clash, the earlier language wins. */
function monthNames(languages: string[]): Map<string, number> {
  const names = new Map<string, number>();
  for (const language of languages) {
    for (const style of [
      { month: "long" },
      { month: "long", day: "numeric" },
      { month: "short", day: "numeric" },
    ] as const) {
      const format = new Intl.DateTimeFormat(language, { ...style, timeZone: "UTC" });
      for (let month = 1; month <= 12; month++) {
        const part = format
          .formatToParts(Date.UTC(2001, month - 1))
          .find(({ type }) => type === "month");
        const name = part?.value.toLowerCase().match(/[\p{L}\p{M}]{3,}/u)?.[0];
        if (name && !names.has(name)) names.set(name, month);
      }
    }
  }
  return names;
}

const foreignMonths: Map<string, number>[] = [];

function foreignMonth(word: string, { croatian = false }: Style): number {
  // Persian has another calendar.
  foreignMonths[+croatian] ??= monthNames(
    croatian ? ["hr"] : [...LANGUAGES.filter((code) => code !== "fa" && code !== "hr"), "hr"],
  );
  return foreignMonths[+croatian].get(word) ?? 0;
}

function fullYear(digits: string, { lastYear }: Style): number {
  const year = Number(digits);
  // Thailand counts from 543 years earlier.
  if (year >= 2500 && year < 2600) return year - 543;
  return digits.length > 2 ? year : lastYear - ((lastYear - year) % 100);
}

function partsAt(milliseconds: number): Parts {
  const date = new Date(milliseconds);
  return [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()];
}

function fromNumber(text: string, name: string): Parts | null {
  const value = Number(text);
  const named = TIME_NAME.test(name);
  if (/^(1\d|20)\d\d(\.0+)?$/.test(text))
    return named || YEAR_NAME.test(name) ? [value, 0, 0] : null;
  if (!named && FIGURE_NAME.test(name)) return null;
  const packed = /^(1[5-9]\d\d|20\d\d)(\d\d)(\d\d)(\d{6})?(\.0+)?$/.exec(text);
  if (packed) return [Number(packed[1]), Number(packed[2]), Number(packed[3]) || 32];
  if (/^(19|20)\d\d(0[1-9]|1[0-2])$/.test(text) && (named || /month/i.test(name)))
    return [Math.floor(value / 100), value % 100, 0];
  // Excel counts days from the end of 1899. Other numbers of this size are common.
  if (value < 80_000)
    return value > 10_000 && /dat(e|um)|fecha|stamp|creat|publi|posted|^day$/i.test(name)
      ? partsAt((value - 25_569) * DAY)
      : null;
  // Seconds, or thousandths, millionths or billionths of them, from 1973 or 1990 until 2039.
  const seconds =
    [1, 1e3, 1e6, 1e9].map((unit) => value / unit).find((count) => count < 2.2e9) ?? 0;
  return seconds > (named ? 1e8 : 6.3e8) ? partsAt(seconds * 1000) : null;
}

/** 13:05, 1pm, 1.05 p.m., 13h05, 13 Uhr, an offset, or a zone's name in brackets. */
const CLOCK =
  /\d\d?:\d\d(:\d\d([.,]\d+)?)?|\b\d\d?(\.\d\d)? ?([ap]\.?m\b|uhr\b|o'clock|hrs\b|h(\d\d)?\b)|(?<=\s|gmt|utc|:\d\d)[+-]\d\d:?\d\d\b|\(.*\)/g;

function fromWords(text: string, style: Style): Parts | null {
  const bare = text.toLowerCase().replace(CLOCK, " ");
  const numbers: string[] = bare.match(/\d+/g) ?? [];
  const words: string[] = bare.match(/[\p{L}\p{M}]{3,}/gu) ?? [];
  if (numbers.length === 0 || numbers.length > 3 || words.length === 0 || words.length > 4)
    return null;
  const english = words
    .map((word) => ENGLISH_MONTHS.findIndex((month) => month.startsWith(word)) + 1)
    .filter(Boolean);
  const yearAt = numbers.findIndex((digits) => digits.length === 4);
  // Spanish and French shorten Tuesday to "mar", before the month.
  const foreign =
    (yearAt >= 0 || bare.includes("-")) && (english.length === 0 || words[0] === "mar")
      ? words.map((word) => foreignMonth(word, style)).findLast(Boolean)
      : 0;
  const month = foreign || english[0];
  if (yearAt < 0) {
    // Excel's Mar-19 and 25-Mar-19.
    if (month && /^\p{L}+\.?(-| ?['’])\d\d$/u.test(bare))
      return [fullYear(numbers[0], style), month, 0];
    return month && numbers.length === 2 && words.length === 1 && /^\d|,/.test(bare)
      ? [fullYear(numbers[1], style), month, Number(numbers[0])]
      : null;
  }
  const [year] = numbers.splice(yearAt, 1);
  if (!month)
    return /^(spring|summer|fall|autumn|winter)$/.test(words.join()) ? [Number(year), 0, 0] : null;
  return [Number(year), month, Number(numbers[0] ?? 0)];
}

const YEAR_FIRST = /^(\d{4}) ?[-/.年년] ?(\d\d?)(?: ?[-/.月월] ?(\d\d?))?(?![\d-]\d)(?!\d)/;
const THREE_NUMBERS = /^(?:\p{L}+,? )?(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d/.-])/u;

const SPAN = /^(?:FY|AY)? ?(\d{4}) ?[-–/] ?(\d\d|\d{4})$/;

function isSpan(text: string): boolean {
  const [, first, second] = SPAN.exec(text) ?? [];
  return (Number(first) + 1) % 100 === Number(second) % 100;
}

function partsOf(text: string, name: string, style: Style): Parts | null {
  if (text === "" || text.length > 70) return null;
  if (/^\d+(\.\d+)?$/.test(text)) return fromNumber(text, name);
  const span = SPAN.exec(text);
  if (span && (style.spans || (Number(span[2]) > 12 && isSpan(text))))
    return [Number(span[1]), 0, 0];
  const iso = YEAR_FIRST.exec(text);
  if (iso) return [Number(iso[1]), Number(iso[2]), Number(iso[3] ?? 0)];
  const three = THREE_NUMBERS.exec(text);
  if (three) {
    const [, a, , b, c] = three;
    if (style.order === "ymd")
      return c.length === 2 ? [fullYear(a, style), Number(b), Number(c)] : null;
    return style.order === "dmy"
      ? [fullYear(c, style), Number(b) || 13, Number(a)]
      : [fullYear(c, style), Number(a) || 13, Number(b)];
  }
  const month = /^(\d\d?)[-/](\d{4})$/.exec(text);
  if (month) return [Number(month[2]), Number(month[1]), 0];
  const quarter = /^(\d{4})[- ]?Q([1-4])$|^Q([1-4])[- ](\d{4})$/.exec(text);
  if (quarter)
    return [Number(quarter[1] ?? quarter[4]), 3 * Number(quarter[2] ?? quarter[3]) - 2, 0];
  return fromWords(text, style);
}

function dayOf(parts: Parts | null): number {
  if (!parts) return Number.NaN;
  const [year, month, day] = parts;
  const date = new Date(Date.UTC(year, (month || 1) - 1, day || 1));
  const real = year >= 1000 && year < 2200 && month <= 12 && date.getUTCDate() === (day || 1);
  return real ? date.getTime() / DAY : Number.NaN;
}

const thisYear = (): number => new Date().getUTCFullYear();

/** Years of two digits belong together, and lie in the past unless they run on from it. */
function lastYearOf(years: number[]): number {
  const next = thisYear() + 1;
  const all = [...new Set(years.map((year) => year % 100))].sort((a, b) => a - b);
  const gaps = all.map((year, i) => (all[i + 1] ?? all[0] + 100) - year);
  const widest = Math.max(0, ...gaps);
  if (widest < 10) return next;
  const last = next + ((all[gaps.indexOf(widest)] - (next % 100) + 100) % 100);
  const first = last - (100 - widest);
  if (last <= next + 10 && first <= next) return last;
  // A few stray values must not carry the column into another century.
  return first - 100 < 1900 ? next : last - 100;
}

function styleOf({ name, values }: Column, order: DateOrder): Style {
  const sample = [...new Set(spread(values, 2000))].filter(Boolean);
  const spanned = sample.filter((value) => SPAN.test(value));
  const plain = { order, lastYear: thisYear() };
  const short = sample.filter((value) => !/\d{4}/.test(value));
  return {
    order,
    lastYear: lastYearOf(short.flatMap((value) => partsOf(value, name, plain)?.[0] ?? [])),
    croatian: sample.some((value) =>
      /siječ|veljač|ožuj|travnj|travanj|sviba?nj|lipa?nj|srpa?nj|kolovoz|ruja?n|studen|prosina|prosinca/i.test(
        value,
      ),
    ),
    spans: spanned.every(isSpan) && (spanned.length > 1 || YEAR_NAME.test(name)),
  };
}

function lastDayOf(parts: Parts | null): number {
  if (!parts || parts[2] || Number.isNaN(dayOf(parts))) return dayOf(parts);
  return Date.UTC(parts[0], parts[1] || 12, 0) / DAY;
}

/** The day that a value names, as written and whatever its time zone. `name` is its column's. */
export function readDay(value: string, name = "", order: DateOrder = "dmy"): number {
  return dayOf(partsOf(value, name, { order, lastYear: thisYear() + 1 }));
}

export function isoDay(day: number): string {
  return new Date(day * DAY).toISOString().slice(0, 10);
}

/** Each row's day as YYYY-MM-DD, or null. */
export function isoDays({ days }: Dates): (string | null)[] {
  const names = new Map<number, string | null>([[Number.NaN, null]]);
  const all: (string | null)[] = [];
  for (let row = 0; row < days.length; row++) {
    let name = names.get(days[row]);
    if (name === undefined) {
      name = isoDay(days[row]);
      names.set(days[row], name);
    }
    all.push(name);
  }
  return all;
}

/** At most `count` of the values, from all over. */
function spread(values: string[], count: number): string[] {
  const step = Math.ceil(values.length / count) | 1;
  return Array.from({ length: Math.ceil(values.length / step) }, (_, i) => values[i * step]);
}

/** Whether a column holds dates, judged by values from all over it. */
export function holdsDates({ name, values }: Column): boolean {
  const filled = values.length > 1000 && values[0] ? values : values.filter(Boolean);
  const sample = spread(filled, 100).filter(
    (value) => !/^(n\/?a|na[nt]|null|none|unknown|n\.d\.|-)?$/i.test(value),
  );
  // Versions, such as 1.2.10, look like dates.
  if (/version|release$/i.test(name) && !TIME_NAME.test(name)) return false;
  let misses = 0;
  for (const value of sample) {
    if (Number.isNaN(readDay(value, name)) && Number.isNaN(readDay(value, name, "mdy"))) misses++;
    if (misses > (1 - MOSTLY) * sample.length + 1e-9) return false;
  }
  return sample.length > 0;
}

/** The order of day and month that the whole column allows; null if both do, and they differ. */
export function orderOf({ values }: Column): DateOrder | null {
  let [dayFirst, monthFirst, open] = [0, 0, 0];
  for (const value of values) {
    const three = THREE_NUMBERS.exec(value);
    if (!three) continue;
    const [a, b] = [Number(three[1]), Number(three[3])];
    if (a > 12) dayFirst++;
    else if (b > 12) monthFirst++;
    // Nobody writes the month first with points.
    else if (a !== b && three[2] !== ".") open++;
  }
  if (dayFirst + monthFirst === 0) return open > 0 ? null : "dmy";
  // A column that mixes the two has been damaged, as by a spreadsheet of another country.
  if (Math.min(dayFirst, monthFirst) > 0.05 * (dayFirst + monthFirst)) return null;
  return dayFirst > monthFirst ? "dmy" : "mdy";
}

/** The columns that hold dates, the likeliest to be the texts' own first. */
export function dateColumns(columns: Column[]): Column[] {
  const merit = (column: Column): number => {
    const sample = { ...column, values: spread(column.values, 200) };
    const { days, precision } = readDates(sample, orderOf(sample) ?? "dmy");
    const known = days.filter(Number.isFinite);
    return (
      (known.length / days.length) *
      // Dates of which only some are bare years say more than a column of years.
      (precision !== "year" ? 1 : sample.values.some((value) => value.length > 6) ? 0.81 : 0.8) *
      (new Set(known).size > 1 ? 1 : 0.6) *
      (SIDE_NAME.test(column.name)
        ? 0.4
        : TIME_NAME.test(column.name) || YEAR_NAME.test(column.name)
          ? 1
          : 0.9)
    );
  };
  return columns
    .filter(holdsDates)
    .map((column) => ({ column, merit: merit(column) }))
    .sort((a, b) => b.merit - a.merit)
    .map(({ column }) => column);
}

export function readDates({ name, values }: Column, order: DateOrder): Dates {
  const [days, lasts] = [new Float64Array(values.length), new Float64Array(values.length)];
  const style = styleOf({ name, values }, order);
  let [known, months, whole] = [0, 0, 0];
  // Reading is slow, and most columns repeat themselves.
  const seen = new Map<string, { day: number; last: number; parts: Parts | null }>();
  for (let row = 0; row < values.length; row++) {
    let read = seen.get(values[row]);
    if (!read) {
      const parts = partsOf(values[row], name, style);
      read = { day: dayOf(parts), last: lastDayOf(parts), parts };
      if (seen.size < 20_000) seen.set(values[row], read);
    }
    days[row] = read.day;
    lasts[row] = read.last;
    if (!read.parts || Number.isNaN(read.day)) continue;
    known++;
    if (read.parts[1]) months++;
    if (read.parts[2]) whole++;
  }
  return {
    days,
    lasts,
    precision: whole >= MOSTLY * known ? "day" : months >= MOSTLY * known ? "month" : "year",
  };
}

/** A column's dates, if it holds some and their order is known. */
export function datesOf(column: Column): Dates | null {
  const order = column.dateOrder ?? (holdsDates(column) ? orderOf(column) : null);
  return order && readDates(column, order);
}
