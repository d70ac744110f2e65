import { CLEANINGS, NONE, READ_OPTIONS, type ReadOptions } from "../../shared/read-options.ts";
import type { Context } from "../formats/context.ts";

type Key = keyof ReadOptions;

/** These bear on any texts. */
export const TEXT_OPTIONS: Key[] = ["passages", "dropCopies"];

/** And these on texts that no model says how to read. */
export const WORD_OPTIONS: Key[] = ["stopWords", "stopList", "phrases", "groupForms"];

/** Names each option that was given, and that no reader had a use for. */
export function noteIdleOptions(context: Context): void {
  // A kind of cleaning bears on the texts in which it found something.
  for (const { kind } of context.cleaning)
    if (kind !== "copies") context.heed(CLEANINGS[kind].option);
  for (const option of Object.keys(READ_OPTIONS) as Key[]) {
    const { flag, label, default: usual } = READ_OPTIONS[option];
    const given = context.options[option];
    if (option === "include") {
      for (const code of context.included.filter((one) => !context.parts.has(one)))
        context.note({ code: "no-effect", flag: `${flag} ${code}`, label });
    } else if (given !== usual && given !== NONE && !context.heeded.has(option))
      context.note({ code: "no-effect", flag, label });
  }
}
