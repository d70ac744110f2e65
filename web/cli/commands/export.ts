import { readFile } from "node:fs/promises";
import { InputError } from "../../../shared/errors.ts";
import { infer } from "../../engine/infer.ts";
import { loadEngine, ROOT } from "../../engine/node.ts";
import { EXPORTS, type ExportKind } from "../../exports/kinds.ts";
import { openSaved } from "../../saved/file.ts";
import { sharedPage } from "../../saved/page.ts";
import { PARTS, type Part, withhold } from "../../saved/withhold.ts";
import { command, OUT, requireOut, textOption } from "../command.ts";
import { openFile, writeAtomically } from "../disk.ts";

const KINDS = ["html", ...Object.keys(EXPORTS)];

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
    const opened = await openSaved(await openFile(path));
    if (opened.kind === "topics" && opened.corpus?.counts.words && !opened.posteriors) {
      opened.posteriors = await infer(await loadEngine(), {
        model: opened.fit.model,
        corpus: opened.corpus,
      });
    }
    const saved = withhold(opened, without);
    let content: Blob;
    if (options.as === "html")
      content = await sharedPage({
        template: await readFile(new URL("dist/viewer.html", ROOT), "utf8"),
        saved,
      });
    else if (saved.kind === "topics") content = EXPORTS[options.as as ExportKind].make(saved);
    else throw new InputError("A belief network can be exported only --as html.", { file: path });
    await writeAtomically(out, content);
    return { json: { out, bytes: content.size }, text: `Saved ${out}` };
  },
});
