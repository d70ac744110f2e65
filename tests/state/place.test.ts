import { expect, test } from "vitest";
import { readPlace, writePlace } from "../../web/state/address/place.ts";

test("a place comes back from its address, and what is not a value of its key is dropped", () => {
  const place = { open: "a b&c.espalier", embed: true, topic: 12, fold: [3, 40], word: "007" };
  expect(readPlace(writePlace({ ...place, doc: null }))).toEqual(place);
  expect(readPlace("topic=-1&doc=x&links=other&unknown=1&themes=4")).toEqual({ themes: 4 });
});
