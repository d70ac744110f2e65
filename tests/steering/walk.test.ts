import { randomLcg, range, shuffler, sum } from "d3";
import { expect, test } from "vitest";
import { edit, fit, read } from "../../web/api.ts";
import { validate } from "../../web/saved/schema.ts";
import { topicsOf } from "../../web/topics/sources.ts";
import { familiesCsv, mainsOf, ONE, weightsOf } from "./families.ts";

// A random walk of edits and relearns, which holds every step to the same rules.
// ESPALIER_WALKS=N takes N walks, with other seeds.

const SEEDS = range(1, 1 + Number(process.env.ESPALIER_WALKS ?? 1));
const base = await fit(await read([familiesCsv()]), { ...ONE, topics: 18, epochs: 8 });

function expectOneTree(model) {
  const topics = topicsOf(model);
  expect(validate(model)).not.toBeTypeOf("string");
  expect(topics.linked).toBe(true);
  for (const { members } of topics.everyNode().filter(({ own }) => !own)) {
    const inside = topics.links.filter(({ a, b }) =>
      [a, b].every(({ id }) => members.includes(id)),
    );
    expect(inside).toHaveLength(members.length - 1);
  }
}

function expectOnlyWhatItNames(before, change, { model, outcome }) {
  const [old, now] = [topicsOf(before), topicsOf(model)];
  const { merge = [], split = [], remove = [], add = [], takeOut = [], drop = [] } = change;
  const ended = [...merge.flat(), ...split, ...remove];
  expect(new Set(outcome.gone.map(({ id }) => id))).toEqual(new Set(ended));
  const listed = [...outcome.changed, ...outcome.others].map(({ id }) => id);
  const [was, is] = [mainsOf(before), mainsOf(model)];
  const kept = old.all.filter(({ id }) => !ended.includes(id)).map(({ id }) => id);
  for (const id of kept) {
    expect(model.annotations[id]).toEqual(before.annotations[id]);
    const free = [
      ...drop,
      ...[...add, ...takeOut].flatMap((one) => (one.id === id ? one.word : [])),
    ];
    const others = (project) => weightsOf(project, id).filter(([word]) => !free.includes(word));
    expect(others(model)).toEqual(others(before));
    const moved = sum(was, (main, d) => Number((main === id) !== (is[d] === id)));
    if (!listed.includes(id))
      expect(moved).toBeLessThanOrEqual(Math.max(1, 0.05 * old.cut().documents(old.node(id))));
  }
  const among = ({ members }) => String(members.filter((id) => kept.includes(id)));
  const groupsIn = (cut) => new Set(cut.nodes.map(among).filter(Boolean));
  expect(groupsIn(now.cut(model.outline.usual))).toEqual(groupsIn(old.cut(before.outline.usual)));
  for (const theme of old.cut(before.outline.usual).themes) {
    const heir = now.node(theme.id);
    if (heir)
      expect([heir.hue, heir.given, among(heir)]).toEqual([theme.hue, theme.given, among(theme)]);
    const lost = !heir || theme.members.some((id) => remove.includes(id));
    if (lost && (theme.given || !old.hasOwn))
      expect(outcome.themes.map(({ id }) => id)).toContain(theme.id);
  }
}

test.each(SEEDS)(
  "an edit changes what it names, and nothing written is lost (walk %i)",
  async (seed) => {
    const random = randomLcg(seed / 89);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const seen = [...topicsOf(base).all, ...topicsOf(base).themes().themes];
    expect(seen.length).toBeGreaterThan(base.fit.model.ids.length + 3);
    const written = (prefix) => Object.fromEntries(seen.map(({ id }) => [id, `<${prefix} ${id}>`]));
    let { model } = await edit(base, { name: written("name"), note: written("note") }, ONE);
    const actions = [
      "merge",
      "split",
      "remove",
      "add",
      "takeOut",
      "drop",
      "move",
      "again",
      "afresh",
    ];
    for (const action of shuffler(random)([...actions, "merge", "split", "remove"])) {
      const [before, topics] = [model, topicsOf(model)];
      const [a, b] = shuffler(random)(topics.all.filter((one) => topics.cut().documents(one) > 8));
      const word = pick(topics.words(b, 5)).word;
      const change = {
        merge: { merge: [[a.id, b.id]] },
        split: { split: [a.id] },
        remove: { remove: [a.id] },
        add: { add: [{ id: a.id, word }] },
        takeOut: { takeOut: [{ id: b.id, word }] },
        drop: { drop: [word] },
        move: { move: [{ id: a.id, theme: "Mine" }] },
      }[action];
      if (change) {
        const edited = await edit(model, change, ONE);
        expectOnlyWhatItNames(before, change, edited);
        ({ model } = edited);
      } else
        model = await fit(null, {
          ...ONE,
          from: model,
          ...(action === "afresh" && { seed: 1 + seed }),
        });
      expectOneTree(model);

      // A name goes only with its topic, and a theme's stays in the log if its theme cannot.
      const { went, dissolved = [] } = model.log.at(-1);
      const gone = action === "merge" || action === "split" ? [] : went.map(({ id }) => id);
      const there = JSON.stringify([model.annotations, dissolved]);
      for (const [id, { name, note }] of Object.entries(before.annotations))
        if (!gone.includes(Number(id)))
          for (const text of `${name}${note}`.match(/<[^>]*>/g))
            expect(there, action).toContain(text);
      if (!change && went.length === 0) expect(dissolved).toEqual([]);
    }
  },
);
