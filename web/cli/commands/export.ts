import { readFile } from "node:fs/promises";
import { InputError } from "../../../shared/errors.ts";
import { THREADS_OPTION } from "../../../shared/fit-options.ts";
import type { Exploration } from "../../../shared/project.ts";
import { THEMES_OPTION, type Themes } from "../../../shared/theme-options.ts";
import { ROOT } from "../../engine/node.ts";
import { EXPORTS, type ExportKind } from "../../exports/kinds.ts";
import { copyWithout, type Gauge, posteriorsFor } from "../../jobs/measure.ts";
import { openSaved } from "../../saved/file.ts";
import { sharedPage } from "../../saved/page.ts";
import { PARTS, type Part } from "../../saved/withhold.ts";
import { topicsOf } from "../../topics/sources.ts";
import { command, OUT, requireOut, textOption } from "../command.ts";
import { openFile, writeAtomically } from "../disk.ts";
import { gaugeFor } from "../gauge.ts";

const KINDS = ["html", ...Object.keys(EXPORTS)];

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
  summary: "Save a model as a self-contained page, or as tables.",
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
    themes: THEMES_OPTION,
    threads: THREADS_OPTION,
    without: textOption(
      "without",
      "Left out",
      `What to leave out, separated by commas: ${PARTS.join(", ")}.`,
    ),
  },
  async run([path], options) {
    if (!options.as) throw new InputError(`Say what to export: --as ${KINDS.join("|")}`);
    const out = await requireOut(options.out, "FILE");
    const without = (options.without?.split(",") ?? []).map((part) => part.trim()) as Part[];
    const unknown = without.find((part) => !PARTS.includes(part));
    if (unknown !== undefined)
      throw new InputError(`--without takes ${PARTS.join(", ")}, not "${unknown}".`);
    const gauge = gaugeFor(options);
    const saved = await copyWithout(gauge, await openSaved(await openFile(path)), without);
    let content: Blob;
    if (options.as === "html")
      content = await sharedPage({
        template: await readFile(new URL("dist/viewer.html", ROOT), "utf8"),
        saved,
        place: options.themes ? `themes=${options.themes}` : "",
      });
    else if (saved.kind === "topics")
      content = await table(gauge, saved, options.as as ExportKind, options.themes);
    else throw new InputError("A belief network can be exported only --as html.", { file: path });
    await writeAtomically(out, content);
    return { json: { out, bytes: content.size }, text: `Saved ${out}` };
  },
});
