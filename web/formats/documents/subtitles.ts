import { splitLines } from "../bytes/text.ts";

const TIME = String.raw`(?:\d+:)?\d\d?:\d\d[.,]\d{1,3}`;
/** SubRip's and WebVTT's, and that of YouTube's SBV. */
const TIMING = new RegExp(String.raw`^\s*${TIME}(?: *--> *|,)${TIME}`);
/** Cues are joined into paragraphs of about this many characters. */
const PARAGRAPH = 300;

export function looksLikeSubtitles(start: string): boolean {
  const lines = splitLines(start.trimStart());
  return (
    /^WEBVTT\b/.test(lines[0]) ||
    TIMING.test(
      lines[/^\d+\s*$/.test(lines[0]) ? lines.findIndex((line, i) => i > 0 && line.trim()) : 0] ??
        "",
    )
  );
}

/** The spoken words. */
export function subtitleText(text: string): string {
  const lines = splitLines(text);
  const paragraphs = [""];
  let [inCue, spoken, last] = [false, false, ""];
  for (const [i, line] of lines.entries()) {
    if (TIMING.test(line)) [inCue, spoken] = [true, false];
    else if (line === "") inCue &&= !spoken;
    // A line just before a timing names the next cue.
    else if (inCue && !(TIMING.test(lines[i + 1] ?? "") && (!spoken || /^\d+\s*$/.test(line)))) {
      const words = line
        .replace(/<rt>.*?<\/rt>|<[^<>]*>|\{\\[^{}]*\}/g, "")
        .replace(/&nbsp;/g, " ")
        .trim();
      spoken = true;
      // Rolling captions show each line again in the next cue.
      if (words === "" || words === last) continue;
      last = words;
      const paragraph = `${paragraphs.pop()} ${words}`;
      paragraphs.push(paragraph);
      if (paragraph.length > PARAGRAPH * (/[.!?。…]$/.test(words) ? 1 : 2)) paragraphs.push("");
    }
  }
  return paragraphs.map((paragraph) => paragraph.trim()).join("\n\n");
}
