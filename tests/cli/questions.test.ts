import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { csvParse, mean, sum } from "d3";
import { expect, test } from "vitest";
import * as api from "../../web/api.ts";
import { execute } from "../../web/cli/command.ts";
import { agree } from "../../web/cli/commands/agree.ts";
import { exportModel } from "../../web/cli/commands/export.ts";
import { quote } from "../../web/cli/commands/quote.ts";
import { contrast } from "../../web/cli/commands/studies.ts";
import { rowsIn, startFrom } from "../../web/documents/subset.ts";
import { asCsv, HOSTILE, plantedTexts, scratch } from "../support/corpus.ts";

const path = scratch();
const records = plantedTexts(500).map((record) => ({
  ...record,
  desk: record.desk === "city" ? HOSTILE[0] : "rural",
}));
const file = path("reports.csv", asCsv(records));
const learned = await api.fit(await api.read([file]), {
  since: "1932",
  epochs: 20,
  threads: 1,
  reruns: 1,
});
const { model } = await api.edit(learned, { name: { 1: HOSTILE[2] } }, { threads: 1 });
const saved = path("model.espalier");
await api.save(model, saved);
const kept = records.filter(({ year }) => year >= 1932);

const ask = async (command, ...flags) =>
  JSON.parse(await execute(command, [saved, ...flags, "--threads", "1", "--json"]));

async function exported(...flags) {
  await ask(exportModel, "--out", path("out"), "--as", ...flags);
  return readFileSync(path("out"), "utf8");
}

const shares = csvParse(await exported("shares", "--themes", "3"));

test("a filter picks the documents to learn from and to export, and the page logs the same flags", async () => {
  expect(shares.map(({ id }) => id)).toEqual(kept.map(({ id }) => id));
  expect(
    csvParse(await exported("shares", "--themes", "3", "--where", "desk=rural", "--until", "1940")),
  ).toEqual(
    Object.assign(
      shares.filter(({ desk, year }) => desk === "rural" && year <= 1940),
      { columns: shares.columns },
    ),
  );
  const whole = {
    ...learned,
    log: [{ fit: { files: ["a.csv"], flags: { passages: 50, seed: 3 } } }],
  };
  const originOf = (filter) => startFrom(whole, rowsIn(Uint8Array.of(1, 1)), filter).origin;
  expect([originOf({ since: "1932" }), originOf({ main: 1 })]).toEqual([
    { files: ["a.csv"], flags: { passages: 50, since: "1932" } },
    undefined,
  ]);
});

test("agree counts the exported main themes, and names the columns when one is missing", async () => {
  const found = await ask(agree, "--column", "desk", "--themes", "3");
  const table = found.topicIds.map((id) =>
    found.values.map(
      (value) => shares.filter(({ main, desk }) => main === String(id) && desk === value).length,
    ),
  );
  expect(found).toMatchObject({
    table,
    purity: sum(table, (row) => Math.max(...row)) / sum(table.flat()),
  });
  expect(await api.agree(model, { column: "desk", themes: 3, threads: 1 })).toEqual(found);
  await expect(ask(agree, "--column", "label")).rejects.toThrow("The columns are year, desk");
});

test("contrast gives the difference of the exported means, and finds the war years", async () => {
  const [{ id, difference, clear }] = (
    await ask(contrast, "--column", "year", "--group", "1940..1944", "--themes", "3")
  ).differences;
  const [war, peace] = [true, false].map((side) =>
    mean(
      shares.filter(({ year }) => (year >= 1940 && year < 1945) === side),
      (row) => row[`share_${id}`] || undefined,
    ),
  );
  expect([difference, clear]).toEqual([expect.closeTo(war - peace, 4), true]);
});

test("quote finds a word in the documents that have it", async () => {
  const { documents, contexts } = await ask(
    quote,
    "--word",
    "wheat",
    "--where",
    "desk!=rural",
    "--count",
    "2",
  );
  expect([documents, contexts.map(({ match }) => match)]).toEqual([
    kept.filter(({ text, desk }) => desk !== "rural" && text.includes("wheat")).length,
    ["wheat", "wheat"],
  ]);
});

test("a report keeps text as text, and its own commands write the same report", async () => {
  const report = await exported(
    "report",
    "--themes",
    "3",
    "--column",
    "desk",
    "--group",
    "rural",
    "--topic",
    "1",
    "--containing",
    "army|wheat",
    "--figures",
    "shares,topic,contrast,table,tree,map",
  );
  expect(report).not.toMatch(/<script|<img|NaN|undefined|var\(|(src|href)="/);
  expect(report.match(/<svg/g)).toHaveLength(5);
  expect(report).toMatch(
    /pass a filter: with “army” or “wheat”.*found again \(.*dated from 1932.*Chen, Z\./s,
  );
  const commands = /<pre[^>]*>(.*)<\/pre>/s
    .exec(report)[1]
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  execFileSync("sh", ["-ec", `espalier() { node "$CLI" "$@"; }\n${commands}`], {
    cwd: path(""),
    env: { ...process.env, CLI: resolve("build/node/cli.js") },
    stdio: "pipe",
  });
  expect(readFileSync(path("report.html"), "utf8")).toBe(report);
});

test("a report does not spell out a filter on what is left out of it", async () => {
  const report = await api.report(model, {
    where: "desk=rural",
    containing: "lighthouse",
    without: ["metadata", "texts"],
    threads: 1,
  });
  expect(report).toContain("that pass a filter.");
  expect(report).not.toMatch(/rural|desk|“lighthouse”|reports\.csv|<blockquote/);
  await expect(api.report(model, { column: "desk", without: "metadata" })).rejects.toThrow(
    "left out",
  );
});
