import { expect, test } from "vitest";
import { arePictures } from "../../web/state/check/pictures.ts";

test.each([
  ["a.png b.png", true],
  ["faces/a.png faces/b.jpg faces/README.md", true],
  ["a.png b.png c.png labels.csv .DS_Store", true],
  ["chat/_chat.txt chat/a.jpg chat/b.jpg chat/c.jpg chat/d.opus", false],
  ["notes.txt", false],
])("whether %s are pictures: %s", (names, expected) => {
  expect(arePictures(names.split(" "))).toBe(expected);
});
