import { expect, test } from "vitest";
import { groupingsOf } from "../../web/analysis/metadata.ts";
import { read, summarise } from "../support/read.ts";

const table = (columns) => {
  const rows = Object.values(columns)[0].map((_, row) => [
    ...Object.values(columns).map((values) => `"${values[row]}"`),
    `The ferry left harbour ${row} at dawn`,
  ]);
  return { "a.csv": [[...Object.keys(columns), "text"], ...rows].join("\n") };
};
const datesOf = async (columns, options = {}) => (await summarise(table(columns), options)).dates;

test.each([
  "2019-03-25",
  "2019/3/25 23:10",
  "2019-03-25T23:30:00-08:00",
  "03/25/2019",
  "3/25/19 1:05 PM",
  "25/03/2019",
  "25.03.2019",
  "25-Mar-19",
  "March 25, 2019",
  "25th of March 2019",
  "Mon Mar 25 23:00:00 +0000 2019",
  "Mon, 25 Mar 2019 23:00:00 -0800 (PST)",
  "2019 Mar 25",
  "25. März 2019",
  "25 de marzo de 2019",
  "25 марта 2019",
  "2019年3月25日",
  "20190325",
  "43549",
  "43549.9",
  "1553508000",
  "1553508000.000200",
  "1553508000000",
])("%s is 25 March 2019", async (date) =>
  expect(await datesOf({ date: [date, ""] })).toEqual(["2019-03-25", null]),
);

test("a bare year or month is its first day, and an impossible day is none", async () => {
  const date = ["2019", "2019-03", "Mar 2019", "2019 Q2", "1850-02-28", "2019-02-30"];
  expect(await datesOf({ date })).toEqual([
    "2019-01-01",
    "2019-03-01",
    "2019-03-01",
    "2019-04-01",
    "1850-02-28",
    null,
  ]);
});

test("other numbers are no dates", async () => {
  expect(
    await datesOf({
      price: ["43549", "43550"],
      user_id: ["1553508000", "1553508001"],
      pages: ["1990", "2001"],
      version: ["1.2.10", "1.3.11"],
    }),
  ).toBeNull();
});

test("one late day decides the order for the whole column", async () => {
  const date = [...Array(400).fill("03/04/2021"), "25/04/2021"];
  expect((await datesOf({ date }))[0]).toBe("2021-04-03");
});

test("where the order cannot be known, it is asked", async () => {
  const columns = { date: ["03/04/2021", "05/06/2021"] };
  const { offers } = await read(table(columns));
  expect(offers).toMatchObject([{ option: "dateOrder", value: "dmy" }, { value: "mdy" }]);
  expect(await datesOf(columns)).toBeNull();
  expect(await datesOf(columns, { dateOrder: "mdy" })).toEqual(["2021-03-04", "2021-05-06"]);
});

test("the text's own date gives the axis, unless another is named", async () => {
  const columns = {
    "Date Added": ["2024-01-01", "2024-01-02"],
    Year: ["2001", "2002"],
    Date: ["2001-05-06", "2002-07-08"],
  };
  expect(await datesOf(columns)).toEqual(columns.Date);
  expect(await datesOf(columns, { dateColumn: "Date Added" })).toEqual(columns["Date Added"]);
  await expect(datesOf(columns, { dateColumn: "text" })).rejects.toThrow(/Choose from: Date, Year/);
});

test("dates are grouped by a unit that suits them, or by any other", () => {
  const over = (days) => {
    const values = Array.from({ length: 600 }, (_, i) =>
      new Date(Date.UTC(2019, 2, 27 + Math.floor((i * days) / 600))).toUTCString(),
    );
    return groupingsOf({ metadata: [{ name: "sent", values }] })[0];
  };
  expect([20, 200, 730, 7000].map((days) => over(days).labels[0])).toEqual([
    "2019-03-27",
    "week of 2019-03-25",
    "2019-03",
    "2019",
  ]);
  expect(over(730).time.per("year")).toMatchObject({
    labels: ["2019", "2020", "2021"],
    positions: [2019, 2020, 2021].map((year) => Date.UTC(year)),
  });
});
