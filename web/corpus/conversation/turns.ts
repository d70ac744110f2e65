import { NONE } from "../../../shared/read-options.ts";
import { formatCount } from "../../base/wording.ts";
import type { Context } from "../../formats/context.ts";
import { SENDER_COLUMN } from "../../formats/conversations/message.ts";
import { type Turn, turnsOf } from "../../formats/conversations/transcript.ts";
import { type Cleaned, cutInto, type Piece } from "../passages.ts";

/** How many turns or messages each speaker has. */
export type Speakers = Map<string, number>;

/** Texts that are looked at, and the share of them that must be transcripts unless one is long. */
const [SAMPLE, FEWEST, LONG] = [200, 0.1, 20];
/** So many speakers are offered to be left out. */
const OFFERED = 24;

function tally(names: string[]): Speakers {
  const counts: Speakers = new Map();
  for (const name of names) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  return new Map([...counts].sort((a, b) => b[1] - a[1]));
}

/** Each text's turns; null if these texts are no transcripts. */
function findTurns(texts: string[]): Turn[][] | null {
  const step = Math.ceil(texts.length / SAMPLE);
  const sample = texts
    .filter((_, d) => d % step === 0)
    .map((text) => turnsOf(text.slice(0, 30_000)));
  const found = sample.filter((turns) => turns.length > 0);
  const many = found.length >= FEWEST * sample.length;
  if (found.length === 0 || (!many && (step > 1 || !found.some((turns) => turns.length >= LONG))))
    return null;
  const known = new Set(found.flat().map(({ speaker }) => speaker));
  return texts.map((text) => turnsOf(text, known));
}

/** A name as the option has it, in which commas part the names. */
const listed = (name: string): string => name.replace(/\s*,\s*/g, " ").trim();

/** Offers the speakers to be left out, and gives those that are. */
function chooseAbsent(speakers: Speakers, context: Context): Set<string> {
  const given = context.options.withoutSpeakers ?? NONE;
  const items = given === NONE ? [] : given.toLowerCase().split(",").map(listed);
  // "Doe, Jane" is one name.
  const spellings = items.map((item, i) => [
    item,
    `${items[i - 1]} ${item}`,
    `${item} ${items[i + 1]}`,
  ]);
  const wanted = new Set(spellings.flat());
  const absent = new Set(
    [...speakers.keys()].filter((name) => wanted.has(listed(name).toLowerCase())),
  );
  const matched = new Set(Array.from(absent, (name) => listed(name).toLowerCase()));
  const unknown = items.filter((_, i) => !spellings[i].some((one) => matched.has(one)));
  if (unknown.length > 0)
    context.note({
      code: "unknown-speakers",
      names: unknown,
      speakers: [...speakers.keys()].slice(0, 13),
    });
  const choices = [...speakers]
    .filter(([name], i) => i < OFFERED || absent.has(name))
    .map(([name, count]) => ({ value: listed(name), label: `${name} (${formatCount(count)})` }));
  const why = "Each with their number of turns or messages.";
  context.decide("withoutSpeakers", NONE, choices, why, Array.from(absent, listed));
  return absent;
}

function withoutSenders(
  all: Cleaned,
  context: Context,
): { texts: Cleaned; speakers: Speakers } | null {
  const named =
    context.options.withoutSpeakers || all.messages
      ? /^((speaker|sender|author|user)(.?name)?|character|from(: \(name\))?)$/i
      : /^((speaker|sender)(.?name)?|character)$/i;
  const column =
    all.metadata.find(({ name }) => name === SENDER_COLUMN) ??
    all.metadata.find(({ name }) => named.test(name));
  if (!column) return null;
  const speakers = tally(column.values);
  const absent = chooseAbsent(speakers, context);
  if (absent.size === 0) return { texts: all, speakers };
  const rows = [...column.values.keys()].filter((row) => !absent.has(column.values[row]));
  const pick = (values: string[]): string[] => rows.map((row) => values[row]);
  const texts = {
    ...all,
    texts: pick(all.texts),
    cleaned: pick(all.cleaned),
    ids: rows.map((row) => all.ids?.[row] || String(row + 1)),
    titles: all.titles && pick(all.titles),
    metadata: all.metadata.map(({ name, values }) => ({ name, values: pick(values) })),
  };
  return { texts, speakers };
}

/** Each turn as a text, with its speaker. */
function cutIntoTurns(
  all: Cleaned,
  turns: Turn[][],
  absent: Set<string>,
  context: Context,
): Cleaned {
  const pieces = turns.flatMap((own, row): (Piece & Partial<Turn>)[] => {
    if (own.length === 0) return [{ row, from: 0, to: all.texts[row].length, number: 0 }];
    const preamble = { row, from: 0, to: own[0].from, number: 0 };
    const file = all.ids?.[row] || `text ${row + 1}`;
    const opens =
      /\p{L}/u.test(all.cleaned[row].slice(0, preamble.to)) &&
      context.takesIn("preambles", { file });
    const spoken = own.map((turn, i) => ({ ...turn, row, from: turn.words, number: i + 1 }));
    return [...(opens ? [preamble] : []), ...spoken.filter(({ speaker }) => !absent.has(speaker))];
  });
  const cut = cutInto(all, pieces, all.texts.length > 1);
  const taken = new Set(all.metadata.map(({ name }) => name));
  const column = (name: string, field: "speaker" | "time") =>
    pieces.some((piece) => piece[field])
      ? [
          {
            name: taken.has(name) ? `${name} of turn` : name,
            values: pieces.map((piece) => piece[field] ?? ""),
          },
        ]
      : [];
  return {
    ...cut,
    metadata: [
      ...column("speaker", "speaker"),
      ...column("time in recording", "time"),
      ...cut.metadata,
    ],
  };
}

/** Whole transcripts without the absent speakers' turns, and with the labels blank if they are not to count. */
function withoutTurns(all: Cleaned, turns: Turn[][], absent: Set<string>, blank: boolean): Cleaned {
  const rebuilt = (texts: string[], labels: boolean): string[] =>
    texts.map((text, row) => {
      const kept = turns[row]
        .filter(({ speaker }) => !absent.has(speaker))
        .map(({ from, words, to }) =>
          labels ? text.slice(from, to) : " ".repeat(words - from) + text.slice(words, to),
        );
      return text.slice(0, turns[row][0]?.from) + kept.join("");
    });
  return {
    ...all,
    texts: absent.size > 0 ? rebuilt(all.texts, true) : all.texts,
    cleaned: rebuilt(all.cleaned, !blank),
  };
}

export interface Spoken {
  texts: Cleaned;
  /** None where the texts are no conversation. */
  speakers: Speakers;
}

/** Finds who speaks, leaves out those who are to be, and cuts transcripts into turns if that is wanted. */
export function bySpeakers(all: Cleaned, blankLabels: boolean, context: Context): Spoken {
  const turns = all.messages ? null : findTurns(all.cleaned);
  if (!turns) {
    const found = withoutSenders(all, context);
    // A table's speaker may be a president, whose name others have every reason to say.
    return { texts: found?.texts ?? all, speakers: (all.messages && found?.speakers) || new Map() };
  }
  const speakers = tally(turns.flatMap((own) => own.map(({ speaker }) => speaker)));
  const alone = all.texts.length === 1 && !context.options.passages;
  const unit = context.decide(
    "transcripts",
    alone ? "turns" : "whole",
    [
      { value: "whole", label: "One text each" },
      { value: "turns", label: "Cut into turns" },
    ],
    alone
      ? "One text alone is too few to learn from."
      : "Turns carry their speaker, to compare by.",
  );
  const absent = chooseAbsent(speakers, context);
  return {
    texts:
      unit === "turns"
        ? cutIntoTurns(all, turns, absent, context)
        : withoutTurns(all, turns, absent, blankLabels),
    speakers,
  };
}
