import type { Corpus } from "../../../shared/corpus.ts";
import { FILTER_OPTIONS } from "../../../shared/filter-options.ts";
import { THREADS_OPTION } from "../../../shared/fit-options.ts";
import { textOption } from "../../../shared/option.ts";
import { READ_OPTIONS } from "../../../shared/read-options.ts";
import { contentOf } from "../../codes/carry.ts";
import { staleness } from "../../codes/counts.ts";
import { filtered } from "../../documents/subset.ts";
import { loadEngine } from "../../engine/node.ts";
import { blankFile, codedFile, codesRecord } from "../../exports/coded.ts";
import { workbookFor } from "../../exports/workbook.ts";
import { upToDate } from "../../jobs/code.ts";
import { REVIEW_OPTIONS, toReview } from "../../node/coding.ts";
import { writeAtomically } from "../../node/disk.ts";
import { openMeasured } from "../../node/open.ts";
import { wordCodeNotice } from "../../notices/codes.ts";
import { describeCodes } from "../coding.ts";
import { command, notify } from "../command.ts";
import { readFor } from "../inputs.ts";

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
    const opened = await openMeasured(path, options);
    const others = paths.length > 0 ? (await readFor(opened, paths, options)).corpus : undefined;
    const project = filtered(await upToDate(() => loadEngine(options), opened, others), options);
    const record = codesRecord(project);
    const { corpus, coding } = project;
    const notices = corpus && coding ? staleness(corpus, coding).map(wordCodeNotice) : [];
    notify(...notices);
    const { out } = options;
    if (out) await writeAtomically(out, await codedFile(project, workbookFor(out)));
    return { json: { ...record, notices }, text: describeCodes(project).join("\n") };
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
    const project = await upToDate(() => loadEngine(options), await openMeasured(path, options));
    const documents = toReview(project, options);
    const corpus = project.corpus as Corpus;
    const { out } = options;
    if (out) await writeAtomically(out, await blankFile(project, documents, workbookFor(out)));
    const line = (d: number): string =>
      `${corpus.documentIds[d]}\t${contentOf(corpus, d).replace(/\s+/g, " ")}`;
    return {
      json: { documentIds: documents.map((d) => corpus.documentIds[d]) },
      text: out ? `Saved ${out}` : documents.map(line).join("\n"),
    };
  },
});
