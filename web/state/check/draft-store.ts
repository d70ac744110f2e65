import { signal } from "@preact/signals";
import { FIT_OPTIONS } from "../../../shared/fit-options.ts";
import { newId } from "../../../shared/project.ts";
import { READ_OPTIONS } from "../../../shared/read-options.ts";
import { VOCABULARY_OPTIONS } from "../../../shared/vocabulary-options.ts";
import type { Source } from "../../formats/bytes/input.ts";
import { lenientOptions } from "../../saved/fields.ts";
import { bytesOf } from "../../worker/files.ts";
import { enqueue } from "../storage/library.ts";
import { database, draftKeys, eraseDraft, type StoredDraft } from "../storage/storage.ts";
import { remembered } from "../storage/tab.ts";
import type { Settings } from "./draft.ts";
import type { How, Material } from "./draft-reading.ts";

// A draft in the browser's storage. Its files are written once, and its settings at every change.

/** Files beyond this many bytes are not copied into storage; leaving the page then asks first. */
const LARGEST = 100_000_000;

/** The id of this tab's draft, which a reload opens again. */
export const tabDraft = remembered<string | null>("draft", null);

/** The draft is in memory alone. */
export const atRisk = signal(false);

type Held = { name: string; blob: Uint8Array }[];

/** As bytes, since a private window may refuse a Blob, and a file on disk may change. */
async function held(sources: Source[]): Promise<Held> {
  const all = await bytesOf(sources.map(({ blob }) => blob));
  return sources.map(({ name }, i) => ({ name, blob: all[i] }));
}

const revived = (sources: Held): Source[] =>
  sources.map(({ name, blob }) => ({ name, blob: new Blob([blob as Uint8Array<ArrayBuffer>]) }));

function sizeOf({ sources, given, validation }: Material): number {
  const files = Array.isArray(validation) ? [...sources, ...validation] : sources;
  return files.reduce((sum, { blob }) => sum + blob.size, 8 * (given?.tokens ?? 0));
}

/** The material that this tab last wrote or read, and the mark under which it is stored. */
let written: { how: Material; revision?: string } | null = null;
/** The time of the last change that this tab made or took in. */
let updated = 0;

// The database may not finish a write before the page is gone, so the settings wait here until it has.
const waitingKey = (id: string): string => `espalier-${draftKeys(id).head}`;

function keepWaiting(id: string, head: StoredDraft | null): void {
  try {
    if (head) localStorage.setItem(waitingKey(id), JSON.stringify(head));
    else localStorage.removeItem(waitingKey(id));
  } catch {
    // The database alone must do.
  }
}

function waiting(id: string): StoredDraft | null {
  try {
    return JSON.parse(localStorage.getItem(waitingKey(id)) ?? "null");
  } catch {
    return null;
  }
}

const isWritten = ({ sources, given, validation }: Material): boolean =>
  written?.how.sources === sources &&
  written.how.given === given &&
  written.how.validation === validation;

export function storeDraft(settings: Settings, how: How, name: string): void {
  const { sources, given, from, validation, ...rest } = how;
  const { id } = settings;
  tabDraft.set(id);
  updated = Math.max(updated + 1, Date.now());
  const head: StoredDraft = { id, name, updated, state: { settings, ...rest } };
  if (isWritten(how)) keepWaiting(id, { ...head, revision: written?.revision });
  void enqueue(async () => {
    try {
      atRisk.value = sizeOf(how) > LARGEST;
      if (atRisk.value) return await eraseDraft(id);
      const db = await database();
      const keys = draftKeys(id);
      const before = (await db.get("requests", keys.head)) as StoredDraft | undefined;
      const material =
        before && isWritten(how) && before.revision === written?.revision
          ? null
          : {
              sources: await held(sources),
              given,
              from,
              validation: Array.isArray(validation) ? await held(validation) : validation,
            };
      const revision = material ? newId() : before?.revision;
      const { store, done } = db.transaction("requests", "readwrite");
      const write = async (): Promise<void> => {
        if (material) await store.put(material, keys.material);
        await store.put({ ...head, revision }, keys.head);
      };
      await Promise.all([done, write()]);
      written = { how, revision };
    } catch {
      atRisk.value = true;
    } finally {
      if (head.updated === updated) keepWaiting(id, null);
    }
  });
}

export function forgetDraft(id: string): Promise<void> {
  return enqueue(() => eraseDraft(id).catch(() => undefined));
}

/** Whether another tab has changed a draft since this one knew it. */
export const changedElsewhere = (head: StoredDraft): boolean => head.updated > updated;

async function loadMaterial(id: string): Promise<Material | null> {
  const stored = await (await database()).get("requests", draftKeys(id).material);
  if (!stored) return null;
  const { sources, given, from, validation } = stored as Omit<Material, "sources"> & {
    sources: Held;
  };
  return {
    given,
    from,
    sources: revived(sources),
    validation: Array.isArray(validation) ? revived(validation as unknown as Held) : validation,
  };
}

export async function loadDraft(id: string): Promise<{ settings: Settings; how: How } | null> {
  const db = await database().catch(() => null);
  const stored = (await db?.get("requests", draftKeys(id).head)) as StoredDraft | undefined;
  if (!stored) return null;
  const late = waiting(id);
  const head =
    late && late.revision === stored.revision && late.updated > stored.updated ? late : stored;
  const known = head.revision && head.revision === written?.revision ? written.how : null;
  const material = known ?? (await loadMaterial(id));
  if (!material) return null;
  const { settings, ...rest } = head.state as How & { settings: Settings };
  const { sources, given, from, validation } = material;
  const how = { ...rest, sources, given, from, validation };
  written = { how, revision: head.revision };
  updated = Math.max(updated, head.updated);
  // An earlier version may have written it.
  const choice = {
    ...settings.choice,
    options: lenientOptions(VOCABULARY_OPTIONS, settings.choice.options),
  };
  return {
    settings: { ...settings, choice, options: lenientOptions(FIT_OPTIONS, settings.options) },
    how: { ...how, readOptions: lenientOptions(READ_OPTIONS, how.readOptions) },
  };
}
