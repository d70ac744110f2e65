import fc from "fast-check";
import { expect, test } from "vitest";
import { maskOf, runsOf } from "../../web/networks/completion.ts";
import { readPlace, writePlace } from "../../web/state/address/place.ts";

test("any mask comes back from the address", () => {
  fc.assert(
    fc.property(fc.uint8Array({ max: 1, minLength: 2, maxLength: 80 }), (mask) => {
      const { hide } = readPlace(writePlace({ hide: runsOf(mask) }));
      expect(maskOf(hide, mask.length)).toEqual(mask);
    }),
    { seed: 1 },
  );
});
