import { readable } from "../../base/readable.ts";
import { splitLines } from "../bytes/text.ts";

const TIME = String.raw`(?:\d+:)?\d\d?:\d\d[.,]\d{1,3}`;
/** SubRip's and WebVTT's, and that of YouTube's SBV. */
const TIMING = new RegExp(String.raw`^\s*(${TIME})(?: *--> *|,)${TIME}`);
/** Cues are joined into paragraphs of about this many characters. */
const PARAGRAPH = 300;
/** One who speaks for longer than this is named again, so that a lecture has several turns. */
const TURN = 1500;

export function looksLikeSubtitles(start: string): boolean {
  const lines = splitLines(start.trimStart());
  return (
    /^(WEBVTT\b|\[Script Info\])/.test(lines[0]) ||
    TIMING.test(
      lines[/^\d+\s*$/.test(lines[0]) ? lines.findIndex((line, i) => i > 0 && line.trim()) : 0] ??
        "",
    )
  );
}

/** WebVTT's voice, as Teams writes it; or a name and a colon, as Zoom and broadcasters do. */
const VOICE = /<v(?:\.[^\s<>]*)?\s([^<>]{1,80})>/;
const LABEL =
  /^(>> ?|- ?)?(?:\[?([\p{L}+][^:.!?"]{0,60}(?:\. [^:.!?"]{1,30})?):(?: |$)|\(([^()]{1,60})\)$)/u;

interface Spoken {
  words: string;
  time: string;
  voice?: string;
  /** It is the first line of its cue. */
  opens: boolean;
}

/** SubStation Alpha has a cue a line: layer, start, end, style, name, three margins, effect and text. */
function cueLines(line: string): string[] {
  if (!line.startsWith("Dialogue:")) return [];
  const [, start, end, , name, ...rest] = line.split(",");
  const words = rest
    .slice(4)
    .join()
    .replace(/\\[Nnh]/g, " ");
  return [`${start} --> ${end}`, name ? `<v ${name}>${words}` : words, ""];
}

function spokenLines(text: string): Spoken[] {
  const given = splitLines(text);
  const lines = /^\s*\[Script Info\]/.test(text) ? given.flatMap(cueLines) : given;
  const all: Spoken[] = [];
  let [inCue, spoken, time] = [false, false, ""];
  for (const [i, line] of lines.entries()) {
    const timing = TIMING.exec(line);
    if (timing) [inCue, spoken, time] = [true, false, timing[1].replace(/[.,].*/, "")];
    else if (line === "") inCue &&= !spoken;
    // A line just before a timing names the next cue.
    else if (inCue && !(TIMING.test(lines[i + 1] ?? "") && (!spoken || /^\d+\s*$/.test(line)))) {
      const words = readable(line.replace(/<rt>[^<]*<\/rt>|<[^<>]*>|\{\\[^{}]*\}/g, ""))
        .replaceAll("\u00a0", " ")
        .trim();
      const voice = VOICE.exec(line)?.[1];
      // Rolling captions show each line again in the next cue.
      if (words !== "" && (words !== all.at(-1)?.words || voice))
        all.push({ words, time, voice: voice && readable(voice).trim(), opens: !spoken });
      spoken = true;
    }
  }
  return all;
}

/** Takes the names out of the lines. Where few have one, as in a film, nothing says who speaks the others. */
function takeLabels(all: Spoken[]): void {
  const labels = all.map(({ words }) => LABEL.exec(words));
  const cues = all.filter(({ opens }) => opens).length;
  const opening = labels.filter((label, i) => label && all[i].opens);
  const usual =
    opening.length > 0.5 * cues &&
    new Set(opening.map((label) => label?.[2] ?? label?.[3])).size <=
      Math.max(3, opening.length / 2);
  for (const [i, label] of labels.entries()) {
    if (!label) continue;
    const { 0: whole, 1: sign, 2: name, 3: bracketed } = label;
    const announced = sign?.startsWith(">") && name !== undefined && name.split(" ").length <= 3;
    const names = (usual && all[i].opens) || announced;
    if (names) all[i].voice = name ?? bracketed;
    if (names || (name && !/\p{Ll}|\p{Lo}/u.test(name)))
      all[i].words = all[i].words.slice(whole.length);
  }
}

/** The spoken words, as a transcript if the speakers are named. */
export function subtitleText(text: string): string {
  const all = spokenLines(text);
  if (!all.some(({ voice }) => voice)) takeLabels(all);
  const parts: string[] = [];
  let [speaker, paragraph, turn] = ["", 0, 0];
  for (const { words, time, voice = speaker } of all) {
    const ended = paragraph > PARAGRAPH * (/[.!?。…]$/.test(parts.at(-1) ?? "") ? 1 : 2);
    if (voice !== speaker || (voice && ended && turn > TURN)) {
      parts.push(`\n\n[${time}] ${voice.replace(/[^\p{L}\p{M}\d.,'’() -]+/gu, " ").trim()}:`);
      [speaker, paragraph, turn] = [voice, 0, 0];
    } else if (ended && !voice) {
      parts.push("\n\n");
      paragraph = 0;
    }
    if (words) parts.push(` ${words}`);
    paragraph += words.length + 1;
    turn += words.length + 1;
  }
  return parts.join("").replaceAll("\n ", "\n");
}
