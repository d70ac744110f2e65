import { readFile } from "node:fs/promises";
import { InputError } from "../../../shared/errors.ts";
import { type Filter, filterIn } from "../../../shared/filter-options.ts";
import type { Exploration } from "../../../shared/project.ts";
import { namesIn } from "../../../shared/report-options.ts";
import type { Themes } from "../../../shared/theme-options.ts";
import { filtered } from "../../documents/subset.ts";
import { ROOT } from "../../engine/node.ts";
import { EXPORTS, type ExportKind } from "../../exports/kinds.ts";
import { reportPage } from "../../exports/report/html.ts";
import { workbookFor } from "../../exports/workbook.ts";
import {
  copyWithout,
  forTables,
  type Measurer,
  measured,
  posteriorsFor,
} from "../../jobs/measure.ts";
import { reportFor } from "../../jobs/report.ts";
import { openFile, writeAtomically } from "../../node/disk.ts";
import { measurerFor } from "../../node/measurer.ts";
import { REPORTING_OPTIONS } from "../../node/options.ts";
import { openSaved } from "../../saved/file.ts";
import { sharedPage } from "../../saved/page.ts";
import { PARTS } from "../../saved/withhold.ts";
import { topicsOf } from "../../topics/sources.ts";
import { command, notify, OUT, requireOut } from "../command.ts";

const KINDS = ["html", "report", ...Object.keys(EXPORTS)];

async function table(
  measurer: Measurer,
  explored: Exploration,
  kind: ExportKind,
  { themes, out, ...filter }: Filter & { themes: Themes | null; out: string | null },
): Promise<Blob> {
  const topics = topicsOf(explored);
  const make = EXPORTS[kind].maker({
    topics,
    level: topics.cut(themes),
    themes: topics.themes(themes),
    project: explored.fit ? explored : null,
    workbook: workbookFor(out),
    filter: filterIn(filter),
    infer: (project) => posteriorsFor(measurer, project),
  });
  if (make) return make();
  throw new InputError(
    explored.fit
      ? (EXPORTS[kind].lacking ??
          "This model was saved without its documents, or without their word counts. Use infer to score some.")
      : "This came from a link, which holds only each topic's top words. Ask for the full file.",
  );
}

export const exportModel = command({
  name: "export",
  operands: "MODEL",
  summary: "Save a model as a self-contained page, as a report, or as tables.",
  options: {
    as: {
      kind: "choice",
      flag: "as",
      label: "The kind",
      help: `One of ${KINDS.join(", ")}.`,
      choices: KINDS,
      default: null,
    },
    out: OUT,
    ...REPORTING_OPTIONS,
  },
  async run([path], options) {
    if (!options.as) throw new InputError(`Say what to export: --as ${KINDS.join("|")}`);
    const out = await requireOut(options.out, "FILE");
    const without = namesIn(options.without ?? [], PARTS, "without");
    const measurer = measurerFor(options);
    const opened = await openSaved(await openFile(path));
    const some = async (all: Exploration): Promise<Exploration> =>
      filtered(all.fit ? await measured(measurer, all) : all, options);
    let content: Blob;
    if (options.as === "html")
      content = await sharedPage({
        template: await readFile(new URL("dist/viewer.html", ROOT), "utf8"),
        saved: await copyWithout(
          measurer,
          opened.kind === "topics" ? await some(opened) : opened,
          without,
        ),
        place: options.themes ? `themes=${options.themes}` : "",
      });
    else if (opened.kind !== "topics")
      throw new InputError("A belief network can be exported only --as html.", { file: path });
    else if (options.as === "report") {
      const { written, notices } = await reportFor(measurer, opened, options);
      for (const notice of notices) notify(notice);
      content = /\.docx$/i.test(out)
        ? await (await import("../../node/word.ts")).wordFile(written)
        : reportPage(written);
    } else
      content = await table(
        measurer,
        await forTables(measurer, await some(opened), without),
        options.as as ExportKind,
        options,
      );
    await writeAtomically(out, content);
    return { json: { out, bytes: content.size }, text: `Saved ${out}` };
  },
});
