import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { mutations, summarise } from "../support/read.ts";

const FOLDER = "tests/fixtures/r";
const file = (name) => ({ [name]: readFileSync(`${FOLDER}/${name}`) });
const named = (start) => readdirSync(FOLDER).filter((name) => name.startsWith(start));
const IDS = ["d1", "d2", "d3", "d4", "d5"];
const SIDES = ["sea", "land", "sea", "land", "sea"];

test.each([...named("frame"), "workspace.RData"])(
  "%s gives its cells as R prints them",
  async (name) => {
    const { texts, ids, metadata, dates } = await summarise(file(name), { dateColumn: "sent" });
    expect([ids[4], ...texts.slice(3)]).toEqual(["5", "The café sold crème brûlée", ""]);
    expect(metadata).toMatchObject({
      n: ["1", "2", "3", "4", "5"],
      rank: ["1", "2", "3", "4", "5"],
      side: ["sea", "land", "", "land", "sea"],
      score: ["0.3", "", "3", "100000", "-1.5"],
      agreed: ["TRUE", "", "FALSE", "TRUE", "TRUE"],
      sex: ["male", "female", "female", "male", ""],
    });
    expect([metadata.day[0], metadata.sent[0], dates[0]]).toEqual([
      "2021-03-01",
      "2021-07-01 00:30:00",
      "2021-07-01",
    ]);
  },
);

test.each(named("counts"))("%s gives the same counts", async (name) => {
  const { ids, totals } = await summarise(file(name));
  expect([ids.toSorted(), totals]).toEqual([IDS, { ferry: 3, harbour: 3, oven: 2, bread: 2 }]);
});

test.each([
  "counts-stm.RData",
  "counts-with-metadata.RData",
  "counts-dfm.rds",
  "texts-quanteda.rds",
  "texts-tm.rds",
])("%s brings its metadata", async (name) => {
  const { ids, metadata } = await summarise(file(name));
  expect([ids, metadata.side]).toEqual([IDS, SIDES]);
});

test.each([...named("texts"), "counts-stm.RData", "counts-with-metadata.RData"])(
  "%s has its texts",
  async (name) => {
    expect((await summarise(file(name))).texts[1]).toBe("The baker lit the oven");
  },
);

test("the other objects of a workspace are named, and can be chosen", async () => {
  const { notices } = await summarise(file("workspace.RData"));
  expect(notices[0]).toMatch(/other object.*"other".*--object/);
  expect((await summarise(file("workspace.RData"), { object: "other" })).totals).toEqual({
    a: 3,
    b: 7,
  });
});

test.each([
  ["text-form.rds", /R data file.*ascii/],
  ["function.rds", /R data file holds no texts/],
  ["weights.rds", /weights, not counts/],
])("%s is refused with its cause", (name, cause) =>
  expect(summarise(file(name))).rejects.toThrow(cause),
);

test.each([
  "workspace.RData",
  "counts-dfm.rds",
  "counts-stm.RData",
  "counts-tm.rds",
  "texts-tm.rds",
  "frame-bzip2.rda",
  "frame-xz.rda",
])("%s is read or refused, however its bytes are changed", async (name) => {
  const bytes = file(name)[name];
  expect(await mutations(name, name.endsWith("rda") ? bytes : gunzipSync(bytes))).toEqual([]);
});
