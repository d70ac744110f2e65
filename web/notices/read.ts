import { READ_OPTIONS } from "../../shared/read-options.ts";
import type { Reading } from "../../shared/reading.ts";
import { type NoticeOf, type Parts, worder } from "./notice.ts";
import { TABLE_NOTICES, TABLE_PARTS } from "./tables.ts";
import { TEXT_NOTICES, TEXT_PARTS } from "./texts.ts";

const NOTICES = { ...TABLE_NOTICES, ...TEXT_NOTICES };
const PARTS = { ...TABLE_PARTS, ...TEXT_PARTS };

export type ReadNotice = NoticeOf<typeof NOTICES>;

/** A kind of part that may be left out. It is also the value that `--include` takes. */
export type PartCode = keyof typeof PARTS;

/** A list that trails off ends its sentence too. */
const ended = (text: string): string => text.replaceAll(", ….", ", …");

export const wordReadNotice = (notice: ReadNotice): string =>
  ended(worder<ReadNotice>(NOTICES)(notice));

export const wordParts = (code: PartCode, parts: Parts): string => ended(PARTS[code](parts));

/** A reading's notices and what it left out, a sentence each, for those who have no Check step. */
export function allNotices({ notices, leftOut = [] }: Reading): string[] {
  const lines = leftOut
    .filter(({ taken }) => !taken)
    .map(({ code, what, optional, cure }) => {
      const way = optional
        ? `--${READ_OPTIONS.include.flag} ${code}`
        : cure && `--${READ_OPTIONS[cure.option].flag} ${JSON.stringify(cure.value)}`;
      return `Left out ${what}${way ? ` ${cure?.label ?? "Take it in"} with ${way}.` : ""}`;
    });
  return [...lines, ...notices];
}
