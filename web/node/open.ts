import type { Category } from "../../shared/changes.ts";
import { InputError } from "../../shared/errors.ts";
import type { Project } from "../../shared/project.ts";
import { parseCodebook } from "../editing/codebook.ts";
import { measured } from "../jobs/measure.ts";
import { readText } from "../jobs/read.ts";
import type { Saved } from "../saved/schema.ts";
import { openFile } from "./disk.ts";
import { measurerFor } from "./measurer.ts";

export async function openAs<Kind extends Saved["kind"]>(
  kind: Kind,
  path: string,
): Promise<Extract<Saved, { kind: Kind }>> {
  const { openSaved } = await import("../saved/file.ts");
  const saved = await openSaved(await openFile(path));
  if (saved.kind === kind) return saved as Extract<Saved, { kind: Kind }>;
  const cause =
    kind === "topics"
      ? "This is a belief network. Use espalier network complete."
      : "This is a topic model. Make a network with espalier network fit.";
  throw new InputError(cause, { file: path });
}

export async function openModel(path: string): Promise<Project> {
  const project = await openAs("topics", path);
  if (!project.fit)
    throw new InputError(
      "This came from a link, which holds only each topic's top words. Ask for the full file.",
      { file: path },
    );
  return project;
}

export async function readCodebook(path: string): Promise<Category[]> {
  return parseCodebook(await readText(await openFile(path)), path);
}

export async function openMeasured(
  path: string,
  options: { threads: number | null },
): Promise<Project> {
  return measured(measurerFor(options), await openModel(path));
}
