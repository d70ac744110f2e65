import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { FIT_OPTIONS } from "../../shared/fit-options.ts";
import { VOCABULARY_OPTIONS } from "../../shared/vocabulary-options.ts";
import * as api from "../../web/api.ts";
import { execute } from "../../web/cli/command.ts";
import { exportModel } from "../../web/cli/commands/export.ts";
import { filtered } from "../../web/documents/subset.ts";
import { copyWithout } from "../../web/jobs/measure.ts";
import { measurerFor } from "../../web/node/measurer.ts";
import { sentPlace } from "../../web/panels/share/sent-place.ts";
import { contentOf } from "../../web/saved/container.ts";
import { encodeLink } from "../../web/saved/link.ts";
import { PAYLOAD } from "../../web/saved/marks.ts";
import { topics as schema, validate } from "../../web/saved/schema.ts";
import { PARTS } from "../../web/saved/withhold.ts";
import { asCsv, plantedTexts, scratch } from "../support/corpus.ts";
import { ALWAYS, BY_WORD, NEVER, WITH_PARTS } from "./fields.ts";

// A marker is planted in every place where a user's data can sit, and looked for in all that is sent.

/** Each marker must be gone when any one of these is left out. "filter" leaves out the sixth row. */
const MARKERS = {
  // Once, and twice. Both are modelled.
  zqonce: ["texts", "filter"],
  zqtwice: ["texts"],
  // Often, but only in the sixth row.
  zqsixth: ["filter"],
  zqformed: ["texts", "filter"],
  zqtextcolumn: ["texts"],
  zqdropped: ["texts", "filter"],
  zqstop: ["texts", "filter"],
  zqvalidation: ["texts", "titles", "filter"],
  zqvalidfile: ["texts", "titles", "metadata", "notes"],
  zqtitle: ["titles", "documents"],
  zqid: ["titles", "metadata"],
  zqcell: ["metadata"],
  zqcolumn: ["metadata"],
  zqfile: ["metadata"],
  zqfolder: ["metadata"],
  zqnote: ["notes"],
  zqseed: ["notes", "texts"],
  zqpath: ["always"],
};

// A seed that is not in the texts gives a warning.
vi.spyOn(process, "emitWarning").mockImplementation(() => undefined);
// So does a figure that a report must do without.
vi.spyOn(process.stderr, "write").mockImplementation(() => true);

const root = scratch();
const path = (name) => root(`zqpath/${name}`);
function write(name, content) {
  mkdirSync(dirname(path(name)), { recursive: true });
  return root(`zqpath/${name}`, content);
}

const EXTRAS = {
  5: "zqonce zqsixth zqsixth zqsixth zqsixth's zqstop zqdropped zqformed",
  6: "zqtwice zqtwice zqform zqform zqform zqform",
};
const rows = plantedTexts(120).map(({ text, desk }, d) => {
  const title = `A zqtitle about day ${d}`;
  const body = `${text} ${EXTRAS[d] ?? ""}`;
  return {
    title,
    zqcolumn: `zqcell-${desk}`,
    row: d === 5 ? "out" : "in",
    zqtextcolumn: [body, `${title.toUpperCase()} - ${body}`, `${body} See ${title} too.`][d % 3],
  };
});
const validation = write("zqvalidfile.txt", "army zqvalidation war\nwheat farm\nbank loan");

const CORPORA = {
  "tables in folders": () => {
    const files = ["a", "b"].map((half, i) =>
      write(`zqfile/zqfolder-${half}/zqfile-${half}.csv`, asCsv(rows.slice(60 * i, 60 * i + 60))),
    );
    return { files, where: "row=in", absent: ["zqid"] };
  },
  "a table with ids, and its titles after its texts": () => {
    const table = asCsv(rows.map((row, d) => ({ email: `zqid-${d}@example.org`, ...row })));
    const how = { textColumn: "zqtextcolumn,title" };
    return { files: [write("zqfile.csv", table)], how, where: "row=in", absent: ["zqfolder"] };
  },
  "texts in folders": () => {
    for (const [d, { zqtextcolumn: text, row }] of rows.entries())
      write(`letters/zqfolder-${row}/zqid-${d}.txt`, text.replace(/zqtitle/i, ""));
    const absent = ["zqfile", "zqcell", "zqcolumn", "zqtextcolumn", "zqtitle"];
    return { files: [path("letters")], where: "folder=zqfolder-in", absent };
  },
};

/** A file's text, with any project inside it unpacked. */
function unpacked(text) {
  if (!text.includes(PAYLOAD)) return text;
  const packed = Buffer.from(text.split(PAYLOAD).at(-1).split("<")[0], "base64");
  return `${text.replace(/[\w+/]{2000,}/g, "")} ${gunzipSync(packed.subarray(16))}`;
}

function found(text) {
  const present = new Set(text.toLowerCase().match(/zq[a-z]+/g));
  return Object.keys(MARKERS).filter((marker) => present.has(marker));
}

const lacking = (without) =>
  without.includes("documents") ? [...without, "titles", "metadata", "texts"] : without;

const leaks = (text, without) =>
  found(text).filter((marker) =>
    MARKERS[marker].some((part) => [...lacking(without), "always"].includes(part)),
  );

const combinations = PARTS.reduce(
  (all, part) => all.flatMap((parts) => [parts, [...parts, part]]),
  [[]],
);

const expand = (field) => {
  const [, before, list, after] = /^(.*?)\{(.*?)\}(.*)$/.exec(field) ?? [];
  return list ? list.split(",").flatMap((key) => expand(before + key + after)) : [field];
};
const listed = (text) => text.trim().split(/\s+/).flatMap(expand);

/** The paths of a schema's leaves, through lists and records. */
function fieldsOf({ entries, wrapped, item, value, options }, at = "") {
  const inner = wrapped ?? item ?? value;
  if (inner) return fieldsOf(inner, at);
  if (options?.[0]?.entries) return options.flatMap((option) => fieldsOf(option, at));
  const keys = Object.keys(entries ?? {});
  return keys.length
    ? keys.flatMap((key) => fieldsOf(entries[key], at ? `${at}.${key}` : key))
    : [at];
}

/** Whether a project has anything at a field. */
function holds(value, [key, ...rest]) {
  if (!value) return false;
  if (Array.isArray(value)) return value.some((item) => !key || holds(item, [key, ...rest]));
  if (!key) return value.length !== 0;
  return key in value
    ? holds(value[key], rest)
    : Object.keys(value).some((id) => /^\d+$/.test(id) && holds(value[id], [key, ...rest]));
}

test("every saved field is classed in fields.ts", () => {
  const kept = listed(ALWAYS + BY_WORD);
  const left = listed([...Object.values(WITH_PARTS), NEVER].join(" "));
  const fields = fieldsOf(schema);
  const under = (field, above) => `${field}.`.startsWith(`${above}.`);
  expect(
    fields.filter((field) => !kept.includes(field) && !left.some((one) => under(field, one))),
  ).toEqual([]);
  expect([...kept, ...left].filter((one) => !fields.some((field) => under(field, one)))).toEqual(
    [],
  );
  // Options go with every copy, so none may hold a path or a word.
  const options = Object.values({ ...FIT_OPTIONS, ...VOCABULARY_OPTIONS });
  expect(options.filter(({ kind }) => kind === "text" || kind === "list")).toEqual([]);
});

function codingFor({ corpus }) {
  const answers = [{ document: 7, yes: ["Farming"], no: ["zqpath"] }];
  const codebook = [{ name: "Farming", seeds: ["wheat", "zqonce", "zqseed"] }];
  const ones = new Uint8Array(corpus.counts.documents).fill(1);
  const learned = { forms: ["zqonce", "wheat"], cues: ["zqtwice", "zqonce"] };
  const quotations = [{ document: 7, start: 1, end: 5 }];
  return {
    codes: [{ ...codebook[0], ...learned, has: ones, chances: ones, quotations }],
    answers,
    earlier: [{ id: "zqpath", text: "zqpath", yes: [], no: [] }],
    check: { answers, second: answers, codebook, answered: 1, outgrown: false, size: 50 },
    vectors: false,
    pending: false,
    summary: null,
  };
}

/** Its findings repeat a part of each kind, and its figure and quotation give away more. */
function reportOn({ corpus }, topic) {
  const [column] = corpus.metadata;
  const repeated = [corpus.titles?.[0], corpus.documentIds[0], column.name, column.values[0]];
  const wishes = { column: column.name, group: column.values[0] };
  const text = `${repeated.join("; ")}. Someone wrote zqtwice. zqnote`;
  const kinds = ["results", "codes", "themes", "contrast", "tree", "methods", "topics"];
  return {
    title: `On ${repeated.join(" and ")}`,
    sections: kinds.map((kind, id) => ({ id, kind, title: text, text, wishes })),
    themes: 1000,
    quotations: { [topic]: ["zqonce zqsixth zqsixth", corpus.titles?.[2] ?? "wheat"] },
    grey: false,
  };
}

const measurer = measurerFor({ threads: 1 });

describe.each(Object.keys(CORPORA))("%s", async (kind) => {
  const { files, how, where, absent } = CORPORA[kind]();
  const reading = await api.read(files, {
    passages: 30,
    stopWords: "the and zqstop",
    groupForms: true,
    language: "en",
    ...how,
  });
  const learned = await api.fit(reading, {
    epochs: 3,
    threads: 1,
    topics: 6,
    minDocuments: 1,
    maxShare: 1,
    drop: "zqdropped",
    validation,
    seeds: [{ name: "Farming", seeds: ["wheat", "zqseed"] }],
  });
  const [first, ...others] = learned.fit.model.ids;
  const { model: edited } = await api.edit(
    learned,
    { merge: [others.slice(-2)], add: ["zqonce", "zqsixth"].map((word) => ({ id: first, word })) },
    { threads: 1 },
  );
  const { options, validation: score } = edited.fit;
  const figures = { units: 1, connections: 1, coherence: 0, diversity: 1, seconds: 1 };
  const scores = { validation: score, test: null, paperEstimate: null };
  const project = {
    ...edited,
    fileName: edited.name,
    corpus: {
      ...edited.corpus,
      vectors: { size: 1, values: Int8Array.of(127, -127), words: ["zqonce", "zqsixth"] },
      embeddings: { size: 1, values: new Int8Array(edited.corpus.counts.documents).fill(127) },
    },
    fit: { ...edited.fit, heldOut: Uint32Array.of(9) },
    introduction: "zqnote",
    foundNames: { [first]: "Zqsixth’s farm, the ZQONCE affair" },
    annotations: { [first]: { name: "", note: "zqnote", hidden: false } },
    comparisons: [{ options, sweep: false, ...figures, ...scores, topics: [["zqonce", "war"]] }],
    coding: codingFor(edited),
    report: reportOn(edited, first),
  };
  const model = root(`${files.length}-${absent.length}.espalier`);
  await api.save(project, model);

  async function exported(as, without, ...more) {
    const flags = without.length > 0 ? ["--without", without.join(), ...more] : more;
    await execute(exportModel, [
      model,
      "--as",
      as,
      "--out",
      root("out"),
      "--threads",
      "1",
      ...flags,
    ]);
    return unpacked(readFileSync(root("out"), "utf8"));
  }

  test("with nothing left out, the search finds every marker that was planted, but no path", async () => {
    const planted = Object.keys(MARKERS).filter((marker) => !absent.includes(marker));
    expect(found(String(Buffer.concat([...contentOf(project)])))).toEqual(planted);
    expect(found(await exported("html", []))).toEqual(planted.slice(0, -1));
  });

  test("no combination of parts, with or without a filter, gives away another", async () => {
    for (const without of combinations) {
      for (const some of [[], ["filter"]]) {
        const given = some.length > 0 ? filtered(project, { where }) : project;
        const copy = await copyWithout(measurer, given, without);
        const about = String([...without, ...some]);
        expect(validate(copy), about).toBeTypeOf("object");
        const text = String(Buffer.concat([...contentOf(copy)]));
        expect(leaks(text, [...without, ...some]), about).toEqual([]);
        const gone = Object.entries(WITH_PARTS).flatMap(([parts, fields]) =>
          parts.split(" ").some((part) => lacking(without).includes(part)) ? listed(fields) : [],
        );
        const left = [...gone, ...listed(NEVER)].filter((field) => holds(copy, field.split(".")));
        expect(left, about).toEqual([]);
      }
    }
  });

  if (how)
    test("the project has something in every field that a part takes away", async () => {
      const { posteriors } = await copyWithout(measurer, project, ["texts"]);
      const fields = listed([...Object.values(WITH_PARTS), NEVER].join(" "));
      expect(
        fields.filter((field) => !holds({ ...project, posteriors }, field.split("."))),
      ).toEqual([]);
    });

  test.each([...PARTS, "filter"])(
    "without %s, no page, report, table or address has a trace of them",
    async (part) => {
      const [without, flags] = part === "filter" ? [[], ["--where", where]] : [[part], []];
      const kinds = kind === "tables in folders" ? exportModel.options.as.choices : ["report"];
      // The user's own script for a filter needs the paths and the words that were typed.
      for (const as of kinds.filter((one) => one !== "commands" || part !== "filter")) {
        const text = await exported(as, without, ...flags).catch((error) => {
          expect(error.name, error.message).toBe("InputError");
          expect(as, error.message).not.toMatch(/^(html|report|topics|words|parameters)$/);
          return "";
        });
        expect(leaks(text, [part]), as).toEqual([]);
      }
      if (part === "filter") return;
      const word = part === "titles" ? "zqtitle" : "zqonce";
      const report = await exported(
        "report",
        without,
        "--where",
        where,
        "--containing",
        `${word}|army`,
      );
      expect(leaks(report, without), "filtered").toEqual([]);
      const copy = await copyWithout(measurer, project, without);
      for (const { name, values } of project.corpus.metadata) {
        const [group, versus] = values;
        const filter = { where: `${name}=${group}`, containing: word };
        const place = {
          view: "metadata",
          by: name,
          group,
          versus,
          cluster: name,
          word,
          ...filter,
          search: group,
          list: word,
        };
        expect(leaks(sentPlace(copy, place, without), without), name).toEqual([]);
      }
    },
  );

  test("a link gives away no part", async () => {
    const body = (await encodeLink(project)).replace(/^\d+\./, "");
    const json = String(gunzipSync(Buffer.from(body, "base64url")));
    expect([json.includes("Farming"), leaks(json, PARTS)]).toEqual([true, []]);
  });

  test("the view keeps its column and group while the metadata goes", async () => {
    const { name, values } = project.corpus.metadata[0];
    const place = { view: "metadata", by: name, group: values[0] };
    const sent = sentPlace(await copyWithout(measurer, project, ["texts"]), place, ["texts"]);
    expect(Object.fromEntries(new URLSearchParams(sent))).toEqual(place);
  });
});
