import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { randomLcg, range } from "d3";
import { afterAll } from "vitest";

export const THEMES = [
  "war army soldiers battle enemy victory troops siege fleet cannon",
  "farm wheat harvest cattle soil plough barn crops orchard meadow",
  "bank credit loan interest money debt budget taxes coins ledger",
  "school teacher pupils lesson college exam books library chalk diploma",
  "doctor nurse hospital fever medicine patient clinic surgery vaccine bandage",
  "ship harbour sailor anchor voyage cargo tide mast compass lighthouse",
].map((words) => words.split(" "));

/** Texts on planted themes, each in two halves that come and go apart. War is common only in the 1940s. */
export function plantedTexts(count, seed = 0.5) {
  const random = randomLcg(seed);
  return range(count).map((d) => {
    const year = 1930 + (d % 30);
    const present = THEMES.filter(
      (_, t) => random() < (t > 0 ? 0.3 : year >= 1940 && year < 1945 ? 0.9 : 0.1),
    );
    const halves = present.flatMap((words) =>
      [words.slice(0, 5), words.slice(5)].filter(() => random() < 0.8),
    );
    const words = [
      ...halves.flat().flatMap((word) => Array(Math.floor(random() * 3.5)).fill(word)),
      ...THEMES.flat().filter(() => random() < 0.04),
      "report",
    ];
    return {
      id: `report-${d + 1}`,
      year,
      desk: present.includes(THEMES[1]) ? "rural" : "city",
      text: `The ${words.join(" and the ")}.`,
    };
  });
}

export const asCsv = (records) =>
  [Object.keys(records[0]), ...records.map(Object.values)]
    .map((row) => row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(","))
    .join("\n");

/** Words and titles that would do harm if they were ever taken for markup or formulas. */
export const HOSTILE = [
  "<img src=x onerror=alert(1)>",
  "=1+1",
  "</script><script>alert(2)</script>",
  "__proto__",
  "constructor",
  "007",
  "null",
  "NA",
  "@SUM(A1)",
  "document",
];

/** The same documents as a MatrixMarket file, with the first theme's words and every title hostile. */
export function hostileMatrix(count) {
  const words = THEMES.flat();
  const entries = plantedTexts(count).flatMap(({ text }, d) =>
    words
      .map((word, w) => [d + 1, w + 1, text.split(/\W/).filter((other) => other === word).length])
      .filter((entry) => entry[2] > 0),
  );
  return {
    "counts.mtx": `%%MatrixMarket matrix coordinate integer general\n${count} ${words.length} ${entries.length}\n${entries.map((entry) => entry.join(" ")).join("\n")}\n`,
    "vocab.txt": [...HOSTILE, ...words.slice(10)].join("\n"),
    "titles.txt": range(count)
      .map((d) => `=HYPERLINK("x") <b>secret title ${d + 1}</b>`)
      .join("\n"),
  };
}

/** A folder for one test file, removed afterwards. Gives a path in it, first writing any content. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "espalier-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (name, content?) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}

/** Eight-by-eight images of bars that run from top to bottom. */
export function barImages(count, seed = 0.3) {
  const random = randomLcg(seed);
  return Uint8Array.from(
    range(count).flatMap(() => {
      const bars = range(4).map(() => 40 + 170 * random());
      return range(64).map((pixel) => bars[(pixel % 8) >> 1] + 16 * (random() - 0.5));
    }),
  );
}
