import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { packContainer } from "../../web/saved/container.ts";
import { openSaved, packSaved } from "../../web/saved/file.ts";
import { decodeLink, encodeLink } from "../../web/saved/link.ts";
import { withhold } from "../../web/saved/withhold.ts";
import { leadingWords } from "../../web/topics/words.ts";

const fixture = (name) => readFileSync(`tests/fixtures/saved/${name}`);
const open = (content) => openSaved({ name: "x.espalier", blob: new Blob([content]) });
const bytes = fixture("topics-1.espalier");
const project = await open(bytes);

test("version 1 files and links still open, whole", async () => {
  expect(project).toMatchObject({
    name: "Reports",
    corpus: { counts: { documents: 120 }, metadata: [{ name: "year" }, { name: "desk" }] },
    posteriors: { documents: 120 },
  });
  expect(project.annotations[0]).toEqual({ name: "First <topic>", note: "A note", hidden: false });
  expect(await open(fixture("network-1.espalier"))).toMatchObject({
    kind: "network",
    height: 8,
    training: { count: 40 },
  });
  const linked = await decodeLink(String(fixture("link-1.txt")));
  expect([linked.annotations[0].name, linked.fit.model.parent]).toEqual([
    "First <topic>",
    project.fit.model.parent,
  ]);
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
    open(Buffer.concat([bytes.subarray(0, 8), Buffer.of(2), bytes.subarray(9)])),
  ).rejects.toThrow(/newer Espalier/);
  await expect(decodeLink("2.abc")).rejects.toThrow(/newer Espalier/);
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
    "too few names": ({ annotations }) => annotations.pop(),
  }),
)("a file with a sound checksum but %s is refused", async (_, spoil) => {
  const copy = structuredClone(project);
  spoil(copy);
  await expect(open(await packContainer(copy))).rejects.toThrow(/x\.espalier: The file is damaged/);
});

test("a link keeps each topic's number and leading word", async () => {
  const linked = await decodeLink(await encodeLink(project));
  for (const [topic, words] of leadingWords(linked.fit).entries())
    expect(leadingWords(project.fit)[topic].slice(0, 3)).toContain(words[0]);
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
