import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FIT_OPTIONS } from "../../shared/fit-options.ts";
import { resolveOptions } from "../../shared/option.ts";
import { countCodes } from "../../web/codes/counts.ts";
import { topicRecords } from "../../web/exports/records.ts";
import { wordRows } from "../../web/exports/tables.ts";
import { packContainer } from "../../web/saved/container.ts";
import { openSaved, packSaved } from "../../web/saved/file.ts";
import { decodeLink, encodeLink } from "../../web/saved/link.ts";
import { withhold } from "../../web/saved/withhold.ts";
import { topicsOf } from "../../web/topics/sources.ts";

const fixture = (name) => readFileSync(`tests/fixtures/saved/${name}`);
const open = (content) => openSaved({ name: "x.espalier", blob: new Blob([content]) });
const bytes = fixture("topics-2.espalier");
const project = await open(bytes);

test("version 2 files and links open", async () => {
  const linked = await decodeLink(String(fixture("link-2.txt")));
  for (const explored of [project, linked]) {
    const topics = topicsOf(explored);
    const theme = topics.node(explored.outline.joins[0].id);
    expect([topics.all[0].name, theme.name]).toEqual(["First <topic>", "First theme"]);
    expect(theme.share).toBeGreaterThan(0);
  }
});

test("version 3 files and links open, with their codes, answers, check and report", async () => {
  const saved = await open(fixture("topics-3.espalier"));
  for (const explored of [saved, await decodeLink(String(fixture("link-3.txt")))])
    expect(topicsOf(explored).all.map(({ name }) => name)).toContain("First <topic>");
  const { codes, answered } = countCodes(saved);
  expect(codes).toMatchObject([{ name: "Taxes", state: "checked", accuracy: { sample: 30 } }]);
  expect(answered).toBe(3);
  expect(saved.fit.model.removed).toHaveLength(1);
  expect([saved.report.sections[0].text, saved.introduction]).toEqual([
    "Taxes fell.",
    "One address.",
  ]);
});

test("an option that is retired, new or now out of range does not keep a file shut", async () => {
  const { seed: _, ...options } = {
    ...project.fit.options,
    preset: "gone",
    epochs: 1e9,
    retired: 1,
    levels: 3,
  };
  const { fit } = await open(await packSaved({ ...project, fit: { ...project.fit, options } }));
  expect(fit.options).toEqual(resolveOptions(FIT_OPTIONS, { levels: 3, islandSize: 3 }));
});

test("a project comes back the same, with long lists and awkward strings", async () => {
  const vocabulary = [
    ...project.corpus.vocabulary,
    "__proto__",
    "\ud800",
    ...Array.from({ length: 2500 }, (_, i) => `w${i}`),
  ];
  const changed = {
    ...project,
    corpus: {
      ...project.corpus,
      vocabulary,
      counts: { ...project.corpus.counts, words: vocabulary.length },
    },
  };
  expect(await open(await packSaved(changed))).toEqual(changed);
});

test("a changed or truncated file is refused", async () => {
  const refused = async (at, flip, cut) => {
    const damaged = Buffer.from(bytes);
    // Six bytes of gzip's header hold a date and the like, which nothing depends on.
    damaged[at >= 19 && at < 26 ? 40 : at] ^= flip;
    await expect(open(cut ? bytes.subarray(0, at) : damaged)).rejects.toMatchObject({
      name: "InputError",
    });
  };
  await fc.assert(
    fc.asyncProperty(
      fc.nat(bytes.length - 1).filter((at) => at !== bytes.length - 9),
      fc.integer({ min: 1, max: 255 }),
      fc.boolean(),
      refused,
    ),
    { seed: 3, numRuns: 150 },
  );
});

test("a newer file or link says so, and a broken link is refused", async () => {
  await expect(
    open(Buffer.concat([bytes.subarray(0, 8), Buffer.of(4), bytes.subarray(9)])),
  ).rejects.toThrow(/newer Espalier/);
  await expect(decodeLink("4.abc")).rejects.toThrow(/newer Espalier/);
  await expect(decodeLink(String(fixture("link-1.txt")).slice(0, -9))).rejects.toThrow(
    /damaged or cut short/,
  );
});

test.each(
  Object.entries({
    "a word beyond the vocabulary": ({ fit }) => fit.model.words.fill(60_000, -1),
    "a loop in the tree": ({ fit }) => fit.model.parent.fill(1),
    "a weight that is not a number": ({ fit }) => fit.model.weights.fill(Number.NaN, 0, 1),
    "offsets beyond the entries": ({ corpus }) => corpus.counts.offsets.fill(1e9, 3, 4),
    "two topics of one id": ({ fit }) => fit.model.ids.fill(1),
    "a theme that holds itself": ({ outline }) =>
      outline.joins[0].parts.fill(outline.joins[0].id, 1),
    "a topic in no theme": ({ outline }) => outline.joins.pop(),
    "shares of more than the whole": ({ shares }) => shares.values.fill(60_000),
    "a share of no topic": ({ shares }) => shares.units.fill(999, 0, 1),
  }),
)("a file with a sound checksum but %s is refused", async (_, spoil) => {
  const copy = structuredClone(project);
  spoil(copy);
  await expect(open(await packContainer(copy))).rejects.toThrow(/x\.espalier: The file is damaged/);
});

test("a link shows the sender's names, words and figures, and none that it does not have", async () => {
  const sent = topicsOf(project);
  const got = topicsOf(await decodeLink(await encodeLink(project, 2)));
  for (const node of sent.everyNode()) {
    expect(got.node(node.id)).toMatchObject({ name: node.name, members: node.members, note: "" });
    expect(got.node(node.id).share).toBeCloseTo(node.share, 4);
  }
  for (const count of [2, null]) {
    const seen = (topics) => {
      const cut = topics.cut(count);
      return cut.nodes.map((node) => [
        cut.documents(node),
        topics.words(node, 8).map(({ word }) => word),
      ]);
    };
    expect(seen(got)).toEqual(seen(sent));
  }
  expect(got.cut(1).documents(got.cut(1).nodes[0])).toBeNull();
  const [word] = got.lexicon.vocabulary;
  expect([sent.lexicon.uses(word) > 0, got.lexicon.uses(word)]).toEqual([true, null]);
  expect([...wordRows(got, null)][1].slice(-2)).toEqual([null, null]);
});

test("shares and counts outlive the documents, at every number of themes", async () => {
  const figures = (topics) =>
    topics.all.map((_, i) => [
      topicRecords(topics, topics.cut(i + 1)),
      topics.links.map((link) => link.correlation),
    ]);
  const without = await open(await packSaved(withhold(project, ["documents"])));
  expect([without.corpus, without.shares]).toEqual([null, null]);
  expect(figures(topicsOf(without))).toEqual(figures(topicsOf(project)));
});

test.each([
  ["titles", "report-17"],
  ["metadata", "rural"],
  ["texts", " and the "],
  ["documents", "report-17"],
])("withheld %s are absent, and the rest opens", async (part, secret) => {
  const content = async (without) =>
    JSON.stringify(await open(await packSaved(withhold(project, without))));
  expect(await content([])).toContain(secret);
  expect(await content([part])).not.toContain(secret);
});
