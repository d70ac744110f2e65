import { describe, expect, test } from "vitest";
import { nameFor } from "../../shared/reading.ts";
import { mutations, read, summarise } from "../support/read.ts";

const SAID = [
  ["Marlo Quill", "The ferry left: late again\nand so did the pilot"],
  ["Tibby", "Our cider is sour"],
  ["Marlo Quill", "The dough rose"],
];
const CHAT = {
  format: "chat",
  texts: SAID.map(([, text]) => text),
  metadata: { sender: SAID.map(([sender]) => sender) },
  dates: ["2022-03-13", "2022-03-14", "2022-03-15"],
};
const log = (line) => SAID.map(([name, text], i) => line(13 + i, name, text)).join("\n");
const arabic = (text) => text.replace(/\d/g, (digit) => "٠١٢٣٤٥٦٧٨٩"[digit]);

test.each(
  Object.entries({
    "Android, Britain": (d, n, t) => `${d}/03/2022, 13:10 - ${n}: ${t}`,
    "Android, United States": (d, n, t) => `3/${d}/22, 1:10\u202fPM - ${n}: ${t}`,
    "Android, Germany": (d, n, t) => `${d}.03.22, 1:10 nachm. - ${n}: ${t}`,
    "Android, Mexico": (d, n, t) => `${d}/3/2022 1:10\u00a0p.\u00a0m. - ${n}: ${t}`,
    "Android, Canada": (d, n, t) => `2022-03-${d}, 1:10 p.m. - ${n}: ${t}`,
    "Android, Quebec": (d, n, t) => `2022-03-${d} 13 h 10 - ${n}: ${t}`,
    "Android, Finland": (d, n, t) => `${d}.3.2022 klo 13.10 - ${n}: ${t}`,
    "Android, Hungary": (d, n, t) => `2022. 03. ${d}. 13:10 - ${n}: ${t}`,
    "Android, China": (d, n, t) => `2022/3/${d} 下午1:10 - ${n}: ${t}`,
    "Android, Egypt": (d, n, t) => `${arabic(`${d}\u200f/3\u200f/2022، 1:10 م`)} - ${n}: ${t}`,
    "Android, Bulgaria": (d, n, t) => `${d}.03.22 г., 13:10 ч. - ${n}: ${t}`,
    "Android, old": (d, n, t) => `Mar ${d}, 2022, 1:10 PM - ${n}: ${t}`,
    "iOS, Thailand": (d, n, t) => `[${d}/3/2565 BE, 13:10:05] ${n}: ${t}`,
    iMessage: (d, n, t) => `Mar ${d}, 2022  1:10:05 PM (Read by you after 2 minutes)\n${n}\n${t}\n`,
    "Discord, old": (d, n, t) => `[${d}-Mar-22 01:10 PM] ${n}\n${t}\n`,
    "Discord, as copied": (d, n, t) => `${n} — 03/${d}/2022 1:10 PM\n${t}`,
    iOS: (d, n, t) => `[${d}/03/2022, 13:10:05] ${n}: ${t}`,
    "iOS, a stranger": (d, n, t) => `[3/${d}/22, 1:10:05\u202fPM] ~\u202f${n}: ${t}`,
    "iOS, France": (d, n, t) => `[${d}/03/2022 13:10:05] ${n} : ${t}`,
    "iOS, old": (d, n, t) => `${d}-03-22 13:10:05: ${n}: ${t}`,
    "WhatsApp in a browser": (d, n, t) => `[1:10 pm, ${d}/03/2022] ${n}: ${t}`,
    Signal: (d, n, t) => `[2022-03-${d} 13:10] ${n}: ${t}`,
    Telegram: (d, n, t) => `${n}, [${d}.03.2022 13:10]\n${t}\n`,
    Discord: (d, n, t) => `[3/${d}/2022 1:10 PM] ${n}\n${t}\n\n{Reactions}\nthumbsup\n`,
    LINE: (d, n, t) => `2022/03/${d}(Sun)\n13:10\t${n}\t${t}\n`,
    KakaoTalk: (d, n, t) => `2022년 3월 ${d}일 오후 1:10, ${n} : ${t}`,
    "KakaoTalk on a computer": (d, n, t) =>
      `--------------- 2022년 3월 ${d}일 일요일 ---------------\n[${n}] [오후 1:10] ${t}`,
    IRC: (d, n, t) => `[2022-03-${d} 13:10:05] <${n}> ${t}`,
    Zoom: (d, n, t) => `2022-03-${d} 13:10:05 From ${n} to Everyone:\n\t${t}`,
  }),
)("a chat saved by %s gives its messages", async (_, line) =>
  expect(await summarise({ "chat.txt": log(line) })).toMatchObject(CHAT),
);

describe("what WhatsApp adds", () => {
  const android = [
    "Messages and calls are end-to-end encrypted. No one outside can read them.",
    'Marlo changed the subject from "Plots" to "Plots: spring"',
    "Marlo added Tibby",
    "Marlo: <Medien ausgeschlossen>",
    "Tibby: IMG-20220313-WA0001.jpg (file attached)\nferry",
    "Tibby: This message was deleted",
    "Marlo: cider <This message was edited>",
  ].map((line) => `13/03/2022, 13:10 - ${line}`);
  const ios = [
    "[@] Plots: \u200eNachrichten und Anrufe sind Ende-zu-Ende-verschlüsselt.",
    "[@] Plots: \u200eMarlo hat die Gruppe erstellt.",
    "[@] Tibby: \u200eMarlo hat Tibby hinzugefügt.",
    "\u200e[@] Marlo: \u200eBild weggelassen",
    "\u200e[@] Tibby: ferry \u200e<Anhang: 00000012-PHOTO-2022-03-13.jpg>",
    "[@] Tibby: \u200eDiese Nachricht wurde gelöscht.",
    "[@] Marlo: cider \u200e<Diese Nachricht wurde bearbeitet.>",
  ].map((line) => line.replace("@", "13.03.22, 13:10:05"));

  test.each([android, ios].map((lines) => lines.join("\r\n")))(
    "is named, and left out",
    async (text) => {
      const { texts, notices } = await summarise({ "_chat.txt": text });
      expect(texts).toEqual(["", "ferry", "", "cider"]);
      expect(notices.join()).toMatch(
        /3 lines written by a program.*--include system-lines.*2 attachments/,
      );
      expect(
        (await summarise({ "_chat.txt": text }, { include: "system-lines" })).texts,
      ).toHaveLength(7);
    },
  );

  test("and the files that were sent, are no texts", async () => {
    const { files, corpus } = await read({
      "_chat.txt": [...android, "13/03/2022, 13:11 - Marlo: rules.rtf (file attached)"].join("\n"),
      "rules.rtf": String.raw`{\rtf1 No bonfires}`,
      "Tibby.vcf": "BEGIN:VCARD\nFN:Tibby\nEND:VCARD",
      "PTT-1.opus": Buffer.from("OggS\0\x02\0\0\0\0\0\0"),
    });
    expect(files.filter(({ role }) => role === "texts")).toHaveLength(1);
    expect(corpus.vocabulary).toEqual(["ferry", "cider"]);
  });
});

test("each phone keeps its own order of day and month, and an open one is asked for", async () => {
  const files = {
    "a.txt": log((d, n, t) => `${d}/03/2022, 13:10 - ${n}: ${t}`),
    "b.txt": log((d, n, t) => `3/${d}/22, 13:10 - ${n}: ${t}`),
  };
  expect((await summarise(files)).dates).toEqual([...CHAT.dates, ...CHAT.dates]);
  const open = { "a.txt": log((d, n, t) => `3/${d - 9}/22, 13:10 - ${n}: ${t}`) };
  expect((await read(open)).offers).toMatchObject([{ option: "dateOrder" }, {}]);
  expect((await summarise(open, { dateOrder: "mdy" })).dates[0]).toBe("2022-03-04");
});

test("time runs forward, which may show whether the day comes first", async () => {
  const days = ["05/01", "06/01", "02/02"];
  const text = log((d, n, t) => `${days[d - 13]}/2022, 13:10 - ${n}: ${t}`);
  expect((await summarise({ "a.txt": text })).dates).toEqual([
    "2022-01-05",
    "2022-01-06",
    "2022-02-02",
  ]);
});

const each = (record) =>
  SAID.map(([name, text], i) => record(name, text, `2022-03-${13 + i}T10:00:00`, i));
const seconds = (time) => Date.parse(`${time}Z`) / 1000;
const json = (value) => ({ "export.json": JSON.stringify(value, null, 1) });
const asBytes = (text) => Buffer.from(text).toString("latin1");

test.each(
  Object.entries({
    Slack: {
      "users.json": JSON.stringify([
        { id: "U0", name: "mq", real_name: "Marlo Quill" },
        { id: "U1", name: "t", profile: { real_name: "Tibby" } },
      ]),
      "channels.json": JSON.stringify([{ id: "C1", purpose: { value: "For all kinds of talk" } }]),
      "general/2022-03-13.json": JSON.stringify([
        {
          type: "message",
          subtype: "channel_join",
          user: "U0",
          text: "<@U0> has joined",
          ts: "1647100000.1",
        },
        ...each((_, text, time, i) => ({
          type: "message",
          user: `U${i % 2}`,
          text,
          ts: `${seconds(time)}.0002`,
        })),
      ]),
    },
    Telegram: json({
      type: "private_group",
      messages: [
        {
          id: 9,
          type: "service",
          date: "2022-03-01T10:00:00",
          actor: "Tibby",
          action: "create_group",
          text: "",
        },
        ...each((from, text, date, id) => ({
          id,
          type: "message",
          date,
          from,
          text: [text.slice(0, 5), { type: "bold", text: text.slice(5) }],
        })),
      ],
    }),
    "Telegram's page": {
      "messages.html": `<!DOCTYPE html><div class="page_wrap"><div class="message service"><div class="body details">13 March 2022</div></div>${each(
        (name, text, _, i) =>
          `<div class="message default clearfix"><div class="initials">MQ</div><div class="body"><div class="pull_right date details" title="${13 + i}.03.2022 10:00:00 UTC+01:00">10:00</div><div class="from_name">\n${name}\n</div><div class="reply_to details">In reply to <a>this message</a></div><div class="text">\n${text.replace("\n", "<br>")}\n</div></div></div>`,
      ).join("")}</div>`,
    },
    "Discord's page": {
      "general.html": `<!DOCTYPE html>${each(
        (name, text, _, i) =>
          `<div class=chatlog__message-container><div class=chatlog__reply><div class=chatlog__reply-author>Osric</div>Older words</div><span class=chatlog__author>${name}</span><span class=chatlog__timestamp title="Sunday, March ${13 + i}, 2022 10:00 AM"><a>3/${13 + i}/22</a></span><div class="chatlog__content chatlog__markdown">${text}<span class=chatlog__edited-timestamp>(edited)</span></div></div>`,
      ).join("")}`,
    },
    "Messenger's page": {
      "message_1.html": `<html><div class="_a6-g"><h2 class="_a6-h">Participants: Tibby</h2></div>${each(
        (name, text, _, i) =>
          `<section class="_a6-g"><h2 class="_2ph_ _a6-h">${name}</h2><div class="_a6-p"><div><div></div><div>${text}</div><ul class="_a6-q"><li>❤Osric</li></ul></div></div><footer class="_a6-o"><div>Mar ${13 + i}, 2022 10:00:00 am</div></footer></section>`,
      )
        .reverse()
        .join("")}`,
    },
    Discord: json({
      guild: { name: "Plots" },
      messages: [
        ...each((nickname, content, timestamp) => ({
          type: "Reply",
          timestamp,
          content,
          author: { name: "x", nickname },
        })),
        { type: "GuildMemberJoin", content: "Joined the server.", author: { name: "x" } },
      ],
    }),
    Messenger: json({
      participants: [],
      messages: each((name, content, time) => ({
        sender_name: name,
        timestamp_ms: 1000 * seconds(time),
        content,
      })).reverse(),
    }),
    "Google Chat": json({
      messages: each((name, text, _, i) => ({
        creator: { name },
        created_date: `Sunday, March ${13 + i}, 2022 at 10:00:00\u202fAM UTC`,
        text,
      })),
    }),
    Skype: json({
      conversations: [
        {
          MessageList: each((displayName, text, originalarrivaltime) => ({
            displayName,
            originalarrivaltime,
            messagetype: "RichText",
            content: `<quote author="x"><legacyquote>[1] x: </legacyquote>Older words</quote>${text}`,
          })).reverse(),
        },
      ],
    }),
    Teams: json({
      value: each((displayName, text, createdDateTime) => ({
        messageType: "message",
        createdDateTime,
        from: { user: { displayName } },
        body: { contentType: "html", content: `<p>${text.replace("\n", "<br>")}</p>` },
      })),
    }),
  }),
)("the export of %s gives its messages", async (_, files) => {
  expect(await summarise(files)).toMatchObject(CHAT);
  const [file, content] = Object.entries(files).at(-1);
  expect(await mutations(file, Buffer.from(content))).toEqual([]);
});

test("ChatGPT's export gives what each side wrote", async () => {
  const node = (role, text) => ({ message: { author: { role }, content: { parts: [text] } } });
  const mapping = { a: { message: null }, b: node("user", "ferry"), c: node("assistant", "cider") };
  expect(await summarise(json([{ title: "Plots", mapping }]))).toMatchObject({
    texts: ["ferry", "cider"],
    metadata: { sender: ["user", "assistant"] },
  });
});

test("a table with a column of senders is a chat too", async () => {
  const rows = ["Marlo,The ferry left lol", "Tibby,Ask Marlo about cider", "Marlo,The dough rose"];
  const { words } = await summarise({ "a.csv": ["sender,message", ...rows].join("\n") });
  expect(words.filter((word) => /marlo|lol|cider/.test(word))).toEqual(["cider"]);
});

test("Facebook's accents are mended", async () => {
  const messages = [
    { sender_name: asBytes("Zoë"), timestamp_ms: 1.6e12, content: asBytes("Fähre мир") },
  ];
  expect(await summarise(json({ participants: [], messages }))).toMatchObject({
    texts: ["Fähre мир"],
    metadata: { sender: ["Zoë"] },
  });
});

describe("senders", () => {
  const files = {
    "chat.txt": [
      "Rose Baker: Um, yeah, the baker sold Marlo's bread haha",
      "Marlo Quill: @rose_b the baker is shut, Rose",
      "Doe, Jane: The ER had a 5 mm splinter",
      "Marlo Quill: ferry",
    ]
      .map((line) => `13/03/2022, 13:10 - ${line}`)
      .join("\n"),
  };
  const WORDS = ["baker", "sold", "bread", "shut", "er", "mm", "splinter", "ferry"];

  test("and fillers are no words, unless they are asked for", async () => {
    expect((await summarise(files)).words).toEqual(WORDS);
    expect((await summarise(files, { keepSpeakers: true, keepFillers: true })).words).toEqual(
      expect.arrayContaining(["marlo's", "rose", "yeah", "haha"]),
    );
  });

  test("can be left out, and the other messages keep their numbers", async () => {
    const { ids, words, notices } = await summarise(files, {
      withoutSpeakers: "rose baker,Doe, Jane,Osric",
    });
    expect([ids, words]).toEqual([
      ["2", "4"],
      ["baker", "shut", "ferry"],
    ]);
    expect(notices.join()).toMatch(/Nobody called "osric" speaks/i);
  });
});

test.each([
  ["a diary", log((d, _, t) => `${d}/03/2022, 13:10 - ${t.replace(":", "")}`)],
  ["a table of times", log((d, n, t) => `10:${d}\t${n}\t${t.replace("\n", " ")}`)],
])("%s is no chat", async (_, text) =>
  expect((await read({ "a.txt": text })).format).not.toBe("chat"),
);

test("a German chat from an iPhone has its zip's name, its deleted messages told, and no English fillers", async () => {
  const lines = [
    "Anke: Er kommt um acht, und wir sind dann nicht mehr da",
    "Sören: Diese Nachricht wurde gelöscht.",
    "Anke: Ähm, das ist doch auch nicht so schlimm",
  ].map((line) => `[13.03.22, 13:10:00] ${line}`);
  const reading = await read({ "_chat.txt": lines.join("\n") });
  expect(reading.cleaning.find(({ kind }) => kind === "fillers").example).toBe("Ähm");
  expect(reading.leftOut.map(({ what }) => what).join()).toContain("1 deleted message");
  expect(nameFor({ ...reading, origin: { files: ["in/Lesekreis.zip"] } })).toBe("Lesekreis");
});
