import { FIT_OPTIONS } from "../../../shared/fit-options.ts";
import { VOCABULARY_OPTIONS } from "../../../shared/vocabulary-options.ts";
import { plural } from "../../base/wording.ts";
import type { Plan } from "../../jobs/plan.ts";
import { lenientOptions } from "../../saved/fields.ts";
import { isSaved } from "../../saved/marks.ts";
import { screen } from "../address/screen.ts";
import { goTo } from "../address/url.ts";
import { confirmThat, problem, report } from "../messages.ts";
import { openFile } from "../project/open.ts";
import { learnTopics } from "../runs/learning.ts";
import { learnNetwork, type NetworkRun, readImageFiles } from "../runs/networks.ts";
import { running } from "../runs/runs.ts";
import { database } from "../storage/storage.ts";
import { fileWorker } from "../workers.ts";
import { readFiles } from "./draft.ts";
import { addOrReplace } from "./draft-edits.ts";
import { arePictures } from "./pictures.ts";

type Files = { name: string; blob: Blob }[];

/** The saved projects, if that is all that these files are, zipped or not. */
async function projectsAmong(sources: Files): Promise<Files> {
  const projects: Files = [];
  for (const source of sources) {
    const { name, blob } = source;
    // A zip lists its files at its end.
    const zipped = /\.zip$/i.test(name) && /\.espalier/i.test(await blob.slice(-20_000).text());
    const found = zipped
      ? (await fileWorker.run("unzip", source).catch(() => [])).map((one) => ({
          name: one.name,
          blob: new Blob([one.bytes as Uint8Array<ArrayBuffer>]),
        }))
      : (await isSaved(name, blob))
        ? [source]
        : [];
    if (found.length === 0) return [];
    projects.push(...found);
  }
  return projects;
}

async function openProjects(files: Files): Promise<void> {
  const faults: string[] = [];
  for (const { name, blob } of files)
    if (!(await openFile(name, blob)) && problem.value) faults.push(problem.value.message);
  if (files.length === 1) return;
  goTo();
  confirmThat(`Added ${plural(files.length - faults.length, "project")} to your list.`);
  if (faults.length > 0) report(faults.join(" "));
}

/** Does the right thing with whatever files the user gives. */
export async function takeFiles(sources: Files): Promise<void> {
  if (sources.length === 0) return;
  if (running.value)
    return confirmThat("Wait for this run to end, or stop it, before adding files.");
  const projects = await projectsAmong(sources);
  if (projects.length > 0) return openProjects(projects);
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
