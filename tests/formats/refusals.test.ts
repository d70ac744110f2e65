import { strToU8, zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { LIMITS } from "../../shared/limits.ts";
import { patternOf } from "../../web/documents/mentions.ts";
import { inputFiles, read, summarise } from "../support/read.ts";

const binary = (start) => Buffer.from(start.padEnd(600, "\0"), "latin1");
const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
const workbook = (cells) =>
  zip({
    "xl/workbook.xml": '<workbook><sheet name="a" id="r"/></workbook>',
    "xl/_rels/workbook.xml.rels": '<a><Relationship Id="r" Target="s.xml"/></a>',
    "xl/s.xml": `<worksheet>${cells}</worksheet>`,
  });
const [DOCX] = Object.values(inputFiles("docx-footnotes"));
const OFFICE = "\xd0\xcf\x11\xe0";

test.each([
  ["a.xls", binary(OFFICE), /old.*Office.*Save it as/],
  ["a.msg", binary(OFFICE), /Outlook.*\.eml/],
  ["a.pst", binary("!BDN"), /Outlook.*mbox/],
  ["a.m4a", binary("\0\0\0\x18ftypM4A "), /recording.*transcript/],
  ["a.heic", binary("\0\0\0\x18ftypheic"), /picture.*OCR/],
  ["a.numbers", zip({ "Index/Document.iwa": "" }), /Numbers.*Export/],
  ["a.qza", zip({ VERSION: "QIIME 2" }), /QIIME.*export/],
  ["a.biom", binary("\x89HDF"), /BIOM.*biom convert/],
  ["page.xls", "<html><table></table></html>", /web page.*save it as/],
  ["a.gdoc", '{"doc_id": "1"}', /link.*Download/],
  ["a.docx", DOCX.subarray(0, DOCX.length / 2), /cut short\. Download/],
])("%s is refused with its kind and the cure", (name, bytes, message) =>
  expect(read({ [name]: bytes })).rejects.toThrow(message),
);

test("files that are refused for one cause are named together", async () => {
  const pictures = [1, 2, 3].map((i) => [`${i}.jpg`, binary("\xff\xd8\xff")]);
  const texts = [1, 2, 3].map((i) => [`${i}.txt`, "The ferry left"]);
  const { notices } = await summarise(Object.fromEntries([...pictures, ...texts]));
  expect(notices[0]).toMatch(/3 files that could not be read\. 1\.jpg and 2 like it: [^:]*$/);
});

const MILLION = "a ".repeat(500_000);

test.each([
  [
    "bytes of unpacked text in a document",
    "a.docx",
    () => zip({ mimetype: "", "word/document.xml": `<t>${MILLION}</t>` }),
  ],
  ["bytes in a part of a workbook", "a.xlsx", () => workbook("<row/>".repeat(100_000))],
  ["characters in a line", "a.xlsx", () => workbook(`<row><c><v>${MILLION}</v></c></row>`)],
  [
    "blank cells in a sheet",
    "a.xlsx",
    () => workbook('<row><c r="XFD1"><v>1</v></c></row>'.repeat(20)),
  ],
  ["bytes from bzip2 or xz", "frame-xz.rda"],
  ["bytes from bzip2 or xz", "frame-bzip2.rda"],
  ["bytes in an R file", "frame.rds"],
])("there is a limit of %s (%s)", async (limit, name, make) => {
  const bytes = make?.() ?? inputFiles("r", "tests/fixtures")[name];
  const lowered = vi.spyOn(LIMITS, limit, "get").mockReturnValue(make ? 100_000 : 100);
  await expect(read({ [name]: bytes })).rejects.toThrow(`${limit} is over the limit`);
  lowered.mockRestore();
});

// Each of these outlasts a test's time if its cost grows with the square of its size.
test.each([
  ["escaped tags that never close", "&lt;a x=1 ".repeat(50_000)],
  ["scripts that never close", "<script>".repeat(100_000)],
  ["deep markup", `${"<div>".repeat(100_000)}</div>`],
  ["a very long address", `https://example.org/${"a".repeat(2_000_000)}`],
])("a text of %s is read", async (_, text) =>
  expect((await summarise({ "a.txt": `The ferry left\n${text}` })).ids).toHaveLength(2),
);

test("a search with many stars tries a long word only one way", () => {
  const pattern = patternOf([`${"*a".repeat(8)}*z`]);
  expect([pattern.test("a".repeat(300)), pattern.test(`${"a".repeat(300)}z`)]).toEqual([
    false,
    true,
  ]);
});

test("a page that is nested too deeply is refused", () =>
  expect(read({ "a.html": `<html>${"<div>".repeat(100_000)}` })).rejects.toThrow(/nesting/));

const jsonLines = (count, record) => ({
  "a.jsonl": Array.from({ length: count }, (_, i) => JSON.stringify(record(i))).join("\n"),
});

test("JSON Lines may begin with very long lines", async () => {
  const { totals } = await summarise(jsonLines(3, () => ({ text: "the ferry ".repeat(53_000) })));
  expect(totals).toEqual({ ferry: 159_000 });
});

test("keys that differ by record make no columns, and are named", async () => {
  const { metadata, notices } = await summarise(
    jsonLines(2000, (i) => ({ text: `The ferry left at ${i}`, reactions: { [`user${i}`]: 1 } })),
  );
  expect([metadata, notices[0]]).toEqual([{}, expect.stringContaining('"reactions.*"')]);
});
