// Finds who speaks where, in an interview, a meeting or a play.

export interface Turn {
  speaker: string;
  /** How far into the recording. */
  time: string;
  /** Where its label begins, where its words do, and where it ends. */
  from: number;
  words: number;
  to: number;
}

const CLOCK = String.raw`\d\d?:\d\d?(?::\d\d?)?(?:[.,-]\d{1,3})?(?: ?[AP]M)?`;
const TIME = String.raw`[[(#]?(?<time>${CLOCK})(?: ?(?:-->|-|–) ?${CLOCK})?[\])#]?`;
const WORD = String.raw`[\p{L}\p{M}\d_.'’#&-]{1,25}`;
const NAME = String.raw`(?<speaker>(?=\p{L})${WORD}(?:,? ${WORD}){0,4}?)(?: ?\((?!\d\d?:)[^()]{1,50}\)| ?\[(?!\d\d?:)[^[\]]{1,50}\])?`;
const CAPITALS = String.raw`(?<speaker>(?:(?:M[rs]s?|Dr)\. |(?:The|Senator|Chair\w*|Secretary) )?(?:\d )?\p{Lu}[\p{Lu}'’-]*(?: [\p{Lu}\d'’&-]+){0,3})(?:,? ?[([][^()[\]]{1,60}[)\]])?`;
const BOLD = "[*_]{0,2}";
const COLON = String.raw`${BOLD} ?(?::${BOLD}(?=\s|$)|：)`;

interface Style {
  labels: RegExp[];
  /** The share of the paragraphs that must begin with a label. */
  least: number;
  /** Nothing but a speaker is written so. */
  sure?: boolean;
  /** A name may be in lower case. */
  anyCase?: boolean;
  /** For a style that other texts have too: what else must be so. */
  confirms?(turns: Turn[], text: string, known?: Set<string>): boolean;
}

const style = (least: number, sure: boolean, ...labels: string[]): Style => ({
  labels: labels.map((label) => new RegExp(`^${label}`, "u")),
  least,
  sure,
});

const TIMED = style(
  0.2,
  true,
  // As captions are written out, with whatever name someone gave themselves.
  String.raw`\[(?<time>${CLOCK})\] (?<speaker>[^:]{1,80}?)(?: \([^()]*\))?:(?=\s|$)`,
  String.raw`${TIME}\s+(?:- )?${BOLD}${NAME}${COLON}`,
  String.raw`${BOLD}${NAME}:?\s+${TIME}${COLON}`,
  // Otter, Teams and Zoom give the name and the time a line of their own.
  String.raw`${BOLD}\[?${NAME}\]?:?${BOLD}(?:\s+(?:[-|•] )?${TIME}${BOLD}$|\s{2,}${TIME.replace("?<time>", "?:")}\s)`,
);
const CLOCK_LINE = new RegExp(String.raw`^[ \t]{0,9}${CLOCK}[ \t]{0,9}$`, "gm");

const STYLES: Style[] = [
  TIMED,
  style(0.4, false, String.raw`(?:\d{1,4}\s+|>> ?|- |\*(?=\p{Lu}))?${BOLD}${NAME}${COLON}`),
  // Plays and courts; then Word's own transcriber, and tables with the speaker in a cell.
  style(0.1, false, String.raw`${BOLD}${CAPITALS}${BOLD}(?:\.${BOLD}(?=\s|$)|\.?[—–]|$)`),
  {
    ...style(0.25, false, `(?:${TIME} )?${NAME}$`),
    // Headings recur on lines of their own too.
    confirms: (turns, text, known) =>
      text.includes("-->") ||
      (text.match(CLOCK_LINE)?.length ?? 0) > turns.length / 2 ||
      turns.some(({ speaker, time }) => time || ROLE.test(speaker) || known?.has(speaker)),
  },
  // Lists of titles begin so too, but less regularly, and with more kinds of tag.
  {
    ...style(
      0.9,
      false,
      String.raw`\[${NAME}\]:?(?=\s)`,
      String.raw`${NAME}(?: [-–—] |:(?![/\d]))`,
    ),
    anyCase: true,
    confirms: (turns) =>
      new Set(turns.map(({ speaker }) => speaker)).size <= Math.min(12, turns.length / 3),
  },
  // Old editions shorten the names.
  {
    ...style(
      0.6,
      false,
      String.raw`_?(?<speaker>(?:\d\.? )?\p{Lu}\p{Ll}{1,12}(?: \p{Lu}\p{Ll}{1,12})?)_?\._?(?=\s)`,
    ),
    // A short answer too may begin with one word, but is not set off from the one before.
    confirms: (turns, text) =>
      turns.slice(1, 4).every(({ from }) => /(\n\n| )$/.test(text.slice(from - 2, from))),
  },
];

const ROLES =
  "interviewer|interviewee|int|iv|respondent|resp|participant|informant|researcher|moderator|facilitator|speaker|host|guest|operator|agent|customer|client|caller|therapist|counsell?or|patient|doctor|teacher|student|user|assistant|question|answer|sprecher|befragter?|entrevistadora?|entrevistad[oa]|enquêt(?:eur|rice|ée?)";
/** A part that someone plays, and not their name. */
export const ROLE = new RegExp(
  String.raw`^(?:(?:${ROLES})(?:[ _]?(?:\d+|[a-z]))?|[qairpsb] ?\d{0,3})$`,
  "i",
);
/** What stands before a colon, or in capitals, in other texts. */
const NO_SPEAKER =
  /^(?:(?:act|scene|chapter|part|section|article|book|step|page|figure|table|example|day|int\.|ext\.|akt|szene|acte|scène|acto|escena)\b.*|title|authors?|date|time|place|location|duration|source|abstract|summary|keywords?|subject|from|to|cc|sent|re|notes?|nb|ps|update|edit|breaking|watch|video|photos?|exclusive|opinion|analysis|review|report|warning|error|info|debug|url|link|id|name|text|body|content|description|comments?|rating|score|category|type|topic|tags?|label|status|year|pros|cons|likes|dislikes|positive|negative|neutral|background|objectives?|purpose|aims?|methods?|results?|conclusions?|introduction|discussion|ingredients|directions|instructions|problem|solution|transcript|the end|finis|cut to|fade (?:in|out)|continued|yes|no|well|oh|okay|ok|yeah|right|thanks|mrs?|ms|dr|st|[ap]m|https?|[ivx]{2,}|[vx])$/i;
const PARTICLE = /^(?:de|del|della|der|den|da|di|du|van|von|la|le|al|el|bin|of|the|and|y)$/;

const isName = (name: string): boolean =>
  !/\p{Ll}{4}\. /u.test(name) &&
  name.split(/,? /).every((word, i) => !/^\p{Ll}/u.test(word) || (i > 0 && PARTICLE.test(word)));

/** No label is longer. */
const LONGEST = 130;

interface Line {
  text: string;
  from: number;
  /** It may begin a paragraph, and is not plainly the rest of one. */
  begins: boolean;
}

function linesOf(text: string): Line[] {
  const all = Array.from(text.matchAll(/\S[^\n]*/g), ({ 0: line, index }) => ({
    text: line.trimEnd().slice(0, LONGEST),
    from: index,
    end: index + line.length,
  }));
  const apart = all.map(
    ({ from }, i) => i === 0 || /\n\s*\n/.test(text.slice(all[i - 1].end, from)),
  );
  const spaced = apart.filter(Boolean).length > Math.max(1, 0.1 * all.length);
  return all.map((line, i) => ({
    ...line,
    begins: spaced ? apart[i] : !/^\p{Ll}/u.test(line.text),
  }));
}

/** `known` are the speakers of the other texts. */
function turnsBy(
  { labels, least, sure, anyCase }: Style,
  lines: Line[],
  known?: Set<string>,
): Turn[] {
  const found: Turn[] = [];
  const counts = new Map<string, number>();
  for (const { text, from } of lines) {
    let label: RegExpExecArray | null = null;
    for (const pattern of labels) label ??= pattern.exec(text);
    const speaker = label?.groups?.speaker;
    if (
      !label ||
      !speaker ||
      NO_SPEAKER.test(speaker) ||
      (speaker.endsWith(".") && label[0] === text && !sure)
    )
      continue;
    if (!sure && !isName(speaker) && !ROLE.test(speaker) && !(anyCase && !speaker.includes(" ")))
      continue;
    counts.set(speaker, (counts.get(speaker) ?? 0) + 1);
    found.push({
      speaker,
      time: label.groups?.time ?? "",
      from,
      words: from + label[0].length,
      to: 0,
    });
  }
  const isPlain = (name: string): boolean => ROLE.test(name) || known?.has(name) === true;
  const regular = found.filter(
    ({ speaker }) => (counts.get(speaker) as number) > 1 || isPlain(speaker),
  );
  const changes = regular.filter(
    ({ speaker }, i) => i > 0 && speaker !== regular[i - 1].speaker,
  ).length;
  const plain = regular.filter(({ speaker }) => isPlain(speaker)).length >= 0.3 * regular.length;
  const paragraphs = lines.filter(({ begins }) => begins).length;
  const talk = sure
    ? found.length >= Math.max(least * paragraphs, 1) &&
      (regular.length >= found.length / 2 || found[0].from === 0)
    : changes >= Math.max(plain ? 1 : 3, 0.2 * regular.length) &&
      regular.length >= Math.max(found.length / 2, (plain ? 0.1 : least) * paragraphs);
  if (!talk) return [];
  // Someone who speaks once is known by their full name, or by capitals; unless it is a play's title.
  const titled = lines[0].text === found[0].speaker && /^\P{Ll}+$/u.test(lines[0].text);
  return found.filter(
    ({ speaker }, i) =>
      sure ||
      (counts.get(speaker) as number) > 1 ||
      isPlain(speaker) ||
      (/ |^\P{Ll}+$/u.test(speaker) && !(titled && i === 0)),
  );
}

const WITHIN_LINE = new RegExp(String.raw`(?<=^|\s)(${ROLES})(?: ?\d+)?:(?=\s)`, "gi");

/** A table's cell may hold a whole talk on one line. */
function turnsInLine(text: string): Turn[] {
  const found = Array.from(text.matchAll(WITHIN_LINE), ({ 0: label, index }) => ({
    speaker: label.slice(0, -1),
    time: "",
    from: index,
    words: index + label.length,
    to: 0,
  }));
  return found[0]?.from === 0 && new Set(found.map(({ speaker }) => speaker)).size > 1 ? found : [];
}

/** A text's turns, in whichever style gives the most. None if it is no transcript. */
export function turnsOf(text: string, known?: Set<string>): Turn[] {
  if (!text.includes("\n") && !text.includes(":")) return [];
  const lines = linesOf(text);
  // One line is a turn only by its time, and the styles' patterns are slow to compile.
  const styles = lines.length > 1 ? STYLES : /\d:\d/.test(text) ? [TIMED] : [];
  const tries = styles.map((one) => {
    const turns = turnsBy(one, lines, known);
    return (one.confirms?.(turns, text, known) ?? true) ? turns : [];
  });
  const turns = [...tries, lines.length === 1 ? turnsInLine(text) : []].reduce((a, b) =>
    b.length > a.length ? b : a,
  );
  for (const [i, turn] of turns.entries()) turn.to = turns[i + 1]?.from ?? text.length;
  return turns;
}

/** `start` is the beginning of a file that was given alone. */
export function looksLikeTranscript(start: string, name: string): boolean {
  return (
    !/\.[ct]sv(\.gz)?$/i.test(name) &&
    !/^\s*[{"]|^\s*\[\s*[{"[]/.test(start) &&
    turnsOf(start.replace(/\r\n?/g, "\n")).length >= 3
  );
}
