import type { Coding } from "../../../shared/codes.ts";
import type { Corpus } from "../../../shared/corpus.ts";
import { FILTER_OPTIONS } from "../../../shared/filter-options.ts";
import { THREADS_OPTION } from "../../../shared/fit-options.ts";
import { textOption } from "../../../shared/option.ts";
import type { Project } from "../../../shared/project.ts";
import { READ_OPTIONS } from "../../../shared/read-options.ts";
import { contentOf } from "../../codes/carry.ts";
import { requireCodes } from "../../codes/columns.ts";
import { countCodes, staleness } from "../../codes/counts.ts";
import { filtered } from "../../documents/subset.ts";
import { loadEngine } from "../../engine/node.ts";
import { blankRows, codedRows, codedWorkbook, codesRecord } from "../../exports/coded.ts";
import { csv } from "../../exports/csv.ts";
import { workbook } from "../../exports/workbook.ts";
import { code, withOthers } from "../../jobs/code.ts";
import { REVIEW_OPTIONS, toReview } from "../../node/coding.ts";
import { writeAtomically } from "../../node/disk.ts";
import { openMeasured } from "../../node/open.ts";
import { wordCodeNotice } from "../../notices/codes.ts";
import { describeCounts } from "../coding.ts";
import { command, notify } from "../command.ts";
import { readFor } from "../inputs.ts";

const isWorkbook = (path: string): boolean => /\.xlsx$/i.test(path);

async function openCoded(path: string, options: { threads: number | null }): Promise<Project> {
  return (await code(() => loadEngine(options), await openMeasured(path, options))).model;
}

export const codes = command({
  name: "codes",
  operands: "MODEL [FILE...]",
  summary: "Count the codes. With files, code those documents as the model's own are coded.",
  options: {
    out: textOption("out", "Output", "Also write a row for each document, as .csv or .xlsx."),
    threads: THREADS_OPTION,
    ...FILTER_OPTIONS,
    ...READ_OPTIONS,
  },
  async run([path, ...paths], options) {
    let project = await openCoded(path, options);
    if (paths.length > 0 || options.out || !countCodes(project)) requireCodes(project);
    if (paths.length > 0) {
      const { corpus } = await readFor(project, paths, options);
      project = await withOthers(await loadEngine(options), project, corpus);
    }
    project = filtered(project, options);
    const [corpus, coding] = [project.corpus, project.coding as Coding];
    const counts = countCodes(project) as NonNullable<ReturnType<typeof countCodes>>;
    const notices = corpus ? staleness(corpus, coding).map(wordCodeNotice) : [];
    notify(...notices);
    if (options.out && corpus) {
      await writeAtomically(
        options.out,
        isWorkbook(options.out)
          ? await codedWorkbook(corpus, coding)
          : csv(codedRows(corpus, coding)),
      );
    }
    return {
      json: { ...codesRecord(corpus, coding, counts), notices },
      text: describeCounts(counts).join("\n"),
    };
  },
});

export const review = command({
  name: "review",
  operands: "MODEL",
  summary: "List documents for a person to code: to teach the codes, or to check them.",
  options: {
    ...REVIEW_OPTIONS,
    out: textOption("out", "Output", "Write them as a sheet to fill in, .csv or .xlsx."),
    threads: THREADS_OPTION,
  },
  async run([path], options) {
    const project = await openCoded(path, options);
    const documents = toReview(project, options);
    const corpus = project.corpus as Corpus;
    const { out } = options;
    if (out) {
      const rows = blankRows(corpus, project.coding as Coding, documents);
      await writeAtomically(
        out,
        isWorkbook(out) ? await workbook([{ name: "Documents", rows }]) : csv(rows),
      );
    }
    const line = (d: number): string =>
      `${corpus.documentIds[d]}\t${contentOf(corpus, d).replace(/\s+/g, " ")}`;
    return {
      json: { documentIds: documents.map((d) => corpus.documentIds[d]) },
      text: out ? `Saved ${out}` : documents.map(line).join("\n"),
    };
  },
});
