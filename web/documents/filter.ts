import { extent } from "d3";
import type { Column, Corpus } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import type { Filter } from "../../shared/filter-options.ts";
import type { Exploration, Project } from "../../shared/project.ts";
import type { Themes } from "../../shared/theme-options.ts";
import {
  axisOf,
  columnNamed,
  datesIn,
  daysOf,
  type Grouping,
  numberIn,
} from "../analysis/metadata.ts";
import { spanOf } from "../analysis/periods.ts";
import { isoDay, orderOf, readDates } from "../base/dates.ts";
import { Regrouper } from "../topics/document-shares.ts";
import { topicsOf } from "../topics/sources.ts";
import type { Cut, Node, Topics } from "../topics/topics.ts";
import { type Clause, describeClause, readClauses, writeClauses } from "./clauses.ts";
import { codeTest, describeCodeClause, readCodeClauses, writeCodeClauses } from "./code-filter.ts";
import { mentioner, termsOf, withForms } from "./mentions.ts";

// Which documents pass the filter. One that cannot be applied is refused, and never passed over.

type Test = (d: number) => boolean;

function clauseTest(corpus: Corpus, { column: name, test, values }: Clause): Test {
  const column = columnNamed(corpus, name);
  if (test === "=" || test === "!=") {
    const present = new Set(column.values);
    const absent = values.find((value) => !present.has(value));
    if (absent !== undefined) {
      const some = [...present].filter(Boolean).slice(0, 5);
      throw new InputError(
        `No document's ${name} is "${absent}". It has ${some.join(", ")}${present.size > 5 ? " and more" : ""}.`,
      );
    }
    const wanted = new Set(values);
    return (d) => wanted.has(column.values[d]) === (test === "=");
  }
  const dates = datesIn(column);
  if (dates) {
    const [first, last] = spanOf(values[0]);
    return (d) => (test === ">=" ? dates.days[d] >= first : dates.lasts[d] <= last);
  }
  const bound = numberIn(values[0]);
  if (Number.isNaN(bound))
    throw new InputError(`${name}${test} needs a number, not "${values[0]}".`);
  return (d) =>
    test === ">=" ? numberIn(column.values[d]) >= bound : numberIn(column.values[d]) <= bound;
}

/** A typed end of a range as the filter holds it, or null. A date may be written as its column's are. */
export function boundFor(column: Column, typed: string): string | null {
  if (!daysOf(column)) return Number.isNaN(numberIn(typed)) ? null : typed;
  const order = column.dateOrder ?? orderOf(column) ?? "dmy";
  // Under this name a bare number of four digits is a year.
  const { days, precision } = readDates({ name: "year", values: [typed] }, order);
  return Number.isNaN(days[0])
    ? null
    : isoDay(days[0]).slice(0, { year: 4, month: 7, day: 10 }[precision]);
}

/** All are needed, each in any of its spellings. */
const termsIn = (containing: string | null | undefined): string[][] =>
  (containing ?? "")
    .split(",")
    .map(termsOf)
    .filter((terms) => terms.length > 0);

/** The tests that need no model. */
function corpusTests(
  corpus: Corpus,
  tokenizing: Project["tokenizing"],
  { where, since, until, containing }: Filter,
): Test[] {
  const clauses = readClauses(where);
  const axis = axisOf(corpus)?.name ?? "";
  if ((since || until) && !axis)
    throw new InputError("These documents have no dates to filter by.");
  if (since) clauses.push({ column: axis, test: ">=", values: [since] });
  if (until) clauses.push({ column: axis, test: "<=", values: [until] });
  if (containing && !corpus.texts && corpus.counts.words === 0)
    throw new InputError("This copy has no texts, so it cannot be filtered by words.");
  return [
    ...clauses.map((clause) => clauseTest(corpus, clause)),
    ...termsIn(containing).map((terms) => mentioner(corpus, withForms(terms, tokenizing))),
  ];
}

function mainTest(topics: Topics, id: number, among?: Themes | null): Test {
  const node = topics.node(id);
  if (!node) throw new InputError(`There is no topic or theme ${id}.`);
  if (!topics.documentShares)
    throw new InputError("This copy does not say which topics each document has.");
  const { nodes } = among ? topics.cut(among) : topics.peersOf(node, topics.themes());
  if (!nodes.includes(node))
    throw new InputError(
      `${node.title} is not one of ${among === "mine" ? "your own" : among} themes.`,
    );
  const reader = new Regrouper(topics.documentShares, nodes);
  return (d) => nodes[reader.read(d)] === node;
}

const passAll = ({ documentIds }: Corpus, tests: Test[]): Uint8Array =>
  Uint8Array.from(documentIds, (_, d) => Number(tests.every((test) => test(d))));

/** 1 for each document that passes. */
export function passing(project: Exploration, filter: Filter): Uint8Array {
  if (!project.fit) throw new InputError("A link holds no documents, so it cannot be filtered.");
  const { corpus, tokenizing } = project;
  if (!corpus)
    throw new InputError("This model was saved without its documents, so it cannot be filtered.");
  return passAll(corpus, [
    ...(filter.main ? [mainTest(topicsOf(project), filter.main, filter.among)] : []),
    ...readCodeClauses(filter.coded).map((clause) => codeTest(project.coding, clause)),
    ...corpusTests(corpus, tokenizing, filter),
  ]);
}

/** The same for documents that have no topics yet. */
export function passingUnlearned(
  corpus: Corpus,
  tokenizing: Project["tokenizing"],
  filter: Filter,
): Uint8Array {
  return passAll(corpus, corpusTests(corpus, tokenizing, filter));
}

/** Each condition in words, with the change that takes it away. */
export function conditionsOf(
  { where, since, until, containing, coded, main }: Filter,
  topics?: Topics,
): { text: string; removal: Filter }[] {
  const clauses = readClauses(where);
  const node = topics?.node(main);
  const words = termsIn(containing).map((terms) => terms.map((term) => `“${term}”`).join(" or "));
  const dates =
    since === until
      ? `in ${since}`
      : [since && `from ${since}`, until && `to ${until}`].filter(Boolean).join(" ");
  return [
    ...clauses.map((clause) => ({
      text: describeClause(clause),
      removal: { where: writeClauses(clauses.filter((other) => other !== clause)) },
    })),
    ...(since || until ? [{ text: `dated ${dates}`, removal: { since: null, until: null } }] : []),
    ...(containing ? [{ text: `with ${words.join(" and ")}`, removal: { containing: null } }] : []),
    ...readCodeClauses(coded).map((clause, i, all) => ({
      text: describeCodeClause(clause),
      removal: { coded: writeCodeClauses(all.toSpliced(i, 1)) },
    })),
    ...(node
      ? [
          {
            text: `mainly ${node.title.toLowerCase()} (${node.name})`,
            removal: { main: null, among: null },
          },
        ]
      : []),
  ];
}

export const describeFilter = (filter: Filter, topics?: Topics): string =>
  conditionsOf(filter, topics)
    .map(({ text }) => text)
    .join("; ");

/** The change to a filter that narrows it to the documents whose main one, in a cut, is this. */
export function mainly(node: Node | null, { nodes }: Cut, { all }: Topics): Filter {
  const among = node?.own ? "mine" : nodes === all ? null : nodes.length;
  return { main: node?.id ?? null, among: node && among };
}

/** The change to a filter that narrows it to one group. */
export function narrowedTo(
  corpus: Corpus,
  filter: Filter,
  by: Grouping,
  group: number,
  passes: Uint8Array | null,
): Filter {
  const column = columnNamed(corpus, by.name);
  const others = readClauses(filter.where).filter((clause) => clause.column !== by.name);
  const also = (...tests: [Clause["test"], string][]): Filter => ({
    where: writeClauses([
      ...others,
      ...tests.map(([test, value]) => ({ column: by.name, test, values: [value] })),
    ]),
  });
  if (!by.positions) return also(["=", by.labels[group]]);
  const rows = [...by.of.keys()].filter((d) => by.of[d] === group && (passes?.[d] ?? 1));
  const dates = datesIn(column);
  const ends = rows.flatMap((d) =>
    dates ? [dates.days[d], dates.lasts[d]] : numberIn(column.values[d]),
  );
  const [low, high] = (extent(ends) as number[]).map(dates ? isoDay : String);
  return column === axisOf(corpus) ? { since: low, until: high } : also([">=", low], ["<=", high]);
}
