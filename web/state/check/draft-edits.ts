import { resolveOptions } from "../../../shared/option.ts";
import {
  COMPANION_OPTIONS,
  changedOptions,
  READ_OPTIONS,
  type ReadOptions,
} from "../../../shared/read-options.ts";
import type { Source } from "../../formats/bytes/input.ts";
import { attempt, confirmThat, report } from "../messages.ts";
import { changeDraft, changeReading, draft, readFiles, settle, wayBack } from "./draft.ts";
import { type How, joined, standAlone } from "./draft-reading.ts";
import { setMistake } from "./mistakes.ts";

// What the user can do to a draft's files, and to the way that they are read.

type Change = Partial<Record<keyof ReadOptions, unknown>>;

export const withChanged = (how: How, change: Change): How => ({
  ...how,
  readOptions: resolveOptions(READ_OPTIONS, changedOptions(how.readOptions, change)),
});

export function reread(change: Change): void {
  // To go back to the reader's guess is to leave it to the reader, whom more files may teach better.
  const unpinned = Object.entries(change).map(([key, value]) => {
    const guess = draft.value?.reading.guesses.find(({ option }) => option === key);
    return [key, guess?.guessed === value ? null : value];
  });
  changeReading((how) => withChanged(how, Object.fromEntries(unpinned)));
}

/** For an option that is typed: if it is refused, it stays in its field as a mistake. */
export function retype(key: keyof ReadOptions, text: string): void {
  const option = READ_OPTIONS[key];
  const refused = (error: unknown): void =>
    setMistake(option, { text, message: (error as Error).message });
  const change = { [key]: text || null };
  try {
    resolveOptions(READ_OPTIONS, change);
  } catch (error) {
    refused(error);
    return;
  }
  setMistake(option, null);
  changeReading((how) => withChanged(how, change), { refused });
}

export function addFiles(more: Source[]): void {
  // It was called after its files' folder, which a file from elsewhere would not share.
  const { name, reading } = draft.value ?? {};
  if (reading?.files.some((file) => file.name.includes("/"))) changeDraft({ name });
  changeReading((how) => ({ ...how, sources: joined(how.sources, more) }), {
    also: [{ label: "Start afresh with it", run: () => void replaceFiles(more) }],
  });
}

export function removeFile(name: string): void {
  const roles = Object.keys(COMPANION_OPTIONS) as (keyof typeof COMPANION_OPTIONS)[];
  changeReading((how) => ({
    ...withChanged(
      how,
      Object.fromEntries(
        roles.filter((role) => how.readOptions[role] === name).map((role) => [role, null]),
      ),
    ),
    sources: how.sources.filter((source) => source.name !== name),
  }));
}

export function setValidation(validation: Source[] | null): void {
  changeReading((how) => ({ ...how, validation }), { refused: report });
}

async function replaceFiles(sources: Source[]): Promise<void> {
  const [back, old] = [wayBack(), draft.value?.name];
  if (await readFiles(sources))
    confirmThat(`This takes the place of “${old}”.`, { label: "Undo", run: back });
}

/** Files that are dropped on the Check step join it as companions, unless they are plainly another corpus. */
export async function addOrReplace(sources: Source[]): Promise<void> {
  await settle();
  const now = draft.value;
  if (!now) return void (await readFiles(sources));
  const alone = await attempt("Reading", (hooks) =>
    standAlone(now, sources, resolveOptions(READ_OPTIONS), hooks),
  );
  if (alone) await replaceFiles(sources);
  else if (alone === false) addFiles(sources);
}
