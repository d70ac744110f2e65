import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { joinWords, splitWords } from "../../shared/changes.ts";
import { matchTopics } from "../../web/base/matching.ts";
import { codebookText, linesOf, parseCodebook, revisionTo } from "../../web/editing/codebook.ts";
import { quote } from "../../web/exports/commands.ts";
import { seedNotices, seedsFor } from "../../web/jobs/seeds.ts";
import { branchesOf } from "../../web/topics/branches.ts";
import { markOf, stabilitiesOf } from "../../web/topics/stability.ts";
import { themeTreeOf } from "../../web/topics/theme-tree.ts";

const letters = (text) => [...text];

test("topics are matched one to one, the closest first", () => {
  const [first, second] = [
    ["abcdefuvwx", "abcdefghij", "0123456789"],
    ["abcdefghiz", "uvwxyzABCD"],
  ].map((topics) => topics.map(letters));
  expect(matchTopics(first, second)).toEqual([
    { partner: 1, kept: 0.4 },
    { partner: 0, kept: 0.9 },
    { partner: -1, kept: 0 },
  ]);
  expect(matchTopics(first, second, true)[0]).toEqual({ partner: 0, kept: 0.6 });
  expect(matchTopics([letters("abcdefghijk")], [letters("0123456789a")])[0].kept).toBe(0);
});

test("stability is the mean share of words that come back, and a theme may come back as a topic", () => {
  const vocabulary = letters("abcdefghijklmnopqrst");
  const words = { 1: "abcdefghij", 2: "klmnopqrst", 3: "abcdeklmno" };
  const lexicon = { vocabulary, ranked: ({ id }) => letters(words[id]).map((word) => ({ word })) };
  const at = (text) => letters(text).map((word) => vocabulary.indexOf(word));
  const runs = [
    { topics: [at(words[2]), at(words[1])], themes: [at("abcdefghkl")] },
    { topics: [at("abcdefklmn")], themes: [] },
  ];
  const hierarchy = branchesOf([1, 2], themeTreeOf([1, 2], { merges: [0, 1], usual: 2 }));
  expect(stabilitiesOf(hierarchy, lexicon, { runs, nextId: 4 })).toEqual({
    1: 0.8,
    2: 0.5,
    3: 0.8,
  });
  expect([1, (0.7 + 0.7 + 0.7) / 3, 0.69, 0.4, 0.39, 0].map(markOf).join()).toBe(
    ["", "", "partly ", "partly ", "hardly ", "hardly "].map((how) => `${how}found again`).join(),
  );
});

const HEALTH = [
  { name: "Health", seeds: ["doctor", "health care"] },
  { name: "Law, order", seeds: ["court"] },
];

test.each(
  Object.entries({
    plain: "Health: doctor, health care\nLaw, order: court",
    "with comments, gaps and repeats":
      "# mine\r\n\r\nHealth :doctor;health care, doctor,\r\nLaw, order:court\r\n",
    "pasted from a spreadsheet": "Health\tdoctor\thealth care\nLaw, order\tcourt\t\n\t\t",
    "saved by one": '"Health: doctor, health care"\n"Law, order: court",\n,',
    "with full-width marks": "Health：doctor，health care\nLaw, order：court",
  }),
)("a codebook is read %s", (_, text) => {
  expect(parseCodebook(text)).toEqual(HEALTH);
});

test.each([
  ["Health: a\nfarming", /^c.txt, line 2: Write a name, a colon/],
  [": a", /line 1: Write a name/],
  ["A: a\n\na: b", /line 3: “a” is there twice/],
  ["other: a", /line 1: “Other” holds/],
  ["# nothing", /^c.txt: There is no category/],
])("the codebook %j is refused with its line and the cure", (text, message) => {
  expect(() => parseCodebook(text, "c.txt")).toThrow(message);
});

test("a rewritten codebook renames, reseeds and disbands the themes that it should", () => {
  const themes = parseCodebook("A: a\nB: b\nC: c").map((one, i) => ({ ...one, id: 7 + i }));
  const topics = { source: { mine: { themes } }, node: () => null };
  const revised = (text) => revisionTo(topics, parseCodebook(text));
  const nothing = { renamed: [], disband: [], codebook: [] };
  expect(revised("C: c\nA: a\nB: b")).toEqual(nothing);
  expect(revised("A: a\nBee: b\nC: c")).toEqual({ ...nothing, renamed: [{ id: 8, name: "Bee" }] });
  expect(revised("A: a\nC: c")).toEqual({ ...nothing, disband: [8] });
  expect(revised("A: a, z\nB: b\nC: c").codebook).toHaveLength(3);
  expect(revised("A: a\nHousing: rent\nC: c")).toMatchObject({ renamed: [], disband: [8] });

  const shown = linesOf(topics);
  themes.splice(1, 2, { ...themes[1], name: "Renamed" }, { id: 20, name: "Made", seeds: [] });
  expect(revisionTo(topics, parseCodebook("A: a, z\nB: b\nC: c"), shown)).toEqual({
    ...nothing,
    codebook: parseCodebook("A: a, z\nRenamed: b"),
  });
});

const AWKWARD = [
  "a,b",
  'say "no"',
  "it's",
  "x: y",
  "=1+1",
  "#1",
  "$(id) `id`",
  "back\\",
  "-n",
  "*",
];

test("any name or word survives a codebook, a flag and the shell", () => {
  const categories = AWKWARD.map((name) => ({ name, seeds: AWKWARD }));
  const text = codebookText(categories);
  expect(parseCodebook(text)).toEqual(categories);
  expect(text).not.toMatch(/^[=#-]/m);
  expect(splitWords(joinWords(AWKWARD))).toEqual(AWKWARD);
  const printed = execFileSync("sh", ["-c", `printf '%s\\n' ${AWKWARD.map(quote).join(" ")}`]);
  expect(String(printed).trimEnd().split("\n")).toEqual(AWKWARD);
});

test("seeds are found as the texts were read, and the rest are named with the cause", () => {
  const vocabulary = ["vote", "white house", "tax", "credit", "noise", "unused"];
  const counts = { words: 6, ids: [0, 1, 2, 3, 4], values: [1, 1, 1, 1, 1] };
  const tokenizing = {
    language: "en",
    stopWords: ["the"],
    phrases: ["white house"],
    forms: ["vote voting"],
    cleaning: [],
  };
  const texts = { corpus: { counts, vocabulary }, tokenizing };
  const categories = [
    { name: "Lost", seeds: ["unused", "zebra", "The", "noise"] },
    { name: "Found", seeds: ["Voting", "White House", "tax credit"] },
  ];
  expect(seedsFor(texts, categories, ["noise"])).toEqual({
    seeds: [["vote", "white house", "tax", "credit"]],
    seeded: [1],
  });
  expect(seedNotices(texts, categories, ["noise"])).toEqual([
    "Lost: “unused”, “zebra” are not in the texts; “The” is on the stop list; “noise” is dropped, so it has no seed left.",
  ]);
});
