import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { resolveOptions } from "../../shared/option.ts";
import { READ_OPTIONS } from "../../shared/read-options.ts";
import { readable } from "../../web/base/readable.ts";
import { readCorpus } from "../../web/corpus/read.ts";
import { withHyphensClosed } from "../../web/formats/documents/pdf-lines.ts";
import { fromLatex } from "../../web/formats/records/latex.ts";
import { inputFiles, mtx, read, summarise, summary } from "../support/read.ts";

const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
const textsOf = async (files) => (await summarise(files)).texts;

function pdf(content) {
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
    `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
  ];
  return `%PDF-1.4\n${objects.map((body, i) => `${i + 1} 0 obj\n${body}\nendobj\n`).join("")}trailer\n<</Root 1 0 R>>\n%%EOF`;
}

test("a PDF alone gives its paragraphs, with broken words joined", async () => {
  const lines =
    "BT /F 10 Tf 12 TL 50 700 Td (The pilot dredged the chan-) Tj (nel before) ' (dawn.) ' T* (The baker lit) ' (the oven.) ' ET";
  expect(await summarise({ "a.pdf": pdf(lines) })).toMatchObject({
    texts: ["The pilot dredged the chan-\nnel before dawn.", "The baker lit the oven."],
    totals: { channel: 1 },
  });
});

test("a bad file among others is named and passed over, and alone is refused", async () => {
  const bad = {
    "scan.pdf": pdf("0 0 9 9 re f"),
    "cut.docx": Object.values(inputFiles("office-files-docx"))[0].subarray(0, 900),
    "old.doc": Buffer.from("d0cf11e0a1b11ae1", "hex"),
  };
  const { ids, notices } = await summarise({ ...inputFiles("rtf-files"), ...bad });
  expect(ids).toHaveLength(4);
  expect(notices).toEqual([
    expect.stringMatching(
      /cut\.docx.*damaged.*old\.doc.*Save it as \.docx.*scan\.pdf.*no text layer/,
    ),
  ]);
  await expect(read({ "scan.pdf": bad["scan.pdf"] })).rejects.toThrow(
    /^scan\.pdf: .*no text layer/,
  );
});

test("a bad table among others is passed over, but a bad matrix is not", async () => {
  const table = (id) => `id,text\n${id},The ferry left the harbour at dawn\n`;
  const { ids, notices } = await summarise({
    "a.csv": table("a"),
    "b.csv": `${table("b")}c,"never closed\n`,
    "d.csv": table("d"),
  });
  expect([ids, notices[0]]).toEqual([["a", "d"], expect.stringMatching(/Left out b\.csv, line 3/)]);
  const files = {
    "m.mtx.gz": gzipSync(mtx(2, 2, "1 1 1")).subarray(0, 30),
    "vocab.txt": "a\nb",
    "titles.txt": "One\nTwo",
  };
  await expect(read(files)).rejects.toThrow(/^m\.mtx\.gz.*cut short/);
});

test("Word's and OpenDocument's texts are read with their changes accepted", async () => {
  const body =
    "<w:p><w:r><w:t>new</w:t><w:tab/></w:r><w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:r><w:instrText>PAGE</w:instrText><w:t>A &amp; B</w:t></w:r></w:p><w:p><w:r><w:t>next</w:t></w:r></w:p>";
  expect(
    await textsOf({
      "a.docx": zip({
        "[Content_Types].xml": "",
        "word/document.xml": `<w:document>${body}</w:document>`,
      }),
    }),
  ).toEqual(["new\tA & B", "next"]);
  const content =
    "<o:text><t:h>Head</t:h><t:p>one<t:s/><t:span>two</t:span><o:annotation><t:p>aside</t:p></o:annotation></t:p></o:text>";
  expect(await textsOf({ "a.odt": zip({ mimetype: "", "content.xml": content }) })).toEqual([
    "Head",
    "one two",
  ]);
});

test("RTF is read in its fonts' code pages and in Unicode, without fields' instructions", async () => {
  const rtf = String.raw`{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}}\f0 \'9cuvre {\f1 \'ec\'e8\'f0} na\u239?ve \u-3913\'3f{\field{\*\fldinst HYPERLINK x}{\fldrslt link}}{\pict 00ff}\par two}`;
  expect(await textsOf({ "a.rtf": rtf })).toEqual(["œuvre мир naïve \uf0b7link", "two"]);
});

test("a web page is read without what is hidden, and its cells do not run together", async () => {
  const html =
    "<html><nav>Menu</nav><p hidden>x</p><p>Un<b>broken</b>\n text<table><td>one<td>two</table>";
  expect(await textsOf({ page: html })).toEqual(["Unbroken text", "one", "two"]);
});

test("rolling captions give each line once, without names of cues, voices or notes", async () => {
  const vtt =
    "WEBVTT\n\nNOTE by hand\n\nintro\n00:01.000 --> 00:02.000\n \n<v Ann>the ferry<00:01.500><c> left</c>\n\n00:02.000 --> 00:03.000\nthe ferry left\nat dawn\n";
  expect(await textsOf({ "a.vtt": vtt })).toEqual(["the ferry left at dawn"]);
});

test("LaTeX's accents are applied and its commands dropped", () => {
  expect(
    fromLatex(
      String.raw`Caf{\'e} na\"{\i}ve Stra{\ss}e \v{S}koda \c ca \textit{in~vivo} 5\% $\alpha$ \cite{x}`,
    ),
  ).toBe("Café naïve Straße Škoda ça in vivo 5% α");
});

test("a gzip of several members is read whole, and one with a wrong checksum is refused", async () => {
  const members = [gzipSync("ferry rope\n"), gzipSync("cider barrel\n")];
  expect(await textsOf({ "a.txt.gz": Buffer.concat(members) })).toEqual([
    "ferry rope",
    "cider barrel",
  ]);
  members[1][members[1].length - 6] ^= 1;
  await expect(read({ "a.txt.gz": Buffer.concat(members) })).rejects.toThrow(/damaged/);
});

test("names in an archive are read in their code page", async () => {
  expect((await summarise(inputFiles("zip-cp437-names"))).ids.join()).toMatch(/Fähre.*Föhre/);
  expect(
    (await summarise(inputFiles("zip-gbk-names"))).ids.filter(
      (id) => !/^[\p{sc=Han}\w./-]+$/u.test(id),
    ),
  ).toEqual([]);
});

test("plain bytes are read as a Blob is, with no Blob made of them", async () => {
  const files = { "all.zip.gz": gzipSync(zipSync(inputFiles("office-files-docx"))) };
  const wanted = await summarise(files);
  const { Blob: original } = globalThis;
  globalThis.Blob = class extends original {
    constructor() {
      throw new Error("Some workers cannot read a Blob.");
    }
  };
  try {
    const sources = Object.entries(files).map(([name, blob]) => ({ name, blob }));
    expect(summary(await readCorpus({ sources, options: resolveOptions(READ_OPTIONS) }))).toEqual(
      wanted,
    );
  } finally {
    globalThis.Blob = original;
  }
});

test("a document past the limit is refused from its size alone", async () => {
  let slices = 0;
  const start = new Uint8Array(1 << 18).fill(32);
  start.set(strToU8("%PDF-1.4"));
  const arrayBuffer = async () => {
    slices++;
    return start.buffer;
  };
  const blob = { size: 6e8, slice: () => ({ arrayBuffer }) };
  const request = { sources: [{ name: "huge.pdf", blob }], options: resolveOptions(READ_OPTIONS) };
  await expect(readCorpus(request)).rejects.toThrow(
    /huge\.pdf: 600,000,000 bytes in a document is over the limit/,
  );
  expect(slices).toBeLessThan(10);
});

test.each([0, 6])(
  "each of many small members, packed at level %i, is read and checked",
  async (level) => {
    const texts = Array.from({ length: 120 }, (_, i) => `ferry${i} `.repeat(i).trim());
    const archive = zipSync(
      Object.fromEntries(texts.map((text, i) => [`${i}.txt`, strToU8(text)])),
      { level },
    );
    expect(await textsOf({ "a.zip": archive })).toEqual(texts);
    const checksum = Buffer.from(archive).lastIndexOf("PK\x01\x02") + 16;
    archive[checksum] ^= 1;
    await expect(read({ "a.zip": archive })).rejects.toThrow(/damaged/);
  },
);

test("a hyphen that justifying set apart still breaks its word, and a dash does not", () =>
  expect(withHyphensClosed("the state pro -\ngrams and the state -\nand no more")).toBe(
    "the state pro-\ngrams and the state -\nand no more",
  ));

test("a PDF's text runs on over its lines and pages", async () => {
  const { texts } = await summarise(inputFiles("pdf-page-break-hyphen"));
  expect(texts.join()).not.toMatch(/\f|[\p{Ll},]\n\p{Ll}/u);
});

test("a text is shown without its tags and entities", () =>
  expect(readable('<p class="a">Fish &amp; <b>chips</b></p><p>if a<b</p>')).toBe(
    "Fish & chips\n\nif a<b",
  ));
