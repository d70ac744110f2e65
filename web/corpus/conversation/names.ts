import { ROLE } from "../../formats/conversations/transcript.ts";
import type { Cleaner } from "../clean/edit.ts";
import type { Speakers } from "./turns.ts";

const WORD = /([\p{L}\p{M}]{2,40})(?:['’]s\b)?/gu;
/** WhatsApp encloses a name of several words. */
const MENTION = /(?<![\p{L}\d])@(?:\u2068[^\u2069]{1,80}\u2069|[\p{L}\d_.-]{1,40})/u;
const MENTION_OR_WORD = new RegExp(`${MENTION.source}|${WORD.source}`, "gu");
/** A word that is said far more often than its bearer speaks is about something else, as "Israel" may be. */
const USES_PER_TURN = 5;

const isLower = (word: string): boolean => /^\p{Ll}/u.test(word);

/**
 * Blanks mentions, and the speakers' names where people say them. A name that is more often written
 * in lower case, as "Baker" may be, is a word.
 */
export function speakersNames(speakers: Speakers, texts: string[]): Cleaner {
  const parts = new Map<string, { turns: number; upper: number; lower: number }>();
  for (const [name, turns] of speakers) {
    if (ROLE.test(name)) continue;
    for (const [, word] of name.replace(/@.*/, "").toLowerCase().matchAll(WORD))
      parts.set(word, { turns: turns + (parts.get(word)?.turns ?? 0), upper: 0, lower: 0 });
  }
  for (const text of parts.size > 0 ? texts : [])
    for (const word of text.match(/[\p{L}\p{M}]{2,40}/gu) ?? []) {
      const part = parts.get(word.toLowerCase());
      if (part) part[isLower(word) ? "lower" : "upper"]++;
    }
  const isName = (word: string): boolean => {
    const part = parts.get(word.toLowerCase());
    if (!part || part.upper > USES_PER_TURN * (part.turns + 2)) return false;
    // In a chat, some write a name in lower case too.
    return part.upper >= (isLower(word) ? 4 : 1) * part.lower;
  };
  return (text, edit) => {
    for (const { 0: found, 1: word, index } of text.matchAll(MENTION_OR_WORD))
      if (word === undefined || isName(word)) edit(index, index + found.length);
  };
}
