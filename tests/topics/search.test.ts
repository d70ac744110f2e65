import { expect, test } from "vitest";
import { mentioner, termsOf } from "../../web/documents/mentions.ts";
import { hitsFor } from "../../web/panels/explore/search-hits.ts";
import { readPlace } from "../../web/state/address/place.ts";
import { topicsOf } from "../../web/topics/sources.ts";
import { invent } from "../support/invent.ts";

const { project } = invent(4, 0.3);
const vocabulary = ["health care", "al qaida", "oil", "gas", "health", "e-mail"];
const topics = topicsOf({
  ...project,
  fit: { ...project.fit, model: { ...project.fit.model, vocabulary } },
  foundNames: { 3: "check-in fee, boarding pass" },
});
const hits = (typed) => hitsFor(topics, topics.cut(2), typed, true);

test.each([
  ['"health care"', "health care"],
  ["“Health Care”", "health care"],
  ["health-care", "health care"],
  ["al-qaida", "al qaida"],
  ["e mail", "e-mail"],
  ["oil | gas", "oil|gas"],
  ['"health c"', "health c"],
  ["heal", "health care"],
])("the search for %s offers %s first", (typed, word) => {
  expect(hits(typed)[0].word).toBe(word);
});

test("a topic is found by the name that was made for it, and signs alone find nothing", () => {
  expect(hits("check in").flatMap(({ node }) => node?.id ?? [])).toEqual([3]);
  expect([hits('""'), hits("|")]).toEqual([[], []]);
});

test.each(['"health care"', "health-care", "health care", "oil|health-care"])(
  "%s is found in texts however they join its words",
  (typed) => {
    const texts = ["Health care now", "a health-care bill", "health and care", "healthcare"];
    const has = mentioner({ texts, titles: null }, termsOf(typed));
    expect(texts.map((_, d) => has(d))).toEqual([true, true, false, false]);
  },
);

test.each([
  ["branch=4", { view: "tree", topic: 4 }],
  ["view=tree&links=weight", { view: "links" }],
  ["topic=2&islands=1", { view: "links", topic: 2 }],
  ["view=mask&links=weight&branch=4", { view: "mask" }],
])("the older address %s opens where that is shown", (address, place) => {
  expect(readPlace(address)).toEqual(place);
});
