import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { mean } from "d3";
import { expect, test } from "vitest";
import {
  codebook,
  commands,
  edit,
  fit,
  open,
  read,
  report,
  save,
  shares,
  topics,
} from "../../web/api.ts";
import { topicRecords } from "../../web/exports/records.ts";
import { decodeLink, encodeLink } from "../../web/saved/link.ts";
import { validate } from "../../web/saved/schema.ts";
import { withhold } from "../../web/saved/withhold.ts";
import { topicsOf } from "../../web/topics/sources.ts";
import { asCsv, plantedTexts, scratch, THEMES } from "../support/corpus.ts";

const path = scratch();
const ONE = { threads: 1 };
const SETTINGS = { ...ONE, topics: 6, epochs: 20 };
const CLI = resolve("build/node/cli.js");
const run = (...args) => spawnSync("node", [CLI, ...args], { cwd: path(""), encoding: "utf8" });
const holding = (model, word) =>
  topicsOf(model).all.find((node) => node.leading.slice(0, 10).includes(word));
const change = async (model, edits) => {
  const edited = await edit(model, edits, ONE);
  expect(validate(edited.model)).not.toBeTypeOf("string");
  return edited;
};
const mine = async (model) =>
  (await topics(model, { themes: "mine" })).map(({ name, members }) => [name, members]);

const reading = await read([path("my texts.csv", asCsv(plantedTexts(600)))]);
const base = await fit(reading, { ...SETTINGS, reruns: 2 });
const [war, farm, bank, ship] = ["army", "wheat", "loan", "anchor"].map((w) => holding(base, w).id);

test("a merge makes one topic with the summed share, the names and the notes", async () => {
  const { model, ids, went } = await change(base, {
    name: { [war]: "War", [ship]: "Sea", [farm]: "Land" },
    note: { [ship]: "Check this" },
    merge: [[war, ship]],
  });
  const [before, after] = [topicsOf(base), topicsOf(model)];
  const merged = after.node(ids[0]);
  expect(ids).toEqual([base.outline.nextId, farm]);
  expect(went.map(({ name }) => name).sort()).toEqual(["Sea", "War"]);
  expect(after.all.length).toBe(before.all.length - 1);
  expect([merged.name.split(" + ").sort(), merged.note]).toEqual([["Sea", "War"], "Check this"]);
  expect(merged.share / (before.node(war).share + before.node(ship).share)).toBeCloseTo(1, 0);
  expect(after.node(farm).name).toBe("Land");
  expect(Object.keys(model.annotations).map(Number).sort()).toEqual([...ids].sort());
  expect([merged.stability, after.node(farm).stability]).toEqual([
    null,
    before.node(farm).stability,
  ]);

  const { model: halved, ids: halves } = await change(model, { split: [merged.id] });
  const parts = halves.map((id) => topicsOf(halved).node(id));
  expect(new Set([holding(halved, "army"), holding(halved, "anchor")])).toEqual(new Set(parts));
  expect(parts.sort((a, b) => b.share - a.share).map(({ note }) => note)).toEqual([
    "Check this",
    "",
  ]);
});

test("words are added, taken out, dropped and taken back, and a topic is removed", async () => {
  const { model, ids } = await change(base, {
    add: [{ id: bank, word: "Cargo" }],
    takeOut: [{ id: farm, word: "wheat" }],
    drop: ["army"],
    remove: [holding(base, "nurse").id],
  });
  const words = Object.fromEntries((await topics(model)).map((one) => [one.id, one.words]));
  expect(new Set(ids)).toEqual(new Set([bank, farm, war]));
  expect(Object.keys(words)).toHaveLength(base.fit.model.ids.length - 1);
  expect(words[bank]).toContain("cargo");
  expect(words[farm]).not.toContain("wheat");
  expect(model.fit.model.vocabulary).toEqual(base.fit.model.vocabulary.filter((w) => w !== "army"));
  // The reruns' words are positions, which all move when one is dropped.
  expect(topicsOf(model).node(ship).stability).toBeCloseTo(topicsOf(base).node(ship).stability, 1);

  const back = (await change(model, { restore: ["army"] })).model;
  expect([back.choice.dropped, holding(back, "army")?.id]).toEqual([[], war]);
});

test("an edit that cannot be made says why", async () => {
  const theme = base.outline.joins[0].id;
  for (const [edits, message] of [
    [{ merge: [[war, war]] }, /two or more/],
    [{ merge: [[war, 999]] }, /no topic or theme 999/],
    [{ split: [theme] }, /is a theme, and not a topic/],
    [{ split: [war], remove: [war] }, /in two edits/],
    [{ remove: [...base.fit.model.ids] }, /at least one/],
    [{ add: [{ id: war, word: "zebra" }] }, /“zebra” is not in the texts/],
    [{ add: [{ id: war, word: "the" }] }, /stop list/],
    [{ restore: ["army"] }, /has not been dropped/],
    [{ move: [{ id: war, theme }] }, /not one of your own themes/],
    [{ name: { 999: "x" } }, /no topic or theme 999/],
    [{ merge: [war, ship] }, /cannot use merge/],
    [{ splat: [war] }, /cannot use splat/],
  ])
    await expect(edit(base, edits, ONE)).rejects.toThrow(message);
  await expect(edit(withhold(base, ["texts"]), { split: [war] })).rejects.toThrow(/word counts/);
});

test("the methods give edits in order and by name, and no cleaning that found nothing", async () => {
  const split = await change(base, { name: { [war]: "War", [ship]: "Sea" }, split: [farm] });
  const [one, other] = split.model.log.at(-1).came;
  const named = await change(split.model, { name: { [one]: "Crops", [other]: "Herds" } });
  const merged = await change(named.model, { merge: [[other, ship]] });
  const html = await report(merged.model, ONE);
  expect(html).toMatch(
    /was split into “Crops” and “Herds”; then the topics “Herds” and “Sea” were merged into “/,
  );
  expect(html).toContain("The analyst chose the number of topics, and asked for 6.");
  expect([html.includes("were removed"), base.tokenizing.needed]).toEqual([false, []]);
  const linked = plantedTexts(40).map(({ text }) => ({
    text: `${text} dont https://example.org/a`,
  }));
  const { tokenizing, corpus } = await read([path("linked.csv", asCsv(linked))]);
  expect([tokenizing.needed, corpus.vocabulary.includes("dont")]).toEqual([["addresses"], false]);
});

test("a codebook gathers topics, leaves alone what was moved by hand, and travels", async () => {
  const seeds = [
    { name: "Conflict", seeds: ["army", "battle", "zebra"] },
    { name: "Trade", seeds: ["loan", "money", "debt"] },
    { name: "Nothing", seeds: ["unicorn"] },
  ];
  const seeded = await change(base, { seeds });
  expect(seeded.notices).toEqual([
    "Conflict: “zebra” is not in the texts.",
    "Nothing: “unicorn” is not in the texts, so it has no seed left.",
  ]);
  expect(seeded.model.reruns).toBeNull();
  expect(await report(seeded.model, ONE)).toMatch(
    /seeded with “army” and “battle”;.*from which Espalier gathered topics/s,
  );
  const rest = [...base.fit.model.ids].filter((id) => id !== war && id !== bank).sort();
  expect(await mine(seeded.model)).toEqual([
    ["Conflict", [war]],
    ["Trade", [bank]],
    ["Nothing", []],
    ["Other", rest],
  ]);
  const move = [
    { id: ship, theme: "trade" },
    { id: war, theme: "Other" },
    { id: farm, theme: "Land" },
  ];
  const moved = (await change(seeded.model, { move })).model;
  expect(moved.fit).toBe(seeded.model.fit);
  const again = (await change(moved, { seeds })).model;
  expect(await mine(again)).toEqual(await mine(moved));
  expect((await mine(again)).slice(0, 2)).toEqual([
    ["Conflict", []],
    ["Trade", [bank, ship].sort()],
  ]);
  expect(THEMES[1]).toEqual(expect.arrayContaining(codebook(again).at(-1).seeds));

  const records = await topics(again, { themes: "mine" });
  const { topicIds, main } = await shares(again, reading, { themes: "mine" });
  expect(topicIds).toEqual(records.map(({ id }) => id));
  expect(topicIds.map((id) => main.filter((one) => one === id).length)).toEqual(
    records.map(({ documents }) => documents),
  );
  const bare = withhold(again, ["documents"]);
  for (const copy of [bare, await decodeLink(await encodeLink(again))]) {
    const sent = topicRecords(topicsOf(copy), topicsOf(copy).cut("mine"));
    const gist = ({ id, name, members, documents }) => [id, name, members, documents];
    expect(sent.map(gist)).toEqual(records.map(gist));
    expect(JSON.stringify(copy)).not.toMatch(/zebra|unicorn|my texts.csv/);
  }
  expect(commands(bare)).toBeNull();
});

test("seeds are modelled even where the choice of words would leave them out", async () => {
  const few = { ...SETTINGS, words: 20, topics: 2 };
  const chosen = (await fit(reading, few)).fit.model.vocabulary;
  const seeds = THEMES[0].filter((word) => !chosen.includes(word)).slice(0, 5);
  const model = await fit(reading, { ...few, seeds: [{ name: "War", seeds }] });
  expect(new Set(model.fit.model.vocabulary)).toEqual(new Set([...chosen, ...seeds]));
  const [theme] = await topics(model, { themes: "mine" });
  expect(theme.words).toEqual(expect.arrayContaining(seeds.slice(0, 3)));
  expect([...model.fit.model.ids]).toEqual([...model.fit.model.ids].map((_, unit) => unit + 1));
});

test("learning again keeps ids, names, notes and themes, and lists what came and went", async () => {
  const root = base.outline.joins.at(-1).id;
  const { model: from } = await change(base, {
    name: { [farm]: "Land", [root]: "Everything" },
    note: { [farm]: "Mine" },
    move: [{ id: farm, theme: "Rural" }],
  });
  const more = await read([
    path("more.csv", asCsv([...plantedTexts(600), ...plantedTexts(200, 0.2)])),
  ]);
  for (const [documents, settings] of [
    [null, { drop: "army" }],
    [more, {}],
    [null, { seed: 5 }],
    [null, { topics: 9 }],
  ]) {
    const model = await fit(documents, { ...ONE, from, ...settings });
    const [now, { came, went }] = [topicsOf(model), model.log.at(-1)];
    expect(validate(model)).not.toBeTypeOf("string");
    expect(model.fit.options).toEqual({ ...from.fit.options, ...settings, drop: undefined });
    expect(now.node(farm)).toMatchObject({ name: "Land", note: "Mine" });
    expect(THEMES[1]).toContain(now.node(farm).leading[0]);
    expect(now.node(root).name).toBe("Everything");
    expect((await mine(model))[0]).toEqual(["Rural", [farm]]);
    expect(went).toEqual([]);
    expect(came).toEqual(now.all.map(({ id }) => id).filter((id) => id >= from.outline.nextId));
    if (!documents) expect(came.length > 0).toBe("topics" in settings);
    expect(now.all[0].stability).toBeNull();
  }
  const fewer = await fit(null, { ...ONE, from, topics: 3 });
  expect(fewer.log.at(-1).went.length).toBeGreaterThanOrEqual(3);
});

test("planted topics recur, and topics cut from them recur less", async () => {
  const stability = async (model) => mean(await topics(model), (one) => one.stability);
  const crowded = await fit(reading, { ...SETTINGS, topics: 20, reruns: 2 });
  expect(await stability(base)).toBeGreaterThan(0.9);
  expect(await stability(crowded)).toBeLessThan(0.8);
});

test("the commands that a project gives make the same project", async () => {
  const seeds = [{ name: "It's: $HOME", seeds: ["army", "battle"] }];
  let model = await fit(await read([path("my texts.csv")], { textColumn: "text" }), {
    ...SETTINGS,
    drop: "chalk",
    seeds,
  });
  const id = (word) => holding(model, word).id;
  const step = async (edits) => ({ model } = await change(model, edits));
  await step({ merge: [[id("loan"), id("anchor")]], add: [{ id: id("wheat"), word: "money" }] });
  await step({ name: { [model.mine.themes[0].id]: "-War", [id("wheat")]: "`Land`" } });
  await step({
    move: [
      { id: id("nurse"), theme: "-war" },
      { id: id("wheat"), theme: "2020" },
    ],
  });
  model = await fit(null, { ...ONE, from: model, drop: "tide" });
  await step({ note: { [id("army")]: "Two\nlines" }, hide: [id("nurse")], reruns: 1 });

  chmodSync(path("espalier", `#!/bin/sh\nexec node '${CLI}' "$@" --threads 1\n`), 0o755);
  await save(model, path("made.espalier"));
  expect(run("export", "made.espalier", "--as", "commands", "--out", "again.sh").status).toBe(0);
  const env = { ...process.env, PATH: `${path("")}:${process.env.PATH}` };
  const { status, stderr } = spawnSync("sh", ["again.sh"], { cwd: path(""), env });
  expect(status, String(stderr)).toBe(0);
  const repeated = await open(path("repeated.espalier"));
  expect(repeated.fit.model).toEqual(model.fit.model);
  for (const key of ["outline", "mine", "annotations", "reruns", "choice", "shares"])
    expect(repeated[key], key).toEqual(model[key]);
});

test("the command line edits, and refuses bad flags and codebooks by name", async () => {
  await save(base, path("m.espalier"));
  const latin = Buffer.from("Économie rurale et marchés: wheat, harvest, blé\r\n", "latin1");
  const edited = run(
    ...["edit", "m.espalier", "--out", "m.espalier", "--json", "--merge", `${war},${ship}`],
    ...["--seeds", path("latin.txt", latin)],
  );
  expect(edited.stderr).toContain("“blé” is not in the texts");
  expect(new Set(JSON.parse(edited.stdout).ids)).toEqual(new Set([base.outline.nextId, farm]));
  run("export", "m.espalier", "--as", "codebook", "--out", "codes.txt");
  expect(readFileSync(path("codes.txt"), "utf8")).toBe(
    "Économie rurale et marchés: wheat, harvest, blé\n",
  );
  for (const [flags, message] of [
    [["--merge", "a,b"], /--merge takes ids/],
    [["--seeds", path("bad.txt", "A: a\nb")], /bad.txt, line 2/],
  ]) {
    const { status, stderr } = run("edit", "m.espalier", "--out", "x.espalier", ...flags);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  }
});
