import { readFile } from "node:fs/promises";
import { InputError } from "../../../shared/errors.ts";
import type { Exploration } from "../../../shared/project.ts";
import { namesIn } from "../../../shared/report-options.ts";
import type { Themes } from "../../../shared/theme-options.ts";
import { ROOT } from "../../engine/node.ts";
import { EXPORTS, type ExportKind } from "../../exports/kinds.ts";
import { copyWithout, type Gauge, measured, posteriorsFor } from "../../jobs/measure.ts";
import { reportFor } from "../../jobs/report.ts";
import { openSaved } from "../../saved/file.ts";
import { sharedPage } from "../../saved/page.ts";
import type { Saved } from "../../saved/schema.ts";
import { PARTS } from "../../saved/withhold.ts";
import { topicsOf } from "../../topics/sources.ts";
import { filtered } from "../../topics/subset.ts";
import { command, OUT, requireOut } from "../command.ts";
import { openFile, writeAtomically } from "../disk.ts";
import { gaugeFor } from "../gauge.ts";
import { REPORTING_OPTIONS } from "../questions.ts";

const KINDS = ["html", "report", ...Object.keys(EXPORTS)];

async function table(
  gauge: Gauge,
  explored: Exploration,
  kind: ExportKind,
  themes: Themes | null,
): Promise<Blob> {
  const topics = topicsOf(explored);
  const make = EXPORTS[kind].maker({
    topics,
    level: topics.cut(themes),
    themes: topics.themes(themes),
    project: explored.fit ? explored : null,
    infer: (project) => posteriorsFor(gauge, project),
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
    const gauge = gaugeFor(options);
    const opened = await openSaved(await openFile(path));
    const copy = async (): Promise<Saved> => {
      if (opened.kind !== "topics") return copyWithout(gauge, opened, without);
      return copyWithout(
        gauge,
        filtered(opened.fit ? await measured(gauge, opened) : opened, options),
        without,
      );
    };
    let content: Blob;
    if (options.as === "html")
      content = await sharedPage({
        template: await readFile(new URL("dist/viewer.html", ROOT), "utf8"),
        saved: await copy(),
        place: options.themes ? `themes=${options.themes}` : "",
      });
    else if (opened.kind !== "topics")
      throw new InputError("A belief network can be exported only --as html.", { file: path });
    else if (options.as === "report") content = await reportFor(gauge, opened, options);
    else
      content = await table(
        gauge,
        (await copy()) as Exploration,
        options.as as ExportKind,
        options.themes,
      );
    await writeAtomically(out, content);
    return { json: { out, bytes: content.size }, text: `Saved ${out}` };
  },
});
