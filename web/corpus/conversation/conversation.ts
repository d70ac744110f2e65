import type { Tokenizing } from "../../../shared/corpus.ts";
import { CLEANINGS, type Cleaning } from "../../../shared/read-options.ts";
import type { Pace } from "../../base/pace.ts";
import type { Context } from "../../formats/context.ts";
import type { Cleaner } from "../clean/edit.ts";
import { detectLanguages } from "../language.ts";
import type { Cleaned } from "../passages.ts";
import { areSpeech, directions, fillersOf } from "./fillers.ts";
import { speakersNames } from "./names.ts";
import { bySpeakers } from "./turns.ts";

/** The kinds of cleaning that only conversations get. A model lists them only if its texts were some. */
export const SPOKEN: Cleaning[] = ["speakers", "fillers"];

/**
 * Cuts and cleans texts that are conversations, and leaves others as they are. `known` is a model's
 * own tokenizing, where these are new texts for it.
 */
export async function asConversations(
  all: Cleaned,
  known: Tokenizing | undefined,
  context: Context,
  pace: Pace,
): Promise<{ texts: Cleaned; cleaning: Cleaning[] }> {
  const asked = known && (known.cleaning ?? []);
  const isOn = (kind: Cleaning): boolean =>
    asked?.includes(kind) ?? !context.options[CLEANINGS[kind].option];
  const { texts, speakers } = bySpeakers(all, isOn("speakers"), context);
  if (speakers.size === 0 && !all.messages && !areSpeech(all.cleaned))
    return { texts, cleaning: [] };

  if (speakers.size > 0) context.heed("keepSpeakers");
  const cleaned = [...texts.cleaned];
  const apply = async (kind: Cleaning, cleaners: Cleaner[]): Promise<void> => {
    const found = { kind, on: isOn(kind), texts: 0, example: "" };
    const examples = new Set<string>();
    for (let d = 0; d < cleaned.length; d++) {
      let touched = false;
      for (const cleaner of cleaners) {
        const text = cleaned[d];
        let [result, done] = ["", 0];
        cleaner(text, (from, to) => {
          if (examples.size < 6) examples.add(text.slice(from, Math.min(to, from + 30)).trim());
          result += text.slice(done, from).padEnd(to - done);
          done = to;
        });
        touched ||= done > 0;
        if (found.on) cleaned[d] = result + text.slice(done);
      }
      found.texts += +touched;
      if (d % 256 === 0) await pace(d / cleaned.length);
    }
    // Labels are found even where nobody says a name.
    if (kind === "speakers" && !all.messages && texts.texts.length === all.texts.length) {
      found.texts = texts.texts.length;
      for (const name of [...speakers.keys()].slice(0, 3)) examples.add(`${name}:`);
    }
    if (found.texts > 0) context.report({ ...found, example: [...examples].join(", ") });
  };
  const fillers = fillersOf(
    known?.language ?? context.options.language ?? detectLanguages(cleaned).language,
  );
  await apply("fillers", all.messages ? [fillers] : [fillers, directions]);
  if (speakers.size > 0) await apply("speakers", [speakersNames(speakers, cleaned)]);
  return {
    texts: { ...texts, cleaned },
    cleaning: SPOKEN.filter((kind) => isOn(kind) && (kind === "fillers" || speakers.size > 0)),
  };
}
