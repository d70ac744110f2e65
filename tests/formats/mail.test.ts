import { expect, test } from "vitest";
import { summarise } from "../support/read.ts";

const letter = (body, headers = "Subject: Re: ferry") =>
  `From: Marlo Quill <marlo@example.org>\nDate: Mon, 7 Jun 2021 23:10:00 -0700 (PDT)\n${headers}\n\n${body}\n`;
const mailbox = (letters) =>
  letters.map((one) => `From marlo@example.org Mon Jun  7 09:10:00 2021\n${one}`).join("\n");
const textOf = async (content, options) =>
  (await summarise({ "a.eml": content }, options)).texts[0];
const OWN = "The pilot was late.";

test.each(
  Object.entries({
    "quoted lines": `On Mon, 7 Jun 2021 at 09:10, Tibby <t@example.org>\nwrote:\n\n> cider\n>> oven\n\n${OWN}\n\n> dough`,
    "German quoted lines": `${OWN}\n\nAm 07.06.2021 um 09:10 schrieb Tibby <t@example.org>:\n> cider`,
    "an original message": `${OWN}\n\n -----Original Message-----\nFrom: Tibby\n\ncider`,
    "Outlook's headers": `${OWN}\n\n________________________________\nVon: Tibby\nGesendet: Montag\nAn: Marlo\nBetreff: cider\n\ncider`,
    "an unmarked quotation": `${OWN}\n\nOn 7 Jun 2021, at 09:10, Tibby wrote:\n\ncider`,
    "a marked signature": `${OWN}\n\n-- \nHarbour Trust, where the boats are all kept dry and safe.`,
    "a sign-off": `${OWN}\n\nKind regards,\n\nM.\nHarbour Trust\nTel. 0123\n\nThis e-mail and its attachments are confidential.`,
    "the sender's name": `${OWN}\n\nMarlo\nHarbour Trust`,
    "a phone's line": `${OWN}\n\nSent from my iPhone`,
    "a list's footer": `${OWN}\n_______________________________________________\nPlots mailing list\nplots@example.org`,
  }),
)("a letter is read without %s", async (_, body) => {
  expect(await textOf(letter(body))).toBe(OWN);
  expect(
    (await textOf(letter(body), { include: "quoted-replies,signatures" })).length,
  ).toBeGreaterThan(OWN.length + 15);
});

test.each([
  "Thanks!\n\nThe pilot said that he would come.",
  "The pilot wrote:\nall is well",
  "Two things\n--\nThe first is that the tide was wrong.\n".repeat(12).trim(),
])("%j is all the sender's own", async (body) => expect(await textOf(letter(body))).toBe(body));

test("what is forwarded stays, without its headers", async () => {
  const body =
    "See below.\n\n---------- Forwarded message ---------\nFrom: Tibby\nDate: Monday\nSubject: x\nTo: Marlo\n\nThe cider is sour.";
  expect(await textOf(letter(body, "Subject: Fwd: [plots] cider"))).toBe(
    "cider\n\nSee below.\n\nThe cider is sour.",
  );
});

test("a mailbox's encodings and parts are undone, and the day is the sender's", async () => {
  const bytes = Buffer.from(
    mailbox([
      letter(
        "F=E4h=\nre\n>From the quay",
        "Subject: =?UTF-8?B?w5xiZXI=?=\nContent-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable",
      ),
      letter(
        "\xec\xe8\xf0\n\nFrom here on",
        "Subject: Re: x\nContent-Type: text/plain; charset=windows-1251",
      ),
      letter(
        `--b\nContent-Type: text/html\nContent-Transfer-Encoding: base64\n\n${btoa(
          '<style>p{}</style><div style="display:none">teaser</div><div>caf&eacute;</div><div class="gmail_quote"><div>On Mon, 7 Jun 2021, Tibby wrote:</div><blockquote><p>cider</p></blockquote></div>',
        )}\n--b\nContent-Type: application/pdf\nContent-Disposition: attachment\n\nJVBERi0x\n--b--`,
        "Subject: Re: x\nContent-Type: multipart/mixed; boundary=b",
      ),
      letter("I am away.", "Subject: Re: x\nAuto-Submitted: auto-replied"),
    ]),
    "latin1",
  );
  const { texts, titles, dates, notices } = await summarise({ Inbox: bytes });
  expect(texts).toEqual(["Über\n\nFähre\nFrom the quay", "мир\n\nFrom here on", "café"]);
  expect([titles[0], dates[0]]).toEqual(["Über", "2021-06-07"]);
  expect(notices.join()).toMatch(/1 line written by a program.*1 attachment/);
  expect(notices.join()).not.toMatch(/UTF-8/);
});

test("a mailbox is cut rightly wherever its chunks end", async () => {
  const letters = Array.from({ length: 300 }, (_, i) =>
    letter(`word${i} ${"x ".repeat(2000 + i)}`),
  );
  const { texts } = await summarise({ "a.mbox": mailbox(letters) });
  expect(texts.map((text) => text.split(" ")[0])).toEqual(letters.map((_, i) => `word${i}`));
});

test("a folder of messages keeps their names and folders", async () => {
  const names = Array.from({ length: 10 }, (_, i) => `${i % 2 ? "sent" : "inbox"}/${i}`);
  const files = Object.fromEntries(names.map((name, i) => [`mail/${name}`, letter(`word${i}`)]));
  expect(await summarise(files)).toMatchObject({
    format: "mail",
    ids: names,
    metadata: { folder: names.map((name) => name.split("/")[0]) },
  });
});

test("messages that were saved as one text are each read", async () => {
  const saved = (text) =>
    `From:\tMarlo\nSent:\tMonday, June 7, 2021 9:10 AM\nTo:\tTibby\nSubject:\tRE: x\n\n${text}\n`;
  expect(await summarise({ "a.txt": ["ferry", "cider"].map(saved).join("\n") })).toMatchObject({
    texts: ["ferry", "cider"],
    dates: ["2021-06-07", "2021-06-07"],
  });
});

test("letters in a table lose what they quote", async () => {
  const rows = ["ferry", "oven", "pear"].map(
    (word) => `${word},"The ${word} is late\n\n-----Original Message-----\nFrom: Tibby\n\ncider"`,
  );
  expect((await summarise({ "a.csv": `id,body\n${rows.join("\n")}` })).words).toEqual([
    "ferry",
    "late",
    "oven",
    "pear",
  ]);
});

test("whole letters in a table's cells are parted from their headers", async () => {
  const rows = ["ferry", "oven", "pear"].map((word) => `${word}.1,"${letter(`The ${word} sank`)}"`);
  expect(await summarise({ "a.csv": `file,message\n${rows.join("\n")}` })).toMatchObject({
    words: ["ferry", "sank", "oven", "pear"],
    metadata: { sender: Array(3).fill("Marlo Quill") },
    dates: Array(3).fill("2021-06-07"),
  });
});

test.each(["\n", "\r"])("letters with one subject have ids of their own (%j)", async (end) => {
  const box = mailbox([letter("ferry"), letter("cider")]).replaceAll("\n", end);
  expect(await summarise({ Inbox: box })).toMatchObject({
    ids: ["1", "2"],
    texts: ["ferry", "cider"],
  });
});

test("a signature that Gmail marks is left out", async () => {
  const html = `<div>${OWN}</div><div class="gmail_signature">Quince Estates</div>`;
  expect(await textOf(letter(html, "Subject: Re: x\nContent-Type: text/html"))).toBe(OWN);
});
