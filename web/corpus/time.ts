import { type Column, DATE_ORDERS, type DateOrder } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { NONE } from "../../shared/read-options.ts";
import { dateColumns, isoDay, orderOf, readDates, readDay } from "../base/dates.ts";
import type { Context } from "../formats/context.ts";

const ORDER_LABELS: Record<DateOrder, string> = {
  dmy: "Day first",
  mdy: "Month first",
  ymd: "Year first",
};

/** Marks the column that gives the time axis, or asks how to read it. */
export function chooseTime(metadata: Column[], context: Context): Column[] {
  const { options } = context;
  const dated = dateColumns(metadata);
  if (dated.length === 0 && options.dateColumn === null) return metadata;
  const names = dated.map(({ name }) => name);
  const name = context.decide(
    "dateColumn",
    names[0] ?? NONE,
    [...names, { value: NONE, label: "None" }],
    "It holds dates.",
  );
  if (name === NONE) return metadata;
  const column = dated.find((other) => other.name === name);
  if (!column) {
    const cure =
      names.length > 0 ? `Choose from: ${names.join(", ")}.` : "No other column does either.";
    throw new InputError(`No column "${name}" holds dates. ${cure}`, {
      cures: [{ option: "dateColumn", value: names[0] ?? NONE }],
    });
  }

  const found = orderOf(column);
  const twoWays = column.values.slice(0, 2000).find((value) => {
    const [dayFirst, monthFirst] = [readDay(value, name, "dmy"), readDay(value, name, "mdy")];
    return (
      !Object.is(dayFirst, monthFirst) && (found !== null || !Number.isNaN(dayFirst + monthFirst))
    );
  });
  const order = context.heed("dateOrder") ?? found;
  if (!order) {
    const example = twoWays ?? column.values.find(Boolean);
    for (const value of ["dmy", "mdy"] as const) {
      context.offers.push({
        option: "dateOrder",
        value,
        label: ORDER_LABELS[value],
        why: `The dates in "${name}", such as ${example}, may have the day or the month first. There is no time axis until you say which.`,
      });
    }
    return metadata;
  }
  if (twoWays) {
    const choices = DATE_ORDERS.map((value) => ({ value, label: ORDER_LABELS[value] }));
    const day = readDay(twoWays, name, order);
    context.decide(
      "dateOrder",
      order,
      choices,
      `By the whole column${Number.isNaN(day) ? "" : `: ${twoWays} is ${isoDay(day)}`}.`,
    );
  }
  const { days } = readDates(column, order);
  const unread = column.values.filter((value, row) => value && Number.isNaN(days[row]));
  if (unread.length > 0)
    context.note({ code: "unread-dates", count: unread.length, column: name, example: unread[0] });
  return metadata.map((other) => (other === column ? { ...column, dateOrder: order } : other));
}
