import { effect } from "@preact/signals";
import { hasCounts, type Project } from "../../../shared/project.ts";
import { report } from "../messages.ts";
import { hasInline, singleFile } from "../packaging.ts";
import { opened, project } from "../project/project.ts";

/** A shared page has neither the word vectors nor the stemmers that the codes were made with. */
export const codable = (open: Project | null): boolean =>
  open?.shares != null && hasCounts(open) && (!singleFile || hasInline("reader"));

export function learnCodes(): void {
  if (project.peek()?.coding?.pending && codable(project.peek()))
    import("./machine.ts").then(({ catchUp }) => catchUp(), report);
}

/** Has the machine catch up after an opening, a relearn or an Undo. Another tab's change is left to that tab. */
export function followCodes(): void {
  let seen: object | undefined;
  effect(() => {
    if (!codable(project.value)) return;
    const history = opened.value?.history;
    if (history !== seen || document.hasFocus()) learnCodes();
    seen = history;
  });
  addEventListener("focus", learnCodes);
}
