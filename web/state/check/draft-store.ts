import { signal } from "@preact/signals";
import type { Source } from "../../formats/bytes/input.ts";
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

let written: Material | null = null;

export function storeDraft(settings: Settings, how: How, name: string): void {
  const { sources, given, from, validation, ...rest } = how;
  const { id } = settings;
  tabDraft.set(id);
  void enqueue(async () => {
    try {
      atRisk.value = sizeOf(how) > LARGEST;
      if (atRisk.value) return await eraseDraft(id);
      const db = await database();
      const keys = draftKeys(id);
      const same =
        written?.sources === sources &&
        written.given === given &&
        written.validation === validation;
      const material =
        same && (await db.getKey("requests", keys.material))
          ? null
          : {
              sources: await held(sources),
              given,
              from,
              validation: Array.isArray(validation) ? await held(validation) : validation,
            };
      const head: StoredDraft = { id, name, updated: Date.now(), state: { settings, ...rest } };
      const { store, done } = db.transaction("requests", "readwrite");
      const write = async (): Promise<void> => {
        if (material) await store.put(material, keys.material);
        await store.put(head, keys.head);
      };
      await Promise.all([done, write()]);
      written = how;
    } catch {
      atRisk.value = true;
    }
  });
}

export function forgetDraft(id: string): Promise<void> {
  return enqueue(() => eraseDraft(id).catch(() => undefined));
}

export async function loadDraft(id: string): Promise<{ settings: Settings; how: How } | null> {
  const db = await database().catch(() => null);
  const keys = draftKeys(id);
  const [head, material] = (await Promise.all([
    db?.get("requests", keys.head),
    db?.get("requests", keys.material),
  ])) as [StoredDraft?, (Omit<How, "sources"> & { sources: Held })?];
  if (!head || !material) return null;
  const { settings, ...rest } = head.state as How & { settings: Settings };
  const { sources, given, from, validation } = material;
  const how = {
    ...rest,
    given,
    from,
    sources: revived(sources),
    validation: Array.isArray(validation) ? revived(validation as unknown as Held) : validation,
  };
  written = how;
  return { settings, how };
}
