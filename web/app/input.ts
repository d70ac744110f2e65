import { signal } from "@preact/signals";
import { tryImages } from "../panels/network/reconstruct.tsx";
import { isSaved } from "../saved/marks.ts";
import { NOTHING } from "../state/address/place.ts";
import { screen } from "../state/address/screen.ts";
import { navigate, place } from "../state/address/url.ts";
import { takeFiles } from "../state/check/intake.ts";
import { report } from "../state/messages.ts";
import { importCodebook, mayBeCodebook } from "../state/project/codebook.ts";
import { redo, undo } from "../state/project/history.ts";
import { network, project } from "../state/project/project.ts";
import { imageDraft } from "../state/runs/networks.ts";
import { running } from "../state/runs/runs.ts";
import { type Dropped, droppedFiles } from "../ui/files.tsx";

// Drops and keys, which work anywhere on the page.

export const dragging = signal(false);

async function receive(files: Dropped): Promise<void> {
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
  if (view === "complete" && network.value) return tryImages(network.value, files);
  return takeFiles(files);
}

function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (
    screen.value !== "explore" ||
    target.closest("input:not([type=range]), textarea, select, dialog") ||
    document.querySelector(":popover-open")
  )
    return;
  if (event.key === "/") document.getElementById("search")?.focus();
  else if (event.key === "Escape") navigate(NOTHING);
  else if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z")
    (event.shiftKey ? redo : undo)();
  else return;
  event.preventDefault();
}

export function listen(): void {
  const hasFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    dragging.value = true;
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) dragging.value = false;
  });
  addEventListener("drop", (event) => {
    dragging.value = false;
    if (!hasFiles(event)) return;
    event.preventDefault();
    droppedFiles(event.dataTransfer as DataTransfer)
      .then(receive)
      .catch(report);
  });
  addEventListener("keydown", onKey);
  addEventListener("beforeunload", (event) => {
    // Images that wait to be learned from are not stored.
    if (imageDraft.value && !running.value) event.preventDefault();
  });
}
