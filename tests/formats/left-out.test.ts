import { expect, test } from "vitest";
import { resolveOptions } from "../../shared/option.ts";
import { READ_OPTIONS } from "../../shared/read-options.ts";
import { readCorpus } from "../../web/corpus/read.ts";
import { mtx, read, sourcesOf, summarise } from "../support/read.ts";

const TOTALLED = "id,ant,bee,cow,Total\na,1,2,3,6\nb,0,1,4,5\nTotal,1,3,7,11\n";

test("what is left out is recorded by its code, and can be taken in", async () => {
  const files = { "t.csv": TOTALLED };
  expect((await read(files)).leftOut).toMatchObject([{ code: "totals", taken: false }]);
  expect(await summarise(files)).toMatchObject({
    ids: ["a", "b"],
    notices: [expect.stringMatching(/2 totals.*--include totals/)],
  });
  const all = await read(files, { include: "totals" });
  expect(all.leftOut).toMatchObject([{ code: "totals", taken: true }]);
  expect([all.corpus.documentIds.length, all.corpus.vocabulary.length]).toEqual([3, 4]);
});

test("a flag with no effect is named, and one with an effect is not", async () => {
  const idle = async (files, options) =>
    (await summarise(files, options)).notices.flatMap(
      (notice) => /\((--.*)\) has no effect/.exec(notice)?.[1] ?? [],
    );
  const matrix = { "m.mtx": mtx(2, 2, "1 1 1", "2 2 1") };
  const texts = { "t.csv": "id,text\na,The ferry left the harbour\nb,The baker lit the oven\n" };
  const options = { rows: "words", textColumn: "text", phrases: true, sheet: "2" };
  expect(await idle(matrix, options)).toEqual(["--sheet", "--text-column", "--phrases"]);
  expect(await idle(texts, options)).toEqual(["--rows", "--sheet"]);
  const spoken = { transcripts: "turns", withoutSpeakers: "Tibby", keepFillers: true };
  const talk = { "t.txt": "Marlo: Um, the ferry?\nTibby: It sank.\n".repeat(3) };
  expect(await idle(talk, spoken)).toEqual([]);
  expect(await idle(texts, { ...spoken, questions: "apart", object: "x" })).toEqual([
    "--object",
    "--questions",
    "--transcripts",
    "--without-speakers",
    "--keep-fillers",
  ]);
  expect(await idle(texts, { include: "totals" })).toEqual(["--include totals"]);
});

test("a setting that a model brings is never called idle", async () => {
  const texts = { "t.csv": "id,text\na,The ferry left the harbour\nb,The baker lit the oven\n" };
  const { tokenizing } = await read(texts, { keepBoilerplate: true });
  const options = resolveOptions(READ_OPTIONS, {});
  const { notices } = await readCorpus({ sources: sourcesOf(texts), options, tokenizing });
  expect(notices.map(({ code }) => code)).not.toContain("no-effect");
});
