import { signal } from "@preact/signals";
import type { Option, OptionTable } from "../../../shared/option.ts";

export interface Mistake {
  /** What was typed, which stays in its field to be mended. */
  text: string;
  message: string;
}

/** The settings whose fields hold something that was refused. Nothing is learned until they are mended. */
export const mistakes = signal<ReadonlyMap<Option, Mistake>>(new Map());

export function setMistake(option: Option, mistake: Mistake | null): void {
  if (!mistake && !mistakes.value.has(option)) return;
  const next = new Map(mistakes.value);
  if (mistake) next.set(option, mistake);
  else next.delete(option);
  mistakes.value = next;
}

export function mistakeIn(...tables: OptionTable[]): Mistake | undefined {
  const options = tables.flatMap((table) => Object.values(table));
  return options.map((option) => mistakes.value.get(option)).find(Boolean);
}
