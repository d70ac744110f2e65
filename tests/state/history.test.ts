import { signal } from "@preact/signals";
import { beforeEach, expect, test, vi } from "vitest";
import { applyPatch, reachesFile } from "../../web/state/project/patch.ts";

const opened = signal(null);
let filesStored = 0;

function change(patch) {
  filesStored += Number(reachesFile(patch));
  opened.value = { ...opened.value, saved: applyPatch(opened.value.saved, patch) };
}

vi.stubGlobal("addEventListener", () => undefined);
vi.doMock("../../web/state/project/project.ts", () => ({ opened }));
vi.doMock("../../web/state/storage/library.ts", () => ({ change }));
const { commit, commitFrom, redo, undo, undoLabel } = await import(
  "../../web/state/project/history.ts"
);

const now = () => opened.value.saved;
const naming = (id, name) => ({ fields: {}, nodes: [[id, { name }]] });
const names = () => Object.values(now().annotations).map(({ name }) => name);

beforeEach(() => {
  const saved = { id: "p", name: "P", fit: "first", reruns: null, annotations: {}, log: [] };
  opened.value = { saved, history: {} };
  filesStored = 0;
});

test("a new model is stored whole, and is undone with its measures but not with others' names", () => {
  const base = now();
  commit("Name topic 1", (open) => applyPatch(open, naming(1, "Typed meanwhile")));
  expect(filesStored).toBe(0);
  expect(commitFrom(base, "Merge", { ...base, fit: "merged", log: ["merge"] })).toBe(true);
  expect([filesStored, undoLabel.value]).toEqual([1, "Merge"]);
  change(naming(2, "From another tab"));
  opened.value = { ...opened.value, saved: { ...now(), reruns: "of the merged" } };

  undo();
  expect(now()).toMatchObject({ fit: "first", reruns: null, log: [] });
  expect(names()).toEqual(["Typed meanwhile", "From another tab"]);
  redo();
  expect(now()).toMatchObject({ fit: "merged", reruns: "of the merged", log: ["merge"] });
  expect(commitFrom(base, "Split", { ...base, fit: "stale" })).toBe(false);
});

test("the history belongs to one opening, and keeps only the last twenty models", () => {
  for (let model = 1; model <= 25; model++) commit("Split", (open) => ({ ...open, fit: model }));
  while (undoLabel.value) undo();
  expect(now().fit).toBe(5);
  redo();
  opened.value = { ...opened.value, history: {} };
  expect(undoLabel.value).toBeNull();
});
