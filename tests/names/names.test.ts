import { randomLcg, range } from "d3";
import { expect, test } from "vitest";
import { edit, fit, read } from "../../build/node/api.js";
import { chooseNames } from "../../web/names/choose.ts";
import { phraseFinder } from "../../web/names/phrases.ts";
import { namesInAnswer, namingPrompt } from "../../web/names/prompt.ts";
import { linkModelOf } from "../../web/topics/link-model.ts";
import { topicsOf } from "../../web/topics/sources.ts";

const STOPS = ["the", "in", "on", "a", "was", "and", "of", "my"];
const phrasesIn = (texts, vocabulary) =>
  phraseFinder({ language: "en", stopWords: STOPS, phrases: [], cleaning: [] }, vocabulary)(
    texts,
    new Set(vocabulary),
  )
    .map(({ text }) => text)
    .sort();

test("a phrase keeps its hyphen, is whole, and is in three documents", () => {
  const texts = [
    "The check-in fee was high",
    "A check-in fee. Rude staff",
    "Check-in fee and rude staff",
    "High, on time",
  ];
  expect(phrasesIn(texts, ["check", "fee", "rude", "staff", "high", "time"])).toEqual([
    "check-in fee",
  ]);
});

test("a phrase crosses no punctuation and holds no word that is not modelled", () => {
  const texts = range(4).map(() => "Late flight, lost bag. Mary Smith complained");
  expect(phrasesIn(texts, ["late", "flight", "lost", "bag", "complained"])).toEqual([
    "complained",
    "late flight",
    "lost bag",
  ]);
});

test.each([
  ["Sadly the flight was delayed by hours", "flight delayed", "flight was delayed"],
  ["How to reset my passcode?", "reset passcode", "reset my passcode"],
  ["Routes in asp.net fail", "asp net", "asp.net"],
  ["It amends the Truth in Lending law", "truth lending", "Truth in Lending"],
])("%j gives a whole phrase", (text, words, phrase) => {
  const found = phrasesIn([text, text, text], words.split(" "));
  expect(found.filter((one) => /[ .]/.test(one))).toEqual([phrase]);
});

test.each([
  ["the Federal Food, Drug, and Cosmetic Act", "federal food"],
  ["I want to order a new one", "order new"],
  ["He won the games in 2016", "games"],
  ["It was a 2 hour flight", "hour flight"],
])("%j gives no fragment", (text, words) => {
  expect(phrasesIn([text, text, text], words.split(" ")).join()).not.toContain(" ");
});

test("variants of a phrase do not add up to three documents", () => {
  const texts = [
    "A lost bag.",
    "I lost my bag.",
    "They lost the bag.",
    "lost",
    "lost",
    "bag",
    "bag",
  ];
  expect(phrasesIn(texts, ["lost", "bag"])).toEqual(["bag", "lost"]);
});

test("the phrase that opens one topic's name is in no other's", () => {
  const nominee = (id, texts) => ({
    id,
    kind: "topic",
    words: [],
    candidates: texts.map((text, i) => ({
      text,
      words: text.split(" "),
      typical: 1 - i / 10 - id / 100,
      distinctive: 1,
    })),
  });
  const nominees = [
    nominee(1, ["cabin crew", "friendly"]),
    nominee(2, ["on time", "cabin crew", "early"]),
  ];
  expect(chooseNames(nominees, () => () => 0)).toEqual({
    1: "cabin crew, friendly",
    2: "on time, early",
  });
});

test("nodes with the same candidates get different names", () => {
  const candidates = ["oil prices", "crude", "barrel", "supply"].map((text, i) => ({
    text,
    words: text.split(" "),
    typical: 1 / (i + 1),
    distinctive: 0.5,
  }));
  const nominees = range(1, 7).map((id) => ({ id, kind: "topic", words: ["oil"], candidates }));
  const names = Object.values(chooseNames(nominees, () => () => 0));
  expect(new Set(names.map((name) => name.split(", ").sort().join())).size).toBe(6);
  expect(names[0]).toMatch(/^oil prices/);
});

const SUBJECTS = [
  ["stopped working", "battery charger screen button cable speaker"],
  ["late delivery", "parcel courier driver doorstep tracking warehouse"],
  ["refund policy", "money receipt bank invoice credit payment"],
];
const random = randomLcg(0.3);
const texts = range(450).map((d) => {
  const [phrase, words] = SUBJECTS[d % 3];
  const some = words.split(" ").filter(() => random() < 0.6);
  return `${random() < 0.7 ? `It was ${phrase}. ` : ""}The ${some.join(", the ")}, doesn t. Number ${"abcdefghij"[d % 10]}x${d}`;
});
const blob = new Blob([JSON.stringify(texts.map((text) => ({ text })))]);
const project = await fit(await read([{ name: "a.json", blob }]), { topics: 3, threads: 1 });
const namesOf = (explored) => topicsOf(explored).all.map(({ name }) => name);

test("topics are named by their planted phrases, in a link too", () => {
  const first = namesOf(project).map((name) => name.split(", ")[0]);
  expect(first.sort()).toEqual(SUBJECTS.map(([phrase]) => phrase).sort());
  expect(namesOf(project).join()).not.toContain("doesn");
  expect(namesOf(linkModelOf(project))).toEqual(namesOf(project));
});

test("an edit keeps the names that still fit, and none keeps a dropped word", async () => {
  const { model } = await edit(project, { drop: ["late"] }, { threads: 1 });
  const others = namesOf(project).filter((name) => !name.includes("late"));
  expect(others).toHaveLength(2);
  expect(namesOf(model)).toEqual(expect.arrayContaining(others));
  expect(namesOf(model).join()).not.toContain("late");
});

test("a theme that is mostly one topic takes the name that the user gives it", () => {
  const [{ id, parts }] = project.outline.joins;
  const renamed = {
    ...project,
    foundNames: { ...project.foundNames, [id]: parts[0] },
    annotations: { [parts[0]]: { name: "Faults", note: "", hidden: false } },
  };
  expect(topicsOf(renamed).node(id).name).toBe("Faults");
});

test("the prompt quotes the texts only when it is given them", () => {
  const topics = topicsOf(project);
  expect(namingPrompt(topics, topics.all, null)).not.toMatch(/^> /m);
  expect(namingPrompt(topics, topics.all, project.corpus).match(/^> /gm)).toHaveLength(9);
});

test.each([
  "Here you are:\n\n1: Lost bags\n12: Check-in fees\n99: No such topic",
  "- **Topic 1:** Lost bags\n- **Theme 12** – “Check-in fees”",
  "| Topic | Name |\n|---|---|\n| 1 | Lost bags |\n| 12 | Check-in fees |",
  '{"1": "Lost bags", "12": "Check-in fees"}',
  "1. Topic 1: Lost bags\n2. Topic 12: Check-in fees",
])("an answer is read however it is laid out: %j", (answer) => {
  expect([...namesInAnswer(answer, (id) => id < 20)]).toEqual([
    [1, "Lost bags"],
    [12, "Check-in fees"],
  ]);
});
