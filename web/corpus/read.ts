import type { Tokenizing } from "../../shared/corpus.ts";
import { InputError } from "../../shared/errors.ts";
import { plural } from "../../shared/limits.ts";
import { type Hooks, pacer } from "../../shared/pace.ts";
import { FORMAT_LABELS, type ReadOptions } from "../../shared/read-options.ts";
import type { Offer, Reading, Role } from "../../shared/reading.ts";
import type { Input, Source } from "../formats/bytes/input.ts";
import { Reread } from "../formats/bytes/text.ts";
import { unpack } from "../formats/bytes/unpack.ts";
import { type Described, readList, readMetadata } from "../formats/companions.ts";
import type { Context, Matrix, Texts } from "../formats/context.ts";
import { type Draft, fromMatrix } from "../formats/from-matrix.ts";
import { FORMATS } from "../formats/recognise.ts";
import { assignRoles, type Roles } from "../formats/roles.ts";
import { readFiles } from "../formats/texts/plain.ts";
import { fromTexts, joinTexts, type Pace } from "./from-texts.ts";

export interface ReadRequest {
  sources: Source[];
  options: ReadOptions;
  /** A model's, so that new texts are read as its own were. */
  tokenizing?: Tokenizing | null;
  /** Vocabularies to try, in order, for a matrix that comes without one. */
  vocabularies?: string[][];
}

const ENCODINGS =
  "utf-8 windows-1252 windows-1250 windows-1251 macintosh shift_jis gb18030 big5 euc-kr".split(" ");

async function describe<T extends Described>(
  draft: T,
  documents: number,
  roles: Roles,
  context: Context,
): Promise<T> {
  if (!roles.companions.metadata) return draft;
  const found = await readMetadata(roles.companions.metadata, draft.ids, documents);
  context.notices.push(found.notice);
  return {
    ...draft,
    ids: draft.ids ?? found.ids,
    titles: draft.titles ?? found.titles,
    metadata: [...draft.metadata, ...found.metadata],
  };
}

async function readTexts(roles: Roles, context: Context): Promise<Texts> {
  const inputs = roles.main.map((seen) => seen.input);
  const parts: Texts[] = [];
  if (roles.main[0].format === "files") parts.push(await readFiles(inputs));
  else for (const seen of roles.main) parts.push((await FORMATS[seen.format].read(seen)) as Texts);
  const texts = joinTexts(
    parts,
    inputs.map((input) => input.name),
  );
  roles.companions.titles ??= roles.lists.shift();
  roles.unused.push(...roles.lists.map((seen) => seen.input.name));
  if (roles.companions.titles) {
    const { names, file } = await readList(roles.companions.titles);
    if (names.length !== texts.texts.length) {
      throw new InputError(
        `There are ${plural(names.length, "title")} for ${plural(texts.texts.length, "text")}. Give one a line, in order.`,
        { file },
      );
    }
    texts.titles = names;
  }
  return describe(texts, texts.texts.length, roles, context);
}

function offersFor(draft: Draft, tokens: number, options: ReadOptions): Offer[] {
  const { documents } = draft.counts;
  if (!draft.texts || options.passages || tokens / documents < (documents < 100 ? 300 : 1500))
    return [];
  const why =
    "Topics are found from which words come together, and these texts are long enough to hold most words.";
  return [{ option: "passages", value: 200, label: "Split into passages", why }];
}

function summarise(
  draft: Draft,
  tokenizing: Tokenizing | null,
  roles: Roles,
  context: Context,
): Reading {
  const { ids, ...rest } = draft;
  const { documents, offsets, values } = draft.counts;
  const { notices } = context;
  const file = roles.main[0].input.name;
  if (documents === 0)
    throw new InputError("There are no documents in it. Choose another file.", { file });
  const used = new Uint8Array(draft.counts.words);
  let tokens = 0;
  for (let at = 0; at < values.length; at++) {
    tokens += values[at];
    used[draft.counts.ids[at]] = 1;
  }
  const named = ids ?? draft.titles;
  const documentIds = Array.from({ length: documents }, (_, d) => named?.[d] || String(d + 1));
  const emptyDocuments = Uint32Array.from(documentIds.keys()).filter(
    (d) => offsets[d] === offsets[d + 1],
  );
  const some = (names: string[]): string =>
    `${names.slice(0, 5).join(", ")}${names.length > 5 ? ", …" : ""}`;
  if (emptyDocuments.length > 0) {
    const names = some(Array.from(emptyDocuments.slice(0, 6), (d) => documentIds[d]));
    notices.push(
      `${plural(emptyDocuments.length, "empty document")}${tokenizing ? " (blank, or only stop words)" : ""}, kept in place but not learned from: ${names}.`,
    );
  }
  const unused = draft.vocabulary.filter((_, word) => !used[word]);
  if (unused.length > 0)
    notices.push(`${plural(unused.length, "word")} in no document, set aside: ${some(unused)}.`);
  if (ids && new Set(ids).size < documents)
    notices.push("Some documents share an id. They are kept as separate rows.");
  if (roles.unused.length > 0) notices.push(`Not used: ${some(roles.unused)}.`);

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
  ];
  const offers = offersFor(draft, tokens, context.options);
  const format = roles.main[0].format;
  return {
    corpus: { ...rest, documentIds },
    tokenizing,
    format,
    files,
    guesses: context.guesses,
    offers,
    notices,
    tokens,
    emptyDocuments,
  };
}

async function readInputs(inputs: Input[], request: ReadRequest, pace: Pace): Promise<Reading> {
  const roles = await assignRoles(inputs, request.options);
  const [first] = roles.main;
  const { context } = first;
  const formats = Object.entries(FORMAT_LABELS).map(([value, label]) => ({ value, label }));
  context.decide("format", first.format, formats, "Recognised by its content.");
  context.guesses.unshift(...context.guesses.splice(-1));
  const legacy = inputs.find((input) => input.encoding && !input.encoding.startsWith("utf"));
  if (legacy?.encoding) {
    context.decide("encoding", legacy.encoding, ENCODINGS, `${legacy.name} is not UTF-8.`);
    if (!request.options.encoding)
      context.notices.push(`${legacy.name} is not UTF-8, and was read as Windows-1252.`);
  }
  if (FORMATS[first.format].counts) {
    const matrix = (await FORMATS[first.format].read(first)) as Matrix;
    const draft = await fromMatrix(matrix, roles, context, request.vocabularies ?? []);
    return summarise(
      await describe(draft, draft.counts.documents, roles, context),
      null,
      roles,
      context,
    );
  }
  const texts = await readTexts(roles, context);
  const { draft, tokenizing } = await fromTexts(
    texts,
    roles,
    context,
    request.tokenizing ?? null,
    pace,
  );
  return summarise(draft, tokenizing, roles, context);
}

/** Reads what a user dropped in one go. Events are the share that is done. */
export async function readCorpus(
  request: ReadRequest,
  hooks: Hooks<number> = {},
): Promise<Reading> {
  const size = request.sources.reduce((sum, source) => sum + source.blob.size, 1);
  const pace = pacer(hooks);
  let read = 0;
  const inputs = await unpack(request.sources, (bytes) => {
    read += bytes;
    return pace(Math.min(1, read / size));
  });
  for (;;) {
    try {
      return await readInputs(inputs, request, pace);
    } catch (error) {
      if (!(error instanceof Reread)) throw error;
      read = 0;
    }
  }
}
