import { signal } from "@preact/signals";
import { NOTHING } from "../state/address/place.ts";
import { screen } from "../state/address/screen.ts";
import { navigate } from "../state/address/url.ts";
import { report } from "../state/messages.ts";
import { endTyping, redo, undo } from "../state/project/history.ts";
import { imageDraft } from "../state/runs/networks.ts";
import { running } from "../state/runs/runs.ts";
import { droppedFiles } from "../ui/files.tsx";

// Drops and keys, which work anywhere on the page.

export const dragging = signal(false);

function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (
    screen.value !== "explore" ||
    target.closest("input:not([type=range], [type=checkbox]), textarea, select, dialog") ||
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
      .then(async (files) => (await import("./receive.ts")).receive(files))
      .catch(report);
  });
  addEventListener("keydown", onKey);
  for (const type of ["focusout", "change"]) addEventListener(type, endTyping);
  addEventListener("beforeunload", (event) => {
    // Images that wait to be learned from are not stored.
    if (imageDraft.value && !running.value) event.preventDefault();
  });
}
