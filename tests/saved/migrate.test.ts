import { readFileSync } from "node:fs";
import { csvParse, group, sum } from "d3";
import { expect, test } from "vitest";
import { loadEngine } from "../../web/engine/node.ts";
import { measured } from "../../web/jobs/measure.ts";
import { measurerOn } from "../../web/jobs/measurer.ts";
import { openSaved, packSaved } from "../../web/saved/file.ts";
import { decodeLink } from "../../web/saved/link.ts";
import { migrate } from "../../web/saved/migrate.ts";
import { fromVersion2 } from "../../web/saved/version-2.ts";
import { topicsOf } from "../../web/topics/sources.ts";

// Version 1 wrote every fixture here. The bare file has no documents, and the uncounted one no counts.

const fixture = (name) => readFileSync(`tests/fixtures/saved/${name}`);
const open = (content) => openSaved({ name: "x.espalier", blob: new Blob([content]) });
const measurer = measurerOn(() => loadEngine({ threads: 1 }));

test("a file with its documents opens whole, and gets shares and themes", async () => {
  const project = await open(fixture("topics-1.espalier"));
  expect(project).toMatchObject({
    name: "Reports",
    corpus: { counts: { documents: 120 }, metadata: [{ name: "year" }, { name: "desk" }] },
  });
  expect(topicsOf(project).node(1).share).toBeNull();
  const upgraded = await open(await packSaved(await measured(measurer, project)));
  const topics = topicsOf(upgraded);
  expect(topics.node(1)).toMatchObject({ name: "First <topic>", note: "A note", hidden: false });
  expect(topics.all.every(({ share }) => share > 0)).toBe(true);
  expect(sum(topics.all, topics.cut().documents)).toBeGreaterThan(60);
  expect([upgraded.fit.model, upgraded.posteriors]).toEqual([project.fit.model, null]);
  expect(topics.all.map(({ prevalence }) => prevalence)).toEqual(
    Array.from(project.fit.statistics.prevalence, (p) => expect.closeTo(p, 4)),
  );
});

test.each(["bare", "uncounted"])(
  "the %s file keeps its themes, names and notes, and has no shares",
  async (name) => {
    const project = await measured(measurer, await open(fixture(`${name}-1.espalier`)));
    const topics = topicsOf(project);
    const rows = csvParse(String(fixture("bare-1.csv")));
    const had = Array.from(group(rows, (row) => row.theme).values(), (some) =>
      some.map((row) => Number(row.id)),
    );
    expect(
      topics
        .themes()
        .nodes.map(({ members }) => members)
        .sort(),
    ).toEqual(had.sort());
    expect(topics.node(2)).toMatchObject({ name: "Stored name", note: "Stored note", share: null });
    expect(topics.all.map(({ hidden }) => String(Number(hidden)))).toEqual(
      rows.map((row) => row.hidden),
    );
    expect([topics.cut().documents(topics.node(2)), project.posteriors?.documents]).toEqual([
      null,
      name === "bare" ? undefined : 200,
    ]);
  },
);

test("a link and a network open", async () => {
  const linked = topicsOf(await decodeLink(String(fixture("link-1.txt"))));
  const filed = topicsOf(await open(fixture("topics-1.espalier")));
  const shape = (topics) => [
    topics.links.map(({ a, b }) => [a.id, b.id]),
    topics.themes().nodes.map(({ members }) => members),
  ];
  expect([linked.node(1).name, shape(linked)]).toEqual(["First <topic>", shape(filed)]);
  expect(await open(fixture("network-1.espalier"))).toMatchObject({
    kind: "network",
    height: 8,
    training: { count: 40 },
  });
});

test("stored edits go from positions to ids, and what is not of its version is null", () => {
  const hidden = { name: "", note: "", hidden: true };
  const annotations = [{ ...hidden, hidden: false }, hidden];
  expect(migrate(1, { kind: "edits", annotations }).annotations).toEqual({ 2: hidden });
  expect(migrate(1, { kind: "topics" })).toBeNull();
});

test("version 2's notices, which were sentences, become codes with their numbers", () => {
  const notices = [
    "Learning left out 1,204 documents whose words repeat another's. Shares and counts include every one.",
    "There are too few documents to hold any out, so the perplexity is that of the training documents.",
    "Training diverged 1 time, and went on from the last sound model with smaller steps.",
    "The model predicts no better than word frequencies alone. More documents, or fewer words, would help.",
    "The model that this one learned on from had seen the documents that are now held out, so the perplexity is flattering. Evaluate it on others.",
    "There is no structure here: words occur together no more than chance would have it, so there are no topics to find. More documents, or longer ones, may show some.",
  ];
  expect(fromVersion2({ kind: "topics", fit: { notices } }).fit.notices).toEqual([
    { code: "copies", count: 1204 },
    { code: "none-held-out" },
    { code: "diverged", count: 1 },
    { code: "no-better" },
    { code: "seen-before" },
    { code: "no-structure" },
  ]);
});
