import { change, enqueue } from "../storage/library.ts";
import { undoShelf } from "../storage/storage.ts";
import { undoStore } from "../storage/undo.ts";
import { historyOver } from "./undoing.ts";

/** This tab's history of the open project. Every edit that the user makes goes through `commit`. */
export const { commit, undo, redo, undoLabel, redoLabel, endTyping } = historyOver(
  change,
  undoStore(undoShelf, enqueue),
);
