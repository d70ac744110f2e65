import type { Tokenizing } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { FORMAT_LABELS, type ReadOptions } from "../../shared/read-options.ts";
import type { Reading, Role } from "../../shared/reading.ts";
import { type Hooks, type Pace, pacer, partOf } from "../base/pace.ts";
import { ENCODINGS } from "../formats/bytes/encoding.ts";
import type { Dropped } from "../formats/bytes/input.ts";
import { Reread, wholeText } from "../formats/bytes/text.ts";
import { type Described, readMetadata } from "../formats/companions.ts";
import { Context, type Matrix, type Settings } from "../formats/context.ts";
import { type Collected, fromMatrix } from "../formats/from-matrix.ts";
import { type Opened, openSources, reportSkipped, rolesOf } from "../formats/open.ts";
import { FORMATS } from "../formats/recognise.ts";
import type { Roles } from "../formats/roles.ts";
import { answersApart } from "../formats/texts/answers.ts";
import { readTexts } from "../formats/texts/read.ts";
import { wordReadNotice } from "../notices/read.ts";
import { doubt } from "./doubt.ts";
import { fromTexts } from "./from-texts.ts";
import { tallyWords } from "./match.ts";
import { withTexts } from "./matrix-texts.ts";
import { noteIdleOptions, TEXT_OPTIONS, WORD_OPTIONS } from "./no-effect.ts";
import { chooseTime } from "./time.ts";

export interface ReadRequest {
  sources: Dropped[];
  options: ReadOptions;
  /** A model's, so that new texts are read as its own were. */
  tokenizing?: Tokenizing | null;
  /** Vocabularies to try, in order, for a matrix that comes without one. The last is the model's. */
  vocabularies?: string[][];
  /** The options were given for other files, so it is no news if some have no effect on these. */
  borrowed?: boolean;
}

/** The share of the progress bar that reading takes, before texts are cleaned and counted. */
const READING = 0.4;

async function describe<T extends Described>(
  collected: T,
  documents: number,
  roles: Roles,
  context: Context,
): Promise<T> {
  if (!roles.companions.metadata) return collected;
  const found = await readMetadata(roles.companions.metadata, collected.ids, documents);
  context.note(found.notice);
  return {
    ...collected,
    ids: collected.ids ?? found.ids,
    titles: collected.titles ?? found.titles,
    metadata: [...collected.metadata, ...found.metadata],
  };
}

/** Ids that count upwards, as most do, are seen to differ without the cost of a set. */
function distinctIds(ids: string[]): number {
  const rises = (id: string, d: number): boolean =>
    d === 0 ||
    id.length > ids[d - 1].length ||
    (id.length === ids[d - 1].length && id > ids[d - 1]);
  return ids.every(rises) ? ids.length : new Set(ids).size;
}

function summarise(
  collected: Collected,
  tokenizing: Tokenizing | null,
  roles: Roles,
  context: Context,
  opened: Opened,
  borrowed = false,
): Reading {
  const { ids, ...rest } = collected;
  const { documents, offsets } = collected.counts;
  const file = roles.main[0].input.name;
  if (documents === 0)
    throw new InputError("There are no documents in it. Choose another file.", { file });
  const { totals } = tallyWords(collected.counts);
  const tokens = totals.reduce((sum, total) => sum + total, 0);
  const named = ids ?? collected.titles;
  const documentIds = Array.from({ length: documents }, (_, d) => named?.[d] || String(d + 1));
  const empty: number[] = [];
  for (let d = 0; d < documents; d++) if (offsets[d] === offsets[d + 1]) empty.push(d);
  const emptyDocuments = Uint32Array.from(empty);
  if (empty.length > 0)
    context.note({
      code: "empty-documents",
      count: empty.length,
      ids: empty.slice(0, 6).map((d) => documentIds[d]),
      texts: tokenizing !== null,
    });
  const unused = collected.vocabulary.filter((_, word) => totals[word] === 0);
  if (unused.length > 0) context.note({ code: "unused-words", words: unused });
  if (ids && distinctIds(ids) < documents) context.note({ code: "shared-ids" });
  for (const name of roles.unused) context.leaveOut("unused-files", { file: name });

  const ROLES = {
    vocab: "vocabulary",
    titles: "titles",
    metadata: "metadata",
    stopList: "stop list",
  } as const;
  const files: { name: string; role: Role }[] = [
    ...roles.main.map(({ input }) => ({
      name: input.name,
      role: (tokenizing ? "texts" : "counts") as Role,
    })),
    ...Object.entries(roles.companions).flatMap(([role, seen]) =>
      seen ? [{ name: seen.input.name, role: ROLES[role as keyof typeof ROLES] }] : [],
    ),
    ...roles.unused.map((name) => ({ name, role: "unused" as Role })),
    ...Array.from(opened.skipped.keys(), (name) => ({ name, role: "unreadable" as Role })),
  ];
  doubt(
    tokenizing ? collected : { ...collected, texts: null },
    tokens,
    emptyDocuments.length,
    roles.main[0],
    context,
  );
  const metadata = chooseTime(collected.metadata, context);
  const format = roles.main[0].format;
  for (const role of ["vocab", "titles", "metadata"] as const)
    if (roles.companions[role] && (role !== "vocab" || !tokenizing)) context.heed(role);
  context.heed("presence");
  if (!borrowed) noteIdleOptions(context);
  return {
    corpus: { ...rest, metadata, documentIds },
    tokenizing,
    format,
    files,
    guesses: context.guesses,
    offers: context.offers,
    cleaning: context.cleaning,
    notices: context.notices.map(wordReadNotice),
    leftOut: context.leftOut(),
    tokens,
    emptyDocuments,
  };
}

/** The options, with what a model's tokenizing says about reading tables and paragraphs. */
function settingsFor({ options, tokenizing }: ReadRequest): Settings {
  if (!tokenizing) return options;
  const { cleaning, columns } = tokenizing;
  return {
    ...options,
    usualColumns: columns,
    titlesCount: cleaning !== undefined,
    keepWrapping: cleaning?.includes("wrapping") === false,
    keepBoilerplate: !cleaning?.includes("boilerplate"),
  };
}

async function readOpened(
  opened: Opened,
  request: ReadRequest,
  settings: Settings,
  pace: Pace,
): Promise<Reading> {
  const { options, tokenizing: given, vocabularies = [] } = request;
  const roles = await rolesOf(opened, settings);
  const [first] = roles.main;
  const { context } = first;
  // A model sets these, and only what the user set can be idle.
  for (const option of ["keepWrapping", "keepBoilerplate"] as const)
    if (!options[option]) context.heed(option);
  const formats = Object.entries(FORMAT_LABELS).map(([value, label]) => ({ value, label }));
  context.decide("format", first.format, formats, "Recognised by its content.");
  context.guesses.unshift(...context.guesses.splice(-1));
  const noteFiles = (): void => {
    reportSkipped(opened, context);
    context.absorb(opened.context);
    const legacy = opened.inputs.find(
      ({ name, encoding }) => encoding && !encoding.startsWith("utf") && !opened.skipped.has(name),
    );
    if (!legacy?.encoding && !options.encoding) return;
    const encoding = legacy?.encoding ?? "utf-8";
    context.decide(
      "encoding",
      encoding,
      [...new Set([...ENCODINGS, options.encoding ?? encoding])],
      `${legacy?.name} is not UTF-8.`,
    );
    if (legacy && !options.encoding)
      context.notices.unshift({ code: "encoding", file: legacy.name, encoding });
  };
  if (FORMATS[first.format].counts) {
    const matrix = (await FORMATS[first.format].read(first)) as Matrix;
    const counted = await fromMatrix(matrix, roles, context, vocabularies);
    const described = await describe(counted, counted.counts.documents, roles, context);
    const collected = withTexts(described, context);
    noteFiles();
    return summarise(collected, null, roles, context, opened, request.borrowed);
  }
  const read = await readTexts(roles, (name, error) => opened.skipped.set(name, error));
  const described = await describe(read, read.texts.length, roles, context);
  const texts = answersApart(described, first.input.name, context);
  const listed = roles.companions.stopList;
  const ownList = options.stopWords ?? (listed ? await wholeText(listed.input) : null);
  noteFiles();
  for (const option of [...TEXT_OPTIONS, ...(given ? [] : WORD_OPTIONS)]) context.heed(option);
  const known = given ? { tokenizing: given, vocabulary: vocabularies.at(-1) ?? [] } : null;
  const { collected, tokenizing } = await fromTexts(
    texts,
    ownList,
    context,
    known,
    partOf(pace, READING, 1),
  );
  return summarise(collected, tokenizing, roles, context, opened, request.borrowed);
}

/** Reads what a user dropped in one go. Events are the share that is done. */
export async function readCorpus(
  request: ReadRequest,
  hooks: Hooks<number> = {},
): Promise<Reading> {
  const tick = pacer(hooks);
  let share = 0;
  const pace: Pace = (fraction) => {
    share = Math.max(share, fraction);
    return tick(share);
  };
  const settings = { ...settingsFor(request), breathe: () => pace(0) };
  const opened = await openSources(
    request.sources,
    new Context(settings),
    partOf(pace, 0, READING),
  );
  for (;;) {
    try {
      return await readOpened(opened, request, settings, pace);
    } catch (error) {
      if (!(error instanceof Reread)) throw error;
    }
  }
}
