import { beforeEach, expect, test, vi } from "vitest";
import { toast } from "../../web/state/messages.ts";
import { applyPatch, reachesFile } from "../../web/state/project/patch.ts";
import { opened } from "../../web/state/project/project.ts";
import { historyOver } from "../../web/state/project/undoing.ts";
import { undoStore } from "../../web/state/storage/undo.ts";

let filesStored = 0;

function change(patch) {
  filesStored += Number(reachesFile(patch));
  opened.value = { ...opened.value, saved: applyPatch(opened.value.saved, patch) };
}

// The browser's database, which copies what it is given.
const stored = new Map();
const shelf = {
  keys: async () => [...stored.keys()],
  get: async (key) => structuredClone(stored.get(key)),
  put: async (_, key, value) => stored.set(key, structuredClone(value)),
  delete: async (key) => stored.delete(key),
};
let queue = Promise.resolve();
const enqueue = (work) => (queue = queue.then(work));
const { commit, redo, redoLabel, undo, undoLabel } = historyOver(change, undoStore(shelf, enqueue));

const now = () => opened.value.saved;
const naming = (id, name) => ({ fields: {}, nodes: [[id, { name }]] });
const names = () => Object.values(now().annotations).map(({ name }) => name);
const fitOf = (mark) => ({ model: { wordBias: Float32Array.of(mark), ids: [1, 2] } });
const mark = () => now().fit.model.wordBias[0];
const themes = (a, b) => ({
  themes: [
    { id: 4, members: a },
    { id: 5, members: b },
  ],
  other: 6,
  placed: [...a, ...b],
});
const moving = (a, b, step) => (open) => ({
  ...open,
  mine: themes(a, b),
  log: [...open.log, { step }],
});
const inAnotherTab = (edit) =>
  (opened.value = { ...opened.value, saved: structuredClone(edit(now())) });

async function reload() {
  await queue;
  opened.value = { saved: structuredClone(now()), history: {} };
}

let projects = 0;
beforeEach(() => {
  const outline = { joins: [{ id: 3, parts: [1, 2] }], usual: 2, nextId: 7 };
  const saved = {
    kind: "topics",
    id: `p${++projects}`,
    fit: fitOf(0),
    outline,
    mine: themes([], []),
  };
  opened.value = { saved: { ...saved, reruns: null, annotations: {}, log: [] }, history: {} };
  filesStored = 0;
});

test("a new model is stored whole, and is undone with its measures but not with others' names", () => {
  commit("Name topic 1", (open) => applyPatch(open, naming(1, "Mine")));
  expect(filesStored).toBe(0);
  commit("Merge", (open) => ({ ...open, fit: fitOf(1), log: ["merge"] }));
  expect([filesStored, undoLabel.value]).toEqual([1, "Merge"]);
  change(naming(2, "From another tab"));
  opened.value = { ...opened.value, saved: { ...now(), reruns: "of the merged" } };

  undo();
  expect(now()).toMatchObject({ fit: fitOf(0), reruns: null, log: [] });
  expect(names()).toEqual(["Mine", "From another tab"]);
  redo();
  expect(now()).toMatchObject({ fit: fitOf(1), reruns: "of the merged", log: ["merge"] });
});

test("only the last twenty models are kept, in memory and in storage", async () => {
  for (let model = 1; model <= 25; model++)
    commit("Split", (open) => ({ ...open, fit: fitOf(model) }));
  while (undoLabel.value) undo();
  expect(mark()).toBe(5);
  await queue;
  expect([...stored.keys()].filter((key) => key.startsWith(`undo ${now().id}`))).toHaveLength(20);
});

test("Undo and Redo outlive a reload, but not another tab's new model", async () => {
  for (const text of ["W", "Wa", "War"])
    commit("Name topic 1", (open) => applyPatch(open, naming(1, text)), { typing: true });
  commit("Split", (open) => ({ ...open, fit: fitOf(1) }));
  await reload();
  undo();
  undo();
  await vi.waitFor(() => expect([mark(), names(), undoLabel.value]).toEqual([0, [], null]));
  await reload();
  redo();
  await vi.waitFor(() => expect([names(), redoLabel.value]).toEqual([["War"], "Split"]));
  inAnotherTab((open) => ({ ...open, fit: fitOf(2) }));
  await reload();
  expect([undoLabel.value, redoLabel.value]).toEqual([null, null]);
});

test("Undo takes back this tab's move and leaves another's", () => {
  commit("Move topic 1", moving([1], [], "mine"));
  inAnotherTab(moving([1], [2], "theirs"));
  undo();
  expect([now().mine, now().log]).toEqual([themes([], [2]), [{ step: "theirs" }]]);
  redo();
  expect(now().mine.themes).toEqual(themes([1], [2]).themes);
});

test.each([
  ["moved", moving([1], [], "mine"), moving([], [1], "theirs")],
  [
    "named",
    (open) => applyPatch(open, naming(1, "Mine")),
    (open) => applyPatch(open, naming(1, "Theirs")),
  ],
])("Undo leaves alone what another tab has %s since, and says so", (_, mine, theirs) => {
  commit("Edit", mine);
  inAnotherTab(theirs);
  const before = now();
  undo();
  expect(now()).toBe(before);
  expect([undoLabel.value, redoLabel.value, toast.value]).toEqual([null, null, expect.anything()]);
});
