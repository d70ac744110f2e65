import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import * as api from "../../web/api.ts";
import { execute } from "../../web/cli/command.ts";
import { exportModel } from "../../web/cli/commands/export.ts";
import { sentPlace } from "../../web/panels/share/sent-place.ts";
import { encodeLink } from "../../web/saved/link.ts";
import { PAYLOAD } from "../../web/saved/marks.ts";
import { PARTS } from "../../web/saved/withhold.ts";
import { asCsv, plantedTexts, scratch } from "../support/corpus.ts";

// A marker is planted in every place where a user can put text, and looked for in all that is sent.

/** Each marker must be gone when any one of its parts is left out. */
const MARKERS = {
  zqtext: ["texts"],
  zqtextcolumn: ["texts"],
  zqdropped: ["texts"],
  zqstop: ["texts"],
  zqvalidation: ["texts", "titles"],
  zqvalidfile: ["texts", "titles", "metadata"],
  // In digits, which are not counted as words.
  7700110022: ["titles"],
  zqid: ["titles"],
  zqcell: ["metadata"],
  zqcolumn: ["metadata"],
  zqfile: ["titles", "metadata"],
  zqfolder: ["metadata"],
  zqnote: ["notes"],
  zqseed: ["notes", "texts"],
};

// A seed that is not in the texts gives a warning.
vi.spyOn(process, "emitWarning").mockImplementation(() => undefined);

const path = scratch();
function write(name, content) {
  mkdirSync(dirname(path(name)), { recursive: true });
  return path(name, content);
}

const rows = plantedTexts(160).map(({ text, desk }, d) => ({
  title: `A heading about the day ${d} of 7700110022`,
  zqcolumn: `zqcell-${desk}`,
  zqtextcolumn: `${text} zqstop zqdropped${d === 5 ? " zqtext" : ""}`,
}));
const validation = write("zqvalidfile.txt", "army zqvalidation war\nwheat farm\nbank loan");

const CORPORA = {
  "tables in folders": () => {
    write("tables/zqfolder-a/zqfile-a.csv", asCsv(rows.slice(0, 80)));
    write("tables/zqfolder-b/zqfile-b.csv", asCsv(rows.slice(80)));
    return { file: "tables", absent: ["zqid"] };
  },
  "a table with ids": () => {
    write("table.csv", asCsv(rows.map((row, d) => ({ id: `zqid-${d}`, ...row }))));
    return { file: "table.csv", absent: ["zqfile", "zqfolder"] };
  },
  "texts in folders": () => {
    for (const [d, row] of rows.entries())
      write(`letters/zqfolder-${d % 2}/zqid-${d}.txt`, row.zqtextcolumn);
    const absent = ["zqfile", "zqcell", "zqcolumn", "zqtextcolumn", "7700110022"];
    return { file: "letters", absent };
  },
};

/** A file's text, with any project inside it unpacked. */
function unpacked(text) {
  if (!text.includes(PAYLOAD)) return text;
  const packed = Buffer.from(text.split(PAYLOAD).at(-1).split("<")[0], "base64");
  return `${text.replace(/[\w+/]{2000,}/g, "")} ${gunzipSync(packed.subarray(16))}`;
}

const found = (text) =>
  Object.keys(MARKERS).filter((marker) => text.toLowerCase().includes(marker));

const allowed = (without) => {
  const out = without.includes("documents") ? [...without, "titles", "metadata", "texts"] : without;
  return Object.keys(MARKERS).filter(
    (marker) => !MARKERS[marker].some((part) => out.includes(part)),
  );
};

describe.each(Object.keys(CORPORA))("%s", async (kind) => {
  const { file, absent } = CORPORA[kind]();
  const reading = await api.read([path(file)], { passages: 30, stopWords: "the and zqstop" });
  const learned = await api.fit(reading, {
    epochs: 3,
    threads: 1,
    minDocuments: 5,
    drop: "zqdropped",
    validation,
    seeds: [{ name: "Farming", seeds: ["wheat", "zqseed"] }],
  });
  const { model: edited } = await api.edit(learned, { merge: [[1, 2]] }, { threads: 1 });
  const [first] = edited.fit.model.ids;
  const project = {
    ...edited,
    annotations: { [first]: { name: "", note: "zqnote", hidden: false } },
  };
  const model = path(`${file}.espalier`);
  await api.save(project, model);

  async function exported(as, without, ...more) {
    const flags = without.length > 0 ? ["--without", without.join(), ...more] : more;
    await execute(exportModel, [
      model,
      "--as",
      as,
      "--out",
      path("out"),
      "--threads",
      "1",
      ...flags,
    ]);
    return unpacked(readFileSync(path("out"), "utf8"));
  }

  test("with nothing left out, the search finds every marker that was planted", async () => {
    const planted = Object.keys(MARKERS).filter((marker) => !absent.includes(marker));
    expect(found(await exported("html", []))).toEqual(planted);
  });

  test.each(PARTS)(
    "without %s, no page, report, table or address has a trace of them",
    async (part) => {
      const kinds =
        kind === "tables in folders" ? exportModel.options.as.choices : ["html", "report"];
      for (const as of kinds) {
        const text = await exported(as, [part]).catch((error) => {
          expect(error.message).toMatch(/saved without its documents|log was left out/);
          return "";
        });
        expect(allowed([part]), as).toEqual(expect.arrayContaining(found(text)));
      }
      const [{ name: column, values: cells }] = project.corpus.metadata.slice(-1);
      const filter = ["--where", `${column}!=${cells.at(-1)}`, "--containing", "zqtext|army"];
      const report = await exported("report", [part], ...filter);
      expect(allowed([part]), "filtered").toEqual(expect.arrayContaining(found(report)));
      for (const { name, values } of project.corpus.metadata) {
        const place = {
          view: "metadata",
          by: name,
          group: values[0],
          versus: values[1],
          cluster: name,
          word: "zqtext",
          where: `${name}=${values[0]}`,
          containing: "zqtext",
        };
        expect(allowed([part])).toEqual(
          expect.arrayContaining(found(sentPlace(project, place, [part]))),
        );
      }
    },
  );

  test("a link has no marker at all", async () => {
    const body = (await encodeLink(project)).replace(/^\d+\./, "");
    const json = String(gunzipSync(Buffer.from(body, "base64url")));
    expect([json.includes("Farming"), found(json)]).toEqual([true, []]);
  });

  test("the view keeps its column and group while the metadata goes", () => {
    const { name, values } = project.corpus.metadata[0];
    const place = { view: "metadata", by: name, group: values[0] };
    expect(Object.fromEntries(new URLSearchParams(sentPlace(project, place, ["texts"])))).toEqual(
      place,
    );
  });
});
