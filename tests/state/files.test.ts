import { expect, test } from "vitest";
import { bytesOf } from "../../web/worker/files.ts";

test("a large folder is read a few files at a time, in order, and only once", async () => {
  let [open, most, reads] = [0, 0, 0];
  const files = Array.from({ length: 1000 }, (_, i) => ({
    size: 1,
    async arrayBuffer() {
      reads++;
      most = Math.max(most, ++open);
      await new Promise((resolve) => setTimeout(resolve, i % 2));
      open--;
      return Uint8Array.of(i).buffer;
    },
  }));
  await bytesOf(files);
  expect((await bytesOf(files)).map(([byte]) => byte)).toEqual(files.map((_, i) => i % 256));
  expect([most > 1 && most <= 100, reads]).toEqual([true, 1000]);
});
