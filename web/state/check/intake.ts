import { FIT_OPTIONS } from "../../../shared/fit-options.ts";
import { VOCABULARY_OPTIONS } from "../../../shared/vocabulary-options.ts";
import type { Plan } from "../../jobs/plan.ts";
import { lenientOptions } from "../../saved/fields.ts";
import { isSaved } from "../../saved/marks.ts";
import { screen } from "../address/screen.ts";
import { goTo } from "../address/url.ts";
import { confirmThat } from "../messages.ts";
import { openFile } from "../project/open.ts";
import { learnTopics } from "../runs/learning.ts";
import { learnNetwork, type NetworkRun, readImageFiles } from "../runs/networks.ts";
import { running } from "../runs/runs.ts";
import { database } from "../storage/storage.ts";
import { readFiles } from "./draft.ts";
import { addOrReplace } from "./draft-edits.ts";
import { arePictures } from "./pictures.ts";

/** Does the right thing with whatever files the user gives. */
export async function takeFiles(sources: { name: string; blob: Blob }[]): Promise<void> {
  if (sources.length === 0) return;
  if (running.value)
    return confirmThat("Wait for this run to end, or stop it, before adding files.");
  const [{ name, blob }] = sources;
  if (sources.length === 1 && (await isSaved(name, blob))) return openFile(name, blob);
  const pictures = arePictures(sources.map((source) => source.name));
  if (pictures || screen.value === "networks") return readImageFiles(sources);
  await (screen.value === "check" ? addOrReplace(sources) : readFiles(sources));
}

/** The run may have been stored by an earlier version. */
function withTodaysOptions({ choice, request, ...rest }: Plan): Plan {
  return {
    ...rest,
    choice: { ...choice, options: lenientOptions(VOCABULARY_OPTIONS, choice.options) },
    request: { ...request, options: lenientOptions(FIT_OPTIONS, request.options) },
  };
}

/** Goes on with a run that a reload or a crash cut off. */
export async function resumeRun(id: string): Promise<void> {
  const db = await database().catch(() => null);
  const [run, request, entry] = await Promise.all([
    db?.get("runs", id),
    db?.get("requests", id),
    db?.get("entries", id),
  ]);
  if (entry || !run || !request) return goTo(entry ? { project: id } : {}, { replace: true });
  return run.kind === "topics"
    ? learnTopics(withTodaysOptions(request as Plan), { id, draft: run.draft })
    : learnNetwork(request as NetworkRun, id);
}
