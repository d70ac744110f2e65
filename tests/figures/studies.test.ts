import { randomLcg, range } from "d3";
import { expect, test } from "vitest";
import { tableOf } from "../../web/analysis/agreement.ts";
import { contrastOf } from "../../web/analysis/contrast.ts";
import { effectsOf } from "../../web/analysis/effects.ts";
import { amountsOf, groupingFor, isRating, periodFor } from "../../web/analysis/metadata.ts";
import { outcomesOf } from "../../web/analysis/outcome.ts";
import { settingApart } from "../../web/analysis/standing-out.ts";
import { codeSubjects, studyOf } from "../../web/analysis/study.ts";
import { linesOf } from "../../web/analysis/trends.ts";
import { wordingOf } from "../../web/analysis/wording.ts";
import { contrastRows } from "../../web/exports/analyses.ts";
import { svgOf } from "../../web/exports/report/svg.ts";
import { crossCells, crossTable } from "../../web/figures/cross-table.ts";
import { contrastFigure, effectsFigure } from "../../web/figures/differences.ts";
import { mark, markup, roughWidth } from "../../web/figures/marks.ts";
import { outcomeFigure, outcomeRanking } from "../../web/figures/outcome.ts";
import { searchFigure } from "../../web/figures/search.ts";
import { stacksFigure } from "../../web/figures/stacks.ts";
import { groupLinesFigure, trendFigure } from "../../web/figures/trend.ts";
import { studyFrom } from "../support/simulate.ts";

const random = randomLcg(0.3);
const rows = range(120);
const PARTIES = ["Conservative and Unionist Party", "Green", "Labour"];
const NAMES = ["late flights, missed connections, compensation claims", "crew", "seats"];
const columns = {
  party: rows.map((d) => PARTIES[d % 3]),
  date: rows.map(
    (d) => `${2020 + Math.floor(d / 30)}-${String(1 + (d % 4) * 3).padStart(2, "0")}-15`,
  ),
  rating: rows.map((d) => String(d % 3 === 0 ? 1 + (d % 2) : 3 + (d % 5))),
};
const shares = range(3).map((t) => rows.map((d) => (d % 3 === t ? 0.6 : 0.2) * random()));

function studied(column, hidden = false) {
  const study = studyFrom(columns, shares, { column, per: column === "date" ? "year" : null });
  for (const [i, subject] of study.subjects.entries())
    Object.assign(subject, { id: i + 1, name: NAMES[i], hidden: hidden && i === 2 });
  return study;
}

const [party, date, rating] = Object.keys(columns).map((name) => studied(name));
const FIGURES = {
  bands: stacksFigure(date),
  bars: stacksFigure(party),
  trend: trendFigure(date, date.subjects[0]),
  groups: trendFigure(party, party.subjects[0]),
  lines: groupLinesFigure(date, linesOf(date, party.by, 6), date.subjects[0]),
  contrast: contrastFigure(party, contrastOf(party, { group: PARTIES[0], adjust: "date" }), 16),
  effects: effectsFigure(party, effectsOf(party), 16),
  outcome: outcomeFigure(rating, outcomesOf(rating)),
  ranking: outcomeRanking(rating, outcomesOf(rating), 16),
};

const textsIn = (marks) =>
  marks.flatMap((one) => (one.tag === "text" ? [one] : textsIn(one.children ?? [])));
const wordsIn = (marks) => textsIn(marks).map(({ children }) => children[0]);
const snapshot = (name, ...parts) =>
  expect(parts.map(markup).join("\n").replaceAll("><", ">\n<")).toMatchFileSnapshot(
    `snapshots/${name}.snap`,
  );

test.each(Object.keys(FIGURES))(
  "%s looks as it did, says what it rests on, and cuts no label",
  async (name) => {
    const { title, note, draw } = FIGURES[name];
    await snapshot(name, title, note, mark("svg", {}, draw(720).marks));
    expect(note).toMatch(/\d documents.*takes the model as given/);
    for (const width of [350, 720]) {
      const { marks, height } = draw(width);
      expect(wordsIn(marks).join()).not.toContain("…");
      const outside = textsIn(marks).filter(({ attributes, children: [words] }) => {
        const wide = roughWidth(words);
        const left =
          attributes.x - wide * ({ end: 1, middle: 0.5 }[attributes["text-anchor"]] ?? 0);
        return left < -1 || left + wide > width + 1 || attributes.y > height;
      });
      expect(wordsIn(outside)).toEqual([]);
    }
  },
);

test("the search for a number of topics, and the cross-table, look as they did", async () => {
  const trials = [5, 10, 20].map((topics, i) => ({
    ...{ topics, asked: i === 1 ? null : topics, coherence: 0.2 - i / 50, diversity: 1 - i / 10 },
    heldOut: { perplexity: 900 - 40 * i, low: 895 - 40 * i, high: 905 - 40 * i, trusted: true },
    stability: 0.9 - i / 8,
  }));
  await snapshot("search", mark("svg", {}, searchFigure({ trials }, 720).marks));
  const has = Uint8Array.from(rows, (d) => Number(d % 6 === 0 || d === 1));
  const study = studyOf(party.corpus, codeSubjects([{ name: "Delays", has }]), { column: "party" });
  const agreement = tableOf(study);
  expect(agreement.table).toEqual([[20, 1, 0]]);
  // The smaller group has fewer documents with the code, and the higher rate.
  expect(crossCells({ table: [[20, 5]], sizes: [200, 10], documents: 210 }, 0, [0, 1])).toEqual([
    { text: "10%", note: "20", heat: expect.closeTo(0.04) },
    { text: "50%", note: "5", heat: 1 },
    { text: "12%", note: "25" },
  ]);
  expect(agreement.sizes).toEqual([40, 40, 40]);
  const { title, note, table } = crossTable(study, agreement);
  await snapshot("cross-table", title, note, table);
});

test("a hidden topic is not drawn, and each note says so", () => {
  const study = studied("party", true);
  for (const { note, draw } of [
    stacksFigure(study),
    contrastFigure(study, contrastOf(study, { group: "Green" }), 2),
  ]) {
    expect(note).toContain("1 hidden topic is not shown");
    expect(note).not.toContain("largest");
    expect(wordsIn(draw(720).marks)).not.toContain("seats");
  }
});

test("one year's documents are charted by month, and a single period has no axis of other years", () => {
  const counted = Uint8Array.from(rows, (d) => Number(columns.date[d].startsWith("2021")));
  expect(periodFor(date.column, groupingFor(date.corpus, { column: "date" }), counted)).toBe(
    "month",
  );
  const study = { ...date, counted };
  for (const figure of [
    trendFigure(study, study.subjects[0]),
    groupLinesFigure(study, linesOf(study, party.by, 6), study.subjects[0]),
  ])
    expect(wordsIn(figure.draw(720).marks).filter((words) => /^\d{4}/.test(words))).toEqual([
      "2021",
    ]);
});

test("ratings are amounts: not ids, years, or the sides of an experiment", () => {
  const { corpus } = studyFrom(
    {
      respondent: rows.map((d) => String(d + 1)),
      year: rows.map((d) => String(1990 + (d % 20))),
      treatment: rows.map((d) => String(d % 2)),
      age: rows.map((d) => String(20 + (d % 40))),
      stars: rows.map((d) => String(1 + (d % 3))),
    },
    shares,
  );
  expect(amountsOf(corpus).map(({ name }) => name)).toEqual(["stars", "age"]);
  expect(corpus.metadata.filter(isRating).map(({ name }) => name)).toEqual(["stars"]);
});

test("a side that is a number has its column's name, and a rounded end of a range keeps its documents", () => {
  const SCALE = ["0", "0.16666999", "0.333", "0.66667002", "1"];
  const numbers = { scale: rows.map((d) => SCALE[d % 5]), treated: rows.map((d) => String(d % 2)) };
  const [scale, treated] = Object.keys(numbers).map((column) =>
    studyFrom(numbers, shares, { column }),
  );
  expect(scale.by.labels).toEqual(["0", "0.167", "0.333", "0.667", "1"]);
  expect(
    contrastOf(scale, { group: "0.167..0.667" }).sides.map(({ documents }) => documents),
  ).toEqual([72, 48]);
  const found = contrastOf(treated, { group: "1", adjust: "scale" });
  expect(contrastFigure(treated, found, 16).title).toBe("treated = 1 against treated = 0");
  const [head, first] = contrastRows(treated, found);
  expect(Object.fromEntries(head.map((key, i) => [key, first[i]]))).toMatchObject({
    documents: 120,
    "held equal": "scale",
  });
});

test("without colour, every named row is drawn in the same ink", () => {
  const svg = markup(svgOf(FIGURES.contrast.draw(720), true));
  const inks = Array.from(svg.matchAll(/<circle[^>]* stroke="([^"]*)"/g), ([, ink]) => ink);
  expect([inks.length, new Set(inks).size]).toEqual([3, 1]);
});

test("slivers of many documents do not make a word one side's own", () => {
  const favoured = (share) => {
    const study = studyFrom({ side: rows.map((d) => "ab"[d % 2]) }, [
      rows.map((d) => (d < 60 ? share : 0)),
    ]);
    const counts = {
      documents: 120,
      words: 3,
      offsets: range(121),
      ids: rows.map((d) => (d < 60 ? d % 2 : 2)),
      values: rows.map(() => 1),
    };
    const corpus = { ...study.corpus, counts, vocabulary: ["acres", "wheat", "army"] };
    const [{ words, commonest }] = wordingOf({ ...study, corpus }, study.subjects[0], {
      group: "a",
    });
    return [words, commonest].map((all) => all.map(({ word }) => word));
  };
  expect(favoured(0.5)).toEqual([["acres"], ["acres"]]);
  expect(favoured(0.05)).toEqual([[], ["acres"]]);
});

test("of many groups drawn by lot, none has a topic that sets it apart; of real ones, each has its own", async () => {
  const lots = studyFrom({ lot: rows.map(() => `lot ${Math.floor(12 * random())}`) }, shares);
  const named = async (study) =>
    (await settingApart(study, 12)).map(({ more }) => more.map(({ subject }) => subject.id));
  expect((await named(lots)).flat()).toEqual([]);
  expect(await named(party)).toEqual([[1], [2], [3]]);
});

test("the topics in no theme are one band, of their summed shares", () => {
  const study = studied("party");
  for (const subject of study.subjects.slice(1)) subject.hue = -1;
  const green = rows.filter((d) => d % 3 === 1).map((d) => shares[1][d] + shares[2][d]);
  const part = Math.round((100 * green.reduce((a, b) => a + b)) / green.length);
  expect(stacksFigure(study).draw(720).marks.map(markup).join()).toContain(
    `Green: ${part}% 2 topics in no theme`,
  );
});
