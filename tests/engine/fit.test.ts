import { range } from "d3";
import { expect, test } from "vitest";
import { FIT_OPTIONS } from "../../shared/fit-options.ts";
import { topWords } from "../../shared/model.ts";
import { resolveOptions } from "../../shared/option.ts";
import { fit as learn } from "../../web/engine/fit.ts";
import { loadEngine } from "../../web/engine/node.ts";
import { asCsv, plantedTexts, THEMES } from "../support/corpus.ts";
import { read } from "../support/read.ts";

const { corpus } = await read({ "t.csv": asCsv(plantedTexts(900)) });
const request = (options, more = {}) => ({
  corpus,
  words: Uint32Array.from(corpus.vocabulary.keys()),
  validation: null,
  options: resolveOptions(FIT_OPTIONS, options),
  ...more,
});
const single = await loadEngine({ binary: "single" });
const threaded = await loadEngine({ threads: 3 });

test("both binaries find the planted themes, bit for bit alike", async () => {
  const [one, three] = [
    await learn(single, request({ epochs: 30 })),
    await learn(threaded, request({ epochs: 30 })),
  ];
  expect(three.fit.model).toEqual(one.fit.model);
  expect(three.measures).toEqual(one.measures);
  expect([single.threadsUsed(), threaded.threadsUsed() > 1]).toEqual([1, true]);
  for (const theme of THEMES)
    expect(
      topWords(one.fit.model).some(
        (words) => words.filter((word) => theme.includes(word)).length >= 8,
      ),
    ).toBe(true);
  expect(one.fit.validation.perplexity).toBeLessThan(0.7 * one.fit.validation.unigramPerplexity);
});

test.each(["fast", "best"])(
  "a %s run that is stopped keeps a model, and resumes to the same end",
  async (preset) => {
    const options = { preset, epochs: 300 };
    const controller = new AbortController();
    let resume: Uint8Array;
    const onEvent = (event) => {
      if (event.kind !== "checkpoint") return;
      resume = event.bytes;
      controller.abort();
    };
    const stopped = await learn(single, request(options, { checkpointSeconds: 0 }), {
      onEvent,
      signal: controller.signal,
    });
    expect(stopped).toMatchObject({ fit: { stopped: true, validation: null }, measures: null });
    expect(stopped.fit.model.weights.every(Number.isFinite)).toBe(true);
    expect((await learn(threaded, request(options, { resume }))).fit.model).toEqual(
      (await learn(threaded, request(options))).fit.model,
    );
  },
);

test("running out of memory is explained, and the engine goes on working", async () => {
  const wide = await read({ m: `2\n60000\n2\n1 1 1\n2 2 1\n` });
  const huge = {
    ...request({ model: "rs", units: 2000 }),
    corpus: wide.corpus,
    words: Uint32Array.from(range(60_000)),
  };
  await expect(learn(single, huge)).rejects.toThrow(/ran out of memory. Use fewer words/);
  expect((await learn(single, request({ epochs: 1 }))).fit.stopped).toBe(false);
});
