import { tryImages } from "../panels/network/reconstruct.tsx";
import { isSaved } from "../saved/marks.ts";
import { screen } from "../state/address/screen.ts";
import { place } from "../state/address/url.ts";
import { takeFiles } from "../state/check/intake.ts";
import { codable } from "../state/codes/follow.ts";
import { importCodebook, mayBeCodebook } from "../state/project/codebook.ts";
import { network, project } from "../state/project/project.ts";
import type { Dropped } from "../ui/files.tsx";

/** Gives dropped files to the view that takes such files, or else opens them. */
export async function receive(files: Dropped): Promise<void> {
  const [first] = files;
  const view =
    files.length === 1 && (await isSaved(first.name, first.blob)) ? null : place.value.view;
  if (view === "new" && project.value && screen.value === "explore")
    return (await import("../panels/explore/views/new-text-view.tsx")).scoreNew(
      project.value,
      files,
    );
  if (view === "steer" && screen.value === "explore" && mayBeCodebook(files))
    return importCodebook(files);
  const coding = view && ["codes", "correct", "check", "hand-in"].includes(view);
  if (coding && screen.value === "explore" && codable(project.value)) {
    const { receiveCodes } = await import("../state/codes/files.ts");
    if (await receiveCodes(view, files)) return;
  }
  if (view === "complete" && network.value) return tryImages(network.value, files);
  return takeFiles(files);
}
