import { describe, expect, test } from "vitest";
import { read, summarise } from "../support/read.ts";

const SAID = [
  "What became of the ferry?",
  "It sank: the pilot slept.",
  "And the cider?",
  "We drank it, sadly.",
  "And the dough?",
  "It rose.",
];
const talk = (line, names = ["Marlo Quill", "Tibby Vander"], gap = "\n\n") =>
  SAID.map((text, i) => line(names[i % 2], text, i)).join(gap);
const WORDS = "ferry sank pilot slept cider drank sadly dough rose".split(" ");
const CAPITALS = ["MARLO", "OLD TIBBY"];
const cue = (i, body) => `00:00:0${i}.000 --> 00:00:0${i + 1}.000\n${body}`;

test.each(
  Object.entries({
    "an interview": [(n, t) => `${n}: ${t}`],
    "an interview without gaps": [(n, t) => `${n}:\t${t}`, ["I", "P1"], "\n"],
    "names above": [(n, t) => `${n}:\n${t}`],
    Markdown: [(n, t) => `**${n}:** ${t}`],
    "times first": [(n, t, i) => `[00:0${i}:10] ${n}: ${t}`],
    Rev: [(n, t, i) => `${n} (0${i}:10):\n${t}`],
    Otter: [(n, t, i) => `${n}  ${i}:10  \n${t}`],
    "Zoom's saved captions": [(n, t, i) => `[${n}] 10:0${i}:10\n${t}`],
    "Teams, old": [(n, t, i) => `0:0:${i}.0 --> 0:0:${i}.9\n${n}\n${t}`, undefined, "\n"],
    "Word's transcriber": [(n, t, i) => `00:00:0${i} ${n}\n${t}`, ["Speaker 1", "Speaker 2"]],
    "a table's cells": [(n, t) => `${n}\n\n${t}`, ["Interviewer", "Tibby"]],
    "Zoom's captions": [
      (n, t, i) => `${i ? "" : "WEBVTT\n\n"}${i}\n${cue(i, `${n}: ${t}`)}`,
      ["marlo's iPad", "Tibby Vander"],
    ],
    "Teams' captions": [
      (n, t, i) => `${i ? "" : "WEBVTT\n\n"}a-${i}\n${cue(i, `<v ${n}>${t}</v>`)}`,
      ["Quill, Marlo", "Vander, Tibby"],
    ],
    "WhisperX's captions": [(n, t, i) => `${i + 1}\n${cue(i, `[${n}]: ${t}`)}`],
    "SubStation Alpha": [
      (n, t, i) =>
        `${i ? "" : "[Script Info]\n"}Dialogue: 0,0:00:0${i}.00,0:00:0${i}.90,Default,${n},0,0,0,,{\\i1}${t}`,
    ],
    "names in brackets": [(n, t) => `[${n}] ${t}`],
    "names before a dash": [(n, t) => `${n} - ${t}`],
    "names in lower case": [(n, t) => `${n}: ${t}`, ["marlo", "tibby"], "\n"],
    "a table with times": [(n, t, i) => `00:0${i}:10\n\n${n}\n\n${t}`],
    "Slack, as copied": [(n, t, i) => `${n}\n  9:0${i} AM\n${t}`],
    "an old Mac's file": [(n, t) => `${n}: ${t}`, undefined, "\r"],
    "a play": [(n, t) => `${n}.\n${t}`, CAPITALS],
    "a play in prose": [(n, t) => `${n} [aside]. ${t}`, CAPITALS],
    "an old play": [(n, t) => `  ${n}. ${t}`, ["Mar", "Tib"], "\n"],
    "a screenplay": [(n, t) => `          ${n} (V.O.)\n     ${t}`, CAPITALS],
    "a hearing": [(n, t) => `${n}. ${t}`, ["Q", "A"]],
    "a parliament": [(n, t) => `${n}. ${t}`, ["Mr. QUILL", "The PRESIDING OFFICER"]],
  }),
)(
  "%s, given alone, is cut into turns",
  async (_, [line, names = ["Marlo Quill", "Tibby Vander"], gap]) => {
    const got = await summarise({ "a.txt": talk(line, names, gap) });
    expect(got).toMatchObject({
      words: WORDS,
      metadata: { speaker: SAID.map((_, i) => names[i % 2]) },
    });
  },
);

describe("several transcripts", () => {
  const one = (name) =>
    `Interview with ${name}\n\n${talk((n, t) => `${n}: ${t}`, ["Interviewer", name])} Um, you know [laughs]`;
  const files = { "a.txt": one("Marlo"), "b.txt": one("Tibby") };

  test("are a text each, as written, and no label or filler is a word", async () =>
    expect(await summarise(files)).toMatchObject({
      texts: Object.values(files),
      words: ["interview", ...WORDS],
    }));

  test("can be cut into turns, which know their text", async () => {
    const { ids, metadata, notices } = await summarise(files, {
      transcripts: "turns",
      passages: 10,
    });
    expect([ids[0], ids.length, Object.keys(metadata)]).toEqual([
      "a.txt#1",
      12,
      ["speaker", "source text"],
    ]);
    expect(notices.join()).toMatch(/before the first turn in 2 transcripts.*--include preambles/);
  });

  test.each(["whole", "turns"])(
    "lose a speaker's words from the texts too, if %s",
    async (transcripts) => {
      const { texts, totals } = await summarise(files, {
        transcripts,
        withoutSpeakers: "Interviewer",
      });
      expect(texts.join()).not.toMatch(/ferry|cider|dough|Interviewer/);
      expect(totals).toMatchObject({ pilot: 2, rose: 2 });
    },
  );

  test("offer their speakers, the most talkative first", async () =>
    expect(
      (await read(files)).guesses.find(({ option }) => option === "withoutSpeakers").choices,
    ).toEqual(
      ["Interviewer (6)", "Marlo (3)", "Tibby (3)"].map((label) => ({
        label,
        value: label.split(" ")[0],
      })),
    ));
});

test.each(["\n", " "])(
  "calls in a table's cells, parted by %j, can lose the agent",
  async (gap) => {
    const rows = ["ferry", "cider", "oven"].map(
      (word, i) => `${i},"Agent: Can I help?${gap}Customer: My ${word} broke."`,
    );
    const { words } = await summarise(
      { "a.csv": `id,text\n${rows.join("\n")}` },
      { withoutSpeakers: "Agent" },
    );
    expect(words).toEqual(["ferry", "broke", "cider", "oven"]);
  },
);

test("a table of turns can lose a speaker", async () => {
  const table = `speaker,text\n${talk((n, t) => `${n},"${t}"`, undefined, "\n")}`;
  expect((await summarise({ "a.csv": table }, { withoutSpeakers: "Marlo Quill" })).ids).toEqual([
    "2",
    "4",
    "6",
  ]);
});

test("a play's directions are no words", async () => {
  const play = `${talk((n, t) => `${n}.\n${t}`, CAPITALS)}\n\n[_Exit, bleeding._]\n\nACT II\n\nSCENE I. A wood.\n\nEnter Marlo.`;
  expect((await summarise({ "a.txt": play })).words).toEqual(WORDS);
});

test.each(
  Object.entries({
    "fields of records": talk((n, t) => `${n}: ${t}`, ["Title", "Abstract"]),
    "headings that recur": talk((n, t) => `${n}\n\n${t}`, ["Morning", "Evening"]),
    "headlines of which some name a source": SAID.flatMap((text, i) => [
      `${i % 2 ? "Reuters" : "Police"}: ${text}`,
      text,
      text,
    ]).join("\n"),
    "titles with tags": SAID.map((text, i) => `[${WORDS[i % 4]}] ${text}`).join("\n"),
    "short reviews": talk((n, t) => `${n}. ${t}`, ["Great", "Awful"], "\n"),
  }),
)("%s are no transcript", async (_, text) =>
  expect((await read({ "a.txt": text })).guesses.map(({ option }) => option)).not.toContain(
    "transcripts",
  ),
);
