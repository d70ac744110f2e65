import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { range } from "d3";
import { expect, test } from "vitest";
import { edit, fit, read, report, shares } from "../../web/api.ts";
import { describeRest } from "../../web/editing/describe.ts";
import { treeFigure } from "../../web/figures/tree.ts";
import { topicsOf } from "../../web/topics/sources.ts";
import { asCsv, plantedTexts } from "../support/corpus.ts";
import { familiesCsv, mainsOf, ONE, weightsOf, wordsOf } from "./families.ts";

// An edit changes what it names.

const reading = await read([familiesCsv()]);
const base = await fit(reading, { ...ONE, topics: 18, epochs: 8 });
const subject = (s, model = base) => mainsOf(model)[s];
const change = async (model, edits) => (await edit(model, edits, ONE)).model;
const themeOf = (s, model = base) =>
  topicsOf(model)
    .themes()
    .holding(topicsOf(model).node(subject(s, model)));
const leading = (model, id) =>
  topicsOf(model)
    .words(topicsOf(model).node(id), 10)
    .map(({ word }) => word);

test("the top level is the planted families, with trunk between them", () => {
  const topics = topicsOf(base);
  expect(new Set(topics.themes().themes.map(({ members }) => String(members)))).toEqual(
    new Set(
      range(6).map((f) =>
        String(
          range(3)
            .map((k) => subject(3 * f + k))
            .sort((a, b) => a - b),
        ),
      ),
    ),
  );
  expect(topics.links.filter(({ trunk }) => trunk)).toHaveLength(5);
});

test("a removed topic's documents are unexplained, here, in new texts and after learning on", async () => {
  const { model, outcome } = await edit(base, { remove: [subject(0)] }, ONE);
  const wanted = mainsOf(base).map((id) => (id === subject(0) ? null : id));
  expect(mainsOf(model)).toEqual(wanted);
  expect(outcome).toMatchObject({ unexplained: 30, others: [], themes: [{ left: [subject(0)] }] });
  expect(new Set(leading(model, subject(1)))).toEqual(new Set(leading(base, subject(1))));
  expect((await shares(model, reading, ONE)).main).toEqual(wanted);
  expect(mainsOf(await fit(null, { ...ONE, from: model }))).toEqual(wanted);
});

test("a split gives two halves of some size, and neither is another topic", async () => {
  const { model, ids } = await edit(base, { split: [subject(4)] }, ONE);
  const [first, second] = ids.map((id) => topicsOf(model).node(id).share);
  expect(Math.min(first, second) / (first + second)).toBeGreaterThan(0.25);
  expect((first + second) / topicsOf(base).node(subject(4)).share).toBeCloseTo(1, 0);
  for (const id of ids) expect(wordsOf(4)).toContain(leading(model, id)[0]);
});

test("a pair's name does not pass to the topic that is left of it, and is kept in the log", async () => {
  const { id, parts } = base.outline.joins[0];
  const { model, outcome } = await edit(
    base,
    {
      name: { [id]: "Pair" },
      note: { [id]: "Of both", [parts[1]]: "Its own" },
      remove: [parts[0]],
    },
    ONE,
  );
  expect(model.annotations).toEqual({ [parts[1]]: { name: "", note: "Its own", hidden: false } });
  expect(model.log.at(-1).dissolved).toEqual([{ id, name: "Pair", note: "Of both" }]);
  expect(outcome.themes).toContainEqual(expect.objectContaining({ id, gone: true }));
});

test("fewer or more topics keep themes' names and notes, and the words that were added and taken out", async () => {
  const [theme, [added]] = [themeOf(9).id, wordsOf(17)];
  const takeOut = [0, 3, 6, 12].map((s) => ({ id: subject(s), word: wordsOf(s)[0] }));
  const from = await change(base, {
    name: { [theme]: "Family" },
    note: Object.fromEntries([theme, ...base.fit.model.ids].map((id) => [id, `On ${id}`])),
    add: takeOut.map(({ id }) => ({ id, word: added })),
    takeOut,
  });
  for (const topics of [16, 24]) {
    const model = await fit(null, { ...ONE, from, topics });
    expect(topicsOf(model).node(theme)).toMatchObject({ name: "Family", note: `On ${theme}` });
    const surviving = takeOut.filter(({ id }) => topicsOf(model).node(id));
    expect(surviving.length).toBeGreaterThan(1);
    for (const { id, word } of surviving) {
      expect(leading(model, id)).toContain(added);
      expect(weightsOf(model, id).map(([one]) => one)).not.toContain(word);
    }
    const { went, dissolved = [] } = model.log.at(-1);
    expect(dissolved.map(({ note }) => note)).toEqual(went.map(({ id }) => `On ${id}`));
  }
});

test("a found theme that becomes the user's own brings its note", async () => {
  const { id, members } = themeOf(0);
  const model = await change(base, {
    note: { [id]: "Noted" },
    move: members.map((one) => ({ id: one, theme: "A" })),
  });
  expect(topicsOf(model).cut("mine").nodes[0]).toMatchObject({ name: "A", note: "Noted" });
});

test("showing a theme leaves hidden the topic that was hidden by itself", async () => {
  const hidden = (model) => topicsOf(model).all.flatMap((one) => (one.hidden ? one.id : []));
  const all = await change(await change(base, { hide: [subject(0)] }), { hide: [themeOf(0).id] });
  expect(hidden(all)).toHaveLength(3);
  const shown = await change(all, { show: [themeOf(0).id] });
  expect(hidden(shown)).toEqual([subject(0)]);
  expect(hidden(await change(shown, { show: [themeOf(0).id] }))).toEqual([]);
});

test("no theme takes another's name or “Other”, though two may swap, and methods say each thing once by name", async () => {
  const moved = await change(base, {
    move: [
      { id: 1, theme: "A" },
      { id: 2, theme: "B" },
    ],
  });
  const [a, b] = moved.mine.themes.map(({ id }) => id);
  await expect(change(moved, { name: { [a]: "b" } })).rejects.toThrow(/already a theme/);
  await expect(change(moved, { name: { [a]: "other" } })).rejects.toThrow(/holds the topics/);
  const swapped = await change(moved, {
    name: { [a]: "B", [b]: "A" },
    move: [{ id: 3, theme: a }],
  });
  const page = await report(await change(swapped, { move: [{ id: 3, theme: a }] }), ONE);
  const nameOf = (id) => topicsOf(swapped).node(id).name;
  expect(page).toContain(
    `as follows: “${nameOf(1)}” and “${nameOf(3)}” were moved to the theme “B”; “${nameOf(2)}” was moved to the theme “A”.`,
  );
});

test("a dropped word leaves its phrases and its forms, comes back with them, and says what it cleared", async () => {
  const texts = plantedTexts(200).map(({ text }, d) => ({
    text: `${text} ${["White House", "house", "voting", "vote and vote", "quiet"][d % 5]}`,
  }));
  const file = { name: "t.csv", blob: new Blob([asCsv(texts)]) };
  const whole = await fit(await read([file], { phrases: true }), { ...ONE, topics: 4, epochs: 2 });
  const having = (model) =>
    model.fit.model.vocabulary.filter((word) => /\bhouse|vot/.test(word)).sort();
  expect(having(whole)).toEqual(["house", "vote", "voting", "white house"]);
  const { model, outcome } = await edit(
    { ...whole, comparisons: [{}] },
    { drop: ["house", "voting"] },
    ONE,
  );
  expect(having(model)).toEqual(["vote"]);
  expect([outcome.comparisons, describeRest(outcome).length > 0]).toEqual([1, true]);
  expect(having(await change(model, { restore: ["house"] }))).toEqual([
    "house",
    "vote",
    "white house",
  ]);
  expect(
    having(await fit(await read([file], { groupForms: true }), { ...ONE, from: model })),
  ).toEqual([]);
});

test("a codebook takes only the topics that plainly fit it, unless it is said to cover the corpus", async () => {
  const seeds = range(4).map((f) => ({
    name: `F${f}`,
    seeds: range(3).flatMap((k) => wordsOf(3 * f + k).slice(0, 2)),
  }));
  const members = (model) =>
    topicsOf(model)
      .cut("mine")
      .nodes.map((one) => one.members.length);
  expect(members(await change(base, { seeds }))).toEqual([3, 3, 3, 3, 6]);
  expect(members(await change(base, { seeds, cover: true }))).toHaveLength(4);
  await expect(change(base, { cover: true })).rejects.toThrow(/with --seeds/);
});

test("nothing holds on to a model once it has been edited and let go", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const former = [];
  let model = base;
  for (const s of range(4)) {
    model = await change(model, { remove: [subject(s)] });
    treeFigure(topicsOf(model), topicsOf(model).themes(), 600);
    former.push(new WeakRef(model.shares), new WeakRef(model.fit));
  }
  await new Promise((resolve) => setTimeout(resolve));
  collect();
  expect(former.map((ref) => Boolean(ref.deref()))).toEqual([...Array(6).fill(false), true, true]);
  expect(model.fit.model.removed).toHaveLength(4);
});
