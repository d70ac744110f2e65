import { expect, test } from "vitest";
import { read, summarise } from "../support/read.ts";

// Files laid out as databases, services and survey tools export them.

const TITLES = [
  "Drainage of the quince",
  "A history of the capstan",
  "Ballast under strain",
  "Sourdough in winter",
];
const BODIES = [
  "The grower drained the orchard before the rain came, and the harvest was the larger for it.",
  "A deckhand hauled the anchor aboard while the pilot steered the ferry past the reef.",
  "The track crew surveyed the viaduct after the locomotive had crossed it twice.",
  "Our baker fed the yeast each morning and kept the oven warm through the night.",
];
const BOTH = TITLES.map((title, i) => `${title}\n\n${BODIES[i]}`);
const DAYS = [21, 22, 23, 24].map((day) => `2019-03-${day}`);
const YEARS = [2011, 2012, 2013, 2014].map((year) => `${year}-01-01`);
const each = (make, between = "\n") =>
  TITLES.map((title, i) => make(title, BODIES[i], i)).join(between);
const all = (make) => TITLES.map((title, i) => make(title, BODIES[i], i));
const wrap = (text, indent) => text.replace(/(.{40,}?) /g, `$1\n${indent}`);
const csv = (rows, separator = ",") =>
  rows
    .map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(separator))
    .join("\r\n");
const references = (i) =>
  `Tarnwick L., Notes on subsidies ${i}, Proc. Reg. Econ. Soc., 29, pp. 8-131, (2009); `.repeat(30);

const nexisUni = (title, body, i) =>
  [
    title,
    "The Courier (London)",
    `March ${21 + i}, 2019 Thursday 10:15 AM GMT`,
    "Copyright 2019 Courier Ltd All Rights Reserved",
    "Section: NEWS; Pg. 3",
    "Length: 20 words",
    "Byline: Ann Vesterly",
    "Body",
    body,
    "Classification",
    "Language: ENGLISH",
    "Subject: FARMING (90%)",
    "Load-Date: April 1, 2019",
    "End of Document",
  ].join("\n\n");
const factiva = (title, body, i) => [
  "News",
  title,
  "By Ann Vesterly",
  "1,020 words",
  `${21 + i} March 2019`,
  "10:15",
  "The Courier",
  "COUR",
  "English",
  "(c) 2019 Courier Ltd",
  body,
  `Document COUR000020190321ef3l0000${i}`,
];

test.each(
  Object.entries({
    "Scopus's CSV": [
      YEARS,
      {
        "scopus.csv": `\ufeff${csv([
          [
            "Authors",
            "Author(s) ID",
            "Title",
            "Year",
            "Source title",
            "Volume",
            "Cited by",
            "Link",
            "Abstract",
            "References",
            "Conference date",
            "EID",
          ],
          ...all((title, body, i) => [
            `Ash A.; Birch B${i}.`,
            "571; 572",
            title,
            2011 + i,
            "Rural Trades",
            3,
            "",
            `https://example.org/${i}`,
            body,
            references(i),
            i ? "" : "3 May 2010",
            `2-s2.0-${i}`,
          ]),
        ])}`,
      },
    ],
    "Web of Science's tabs": [
      YEARS,
      {
        "savedrecs.txt": `PT\tAU\tBA\tTI\tSO\tAB\tCR\tNR\tTC\tPD\tPY\tVL\tUT\tDA\n${each((title, body, i) => `J\tAsh, A; Birch, B\t\t${title}\tRURAL\t${body}\t${references(i)}\t30\t2\tMAR 15\t${2011 + i}\t3\tWOS:00${i}\t2024-01-01\t`)}`,
      },
    ],
    "Web of Science's tagged text": [
      YEARS,
      {
        "savedrecs.txt": `FN Clarivate Analytics Web of Science\nVR 1.0\n${each((title, body, i) => `PT J\nAU Ash, A\n   Birch, B\nTI ${title}\nSO RURAL\nAB ${wrap(body, "   ")}\nCR Tarnwick L, 2009\n   Oak B, 2001\nPY ${2011 + i}\nUT WOS:00${i}\nER\n`)}\nEF`,
      },
    ],
    "Zotero's CSV": [
      DAYS,
      {
        "library.csv": csv([
          [
            "Key",
            "Item Type",
            "Publication Year",
            "Author",
            "Title",
            "Publication Title",
            "Abstract Note",
            "Date",
            "Date Added",
            "Pages",
            "Issue",
            "Volume",
            "Series",
            "Notes",
          ],
          ...all((title, body, i) => [
            `AB${i}`,
            "journalArticle",
            2019,
            "Ash, A",
            title,
            "Rural Trades",
            body,
            DAYS[i],
            `2024-01-0${i + 1} 10:00:00`,
            "",
            "",
            "",
            "",
            "",
          ]),
        ]),
      },
    ],
    "CSL-JSON": [
      DAYS,
      {
        "library.json": JSON.stringify(
          all((title, abstract, i) => ({
            id: `k${i}`,
            title,
            abstract,
            author: [{ family: "Ash" }],
            issued: { "date-parts": [["2019", 3, 21 + i]] },
            accessed: { "date-parts": [[2024, 1, 1 + i]] },
          })),
        ),
      },
    ],
    "RIS with a preamble and wrapped lines": [
      DAYS,
      {
        "a.ris": `Provider: A library\nContent: text/plain\n\n${each((title, body, i) => `TY  - JOUR\nT1  - ${title}\nY1  - 2019/03/${21 + i}/\nN2  - ${wrap(body, "")}\nKW  - one\ntwo\nER  -\n`)}`,
      },
    ],
    "Scopus's plain text": [
      YEARS,
      {
        "scopus.txt": `Scopus\nEXPORT DATE: 1 May 2024\n\n${each((title, body, i) => `Ash A.\nAUTHOR FULL NAMES: Ash, Ann (571)\n571\n${title}\n(${2011 + i}) Rural Trades, 3, Cited 2 times.\nDOI: 10.1/x\n\nABSTRACT: ${body}\nREFERENCES: Oak B., Notes\n(2001) Other Journal, 2\nSOURCE: Scopus\n`)}`,
      },
    ],
    "PubMed's XML": [
      YEARS,
      {
        "a.xml": `<?xml version="1.0"?><PubmedArticleSet>${each((title, body, i) => `<PubmedArticle><MedlineCitation><PMID>9${i}</PMID><DateCompleted><Year>202${i}</Year></DateCompleted><Article><Journal><PubDate><Year>${2011 + i}</Year></PubDate><Title>Rural Trades</Title></Journal><ArticleTitle>${title}</ArticleTitle><Abstract><AbstractText><i>${body.replace(" ", "</i> ")}</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>`)}</PubmedArticleSet>`,
      },
    ],
    "An RSS feed": [
      DAYS,
      {
        "a.rss": `<rss><channel><title>Courier</title>${each((title, body, i) => `<item><title>${title}</title><description><![CDATA[${body}]]></description><pubDate>${new Date(DAYS[i]).toUTCString()}</pubDate></item>`)}</channel></rss>`,
      },
    ],
    EndNote: [
      YEARS,
      {
        "a.enw": each(
          (title, body, i) =>
            `%0 Journal Article\n%A Ash, A\n%T ${title}\n%D ${2011 + i}\n%X ${body}\n`,
        ),
      },
    ],
    "Scopus's BibTeX": [
      YEARS,
      {
        "scopus.bib": `Scopus\nEXPORT DATE: 1 May 2024\n\n@string{rt = "Rural"}\n${each((title, body, i) => `@ARTICLE{van Ash${i},\n\tTitle = {{${title}}},\n\tjournal = rt # " Trades",\n\tyear = ${2011 + i},\n\tfunding_text 1 = {x},\n\tabstract = "\\emph{${wrap(body, "  ")}}"\n}`)}`,
      },
    ],
    "Nexis Uni with a cover": [
      DAYS,
      {
        "a.txt": `Job Number: 1\n\nDocuments (4)\n\n${each((title, _, i) => `${i + 1}. ${title}\n\nClient/Matter: -None-`)}\n\n${each(nexisUni, "\n\n")}`,
      },
    ],
    "Nexis Uni, a file each": [
      DAYS,
      Object.fromEntries(
        all((...parts) => [
          `${parts[2]}.rtf`,
          `{\\rtf1 ${nexisUni(...parts).replaceAll("\n\n", "\\par\n")}}`,
        ]),
      ),
    ],
    "Factiva's RTF": [
      DAYS,
      {
        "a.rtf": `{\\rtf1{\\footer Page 1 of 2}${each((...parts) => factiva(...parts).join("\\par "), "\\page ")}\\par Search Summary}`,
      },
    ],
    "Factiva's page with field tags": [
      DAYS,
      {
        "a.html": `<html><body>${each(
          (title, body, i) =>
            `<table>${[
              ["HD", title],
              ["WC", "20 words"],
              ["PD", `${21 + i} March 2019`],
              ["SN", "The Courier"],
              ["LP", body],
              ["NS", "gcat : General News"],
              ["AN", factiva(title, body, i).at(-1)],
            ]
              .map(([tag, value]) => `<tr><td><b>${tag}</b>&nbsp;</td><td>${value}</td></tr>`)
              .join("")}</table>`,
        )}`,
      },
    ],
    ProQuest: [
      DAYS,
      {
        "a.txt": each(
          (title, body, i) =>
            `${"_".repeat(60)}\n\n${title}\n\nFull text: ${body}\n\nSubject: Farming\n\nTitle: ${title}\n\nPublication date: Mar ${21 + i}, 2019\n\nProQuest document ID: ${i}\n`,
        ),
      },
    ],
    "Reddit's listing": [
      DAYS,
      {
        "a.json": JSON.stringify({
          kind: "Listing",
          data: {
            after: null,
            children: all((title, selftext, i) => ({
              kind: "t3",
              data: {
                id: `r${i}`,
                title,
                selftext,
                selftext_html: `<div>${selftext}</div>`,
                author: "ann",
                ups: i,
                edited: false,
                created_utc: Date.parse(DAYS[i]) / 1000,
              },
            })),
          },
        }),
      },
    ],
  }),
)("%s gives each title with its text, and its date", async (_, [dates, files]) => {
  expect(await summarise(files)).toMatchObject({ texts: BOTH, titles: TITLES, dates });
});

const tweet = (body, i) => ({
  id_str: `11${i}`,
  full_text: body,
  favorite_count: "0",
  created_at: `Thu Mar ${21 + i} 23:00:00 +0000 2019`,
});
const slack = (from) =>
  JSON.stringify(
    [from, from + 1].map((i) => ({
      type: "message",
      user: "U1",
      text: BODIES[i],
      ts: `${Date.parse(DAYS[i]) / 1000}.000200`,
      blocks: [{ elements: [{ elements: [{ text: BODIES[i] }] }] }],
    })),
    null,
    2,
  );

test.each(
  Object.entries({
    "Twitter's archive": {
      "tweets.js": `window.YTD.tweets.part0 = ${JSON.stringify(
        all((_, body, i) => ({ tweet: tweet(body, i) })),
        null,
        2,
      )}`,
    },
    "tweets with their users": {
      "a.jsonl": each((_, body, i) =>
        JSON.stringify({
          ...tweet(body, i),
          user: {
            id: i,
            description: `${references(i).slice(0, 300)}`,
            created_at: `Mon Jan 0${i + 1} 10:00:00 +0000 2010`,
          },
        }),
      ),
    },
    "pages of tweets": {
      "a.jsonl": [0, 2]
        .map((i) =>
          JSON.stringify({
            data: [tweet(BODIES[i], i), tweet(BODIES[i + 1], i + 1)],
            meta: { result_count: 2 },
          }),
        )
        .join("\n"),
    },
    Slack: {
      "channels.json": JSON.stringify([
        {
          id: "C1",
          name: "general",
          purpose: { value: "This channel is for talk among the whole team, and all are in it." },
        },
      ]),
      "farm/2019-03-21.json": slack(0),
      "sea/2019-03-23.json": slack(2),
      "users.json": JSON.stringify([
        { id: "U1", name: "ann", profile: { title: "Head of the orchard" } },
      ]),
    },
    Telegram: {
      "result.json": JSON.stringify({
        name: "Our group",
        id: 1,
        messages: all((_, body, i) => ({
          id: i,
          date: `${DAYS[i]}T10:00:00`,
          text: [body.slice(0, 9), { type: "bold", text: body.slice(9) }],
        })),
      }),
    },
    "Python's NaN": {
      "a.json": JSON.stringify(
        all((_, text, i) => ({ text, day: DAYS[i], score: null })),
      ).replaceAll("null", "NaN"),
    },
    "Google Forms": {
      "a.csv": csv([
        [
          "Timestamp",
          "How would you rate it?",
          `Thinking back, ${"and taking your time, ".repeat(5)}what happened?`,
        ],
        ...all((_, body, i) => [`2019/03/${21 + i} 1:05:00 PM GMT+1`, i, body]),
      ]),
    },
    "Qualtrics with two header rows": {
      "a.csv": csv(
        [
          ["StartDate", "Progress", "Finished", "Q1"],
          ["Start Date", "Progress", "Finished", "Please tell us about your day."],
          ...all((_, body, i) => [`${DAYS[i]} 10:00:00`, 100, 1, body]),
        ],
        "\t",
      ),
    },
    SurveyMonkey: {
      "a.csv": csv([
        ["Respondent ID", "Start Date", "What happened?"],
        ["", "", "Open-Ended Response"],
        ...all((_, body, i) => [1140000000 + i, `03/${21 + i}/2019 10:00:00 AM`, body]),
      ]),
    },
  }),
)("%s gives the texts and their dates", async (_, files) => {
  expect(await summarise(files)).toMatchObject({ texts: BODIES, dates: DAYS });
});

test("many downloads are one corpus, and not a text each", async () => {
  const file = (n) =>
    `PMID- ${n}1\nDP  - 2019 Mar-Apr\nTI  - ${TITLES[0]}\nAB  - ${BODIES[0]}\n\nPMID- ${n}2\nDP  - 2019\nTI  - ${TITLES[1]}\n`;
  const { ids, dates, texts } = await summarise(
    Object.fromEntries(Array.from({ length: 10 }, (_, n) => [`${n}.txt`, file(n)])),
  );
  expect([ids.length, ids[19], dates[0], texts[1]]).toEqual([20, "92", "2019-03-01", TITLES[1]]);
});

test("several text columns can be named, whatever their names hold", async () => {
  const files = {
    "a.csv": csv([
      ["id", "Good, or bad?", "Why?"],
      ...all((title, body, i) => [`a${i}`, `${title} and more of it`, body]),
    ]),
  };
  expect((await summarise(files, { textColumn: "Good, or bad?,Why?" })).texts[0]).toBe(
    `${TITLES[0]} and more of it\n\n${BODIES[0]}`,
  );
});

test.each(
  Object.entries({
    "a text, a boolean and a number": {
      "a.jsonl": each((title, _, i) =>
        JSON.stringify({ headline: title, sarcastic: i < 2, n: i + 1 }),
      ),
    },
    "a text and a label, twice over": {
      "a.tsv": `${each((title, _, i) => `${title}\t${i < 2 ? "yes" : "maybe"}`)}\n`.repeat(2),
    },
    "a first text whose figure is missing": {
      "a.tsv": each((title, _, i) => `${title}\t${i || "n/a"}`),
    },
    "a text and figures with no header": {
      "a.csv": each((title, _, i) => `${title},${i + 3},0.5,17`),
    },
  }),
)("%s are texts", async (_, files) => {
  expect((await summarise(files)).texts.slice(0, 4)).toEqual(TITLES);
});

test("a few words counted under long titles are counts, with an offer to read the titles", async () => {
  const { corpus, offers } = await read({
    "a.csv": `title,cat,dog,fox\n${each((title, _, i) => `${title},${i},0,2`)}`,
  });
  expect([corpus.vocabulary, offers]).toMatchObject([
    ["cat", "dog", "fox"],
    [{ option: "format", value: "text-table" }],
  ]);
});
