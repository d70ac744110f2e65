import { extent, sum } from "d3";
import { version } from "../../../package.json";
import type { Tokenizing } from "../../../shared/corpus.ts";
import { filterIn } from "../../../shared/filter-options.ts";
import type { Fit } from "../../../shared/fit.ts";
import { FIT_OPTIONS, learnerFor } from "../../../shared/fit-options.ts";
import type { OptionTable } from "../../../shared/option.ts";
import type { Project } from "../../../shared/project.ts";
import { CLEANINGS, type Cleaning, NONE, READ_OPTIONS } from "../../../shared/read-options.ts";
import type { SectionKind } from "../../../shared/report.ts";
import type { VectorKind } from "../../../shared/vectors.ts";
import { VOCABULARY_OPTIONS } from "../../../shared/vocabulary-options.ts";
import { axisOf, daysOf, SOURCE_COLUMN } from "../../analysis/metadata.ts";
import { isoDay } from "../../base/dates.ts";
import { formatCount, plural } from "../../base/wording.ts";
import { codingMethods } from "../../codes/methods.ts";
import { describeFilter } from "../../documents/filter.ts";
import { describeEdits, describeSeeding } from "../../editing/describe.ts";
import { wordFitNotice } from "../../notices/fit.ts";
import { topicsOf } from "../../topics/sources.ts";
import { STABILITY } from "../../topics/stability.ts";
import type { Cut } from "../../topics/topics.ts";
import type { Brief } from "./brief.ts";

// The methods, in sentences that can go into a paper.

export const CITATIONS = {
  model: {
    short: "Chen et al., 2017",
    full: "Chen, Z., Zhang, N. L., Yeung, D.-Y. and Chen, P. (2017). Sparse Boltzmann Machines with structure learning as applied to text analysis. Proceedings of AAAI, 31.",
  },
  tree: {
    short: "Chen et al., 2016",
    full: "Chen, P., Zhang, N. L., Poon, L. K. M. and Chen, Z. (2016). Progressive EM for latent tree models and hierarchical topic detection. Proceedings of AAAI, 30.",
  },
  factors: {
    short: "Lee and Seung, 1999",
    full: "Lee, D. D. and Seung, H. S. (1999). Learning the parts of objects by non-negative matrix factorization. Nature, 401, 788–791.",
  },
  vectors: {
    short: "Reimers and Gurevych, 2019",
    full: "Reimers, N. and Gurevych, I. (2019). Sentence-BERT: sentence embeddings using Siamese BERT-networks. Proceedings of EMNLP-IJCNLP, 3982–3992.",
  },
  dense: {
    short: "Salakhutdinov and Hinton, 2009",
    full: "Salakhutdinov, R. and Hinton, G. (2009). Replicated Softmax: an undirected topic model. Advances in Neural Information Processing Systems, 22.",
  },
  annealing: {
    short: "Neal, 2001",
    full: "Neal, R. M. (2001). Annealed importance sampling. Statistics and Computing, 11, 125–139.",
  },
  interval: {
    short: "Rathouz and Gao, 2009",
    full: "Rathouz, P. J. and Gao, L. (2009). Generalized linear models with unspecified reference distribution. Biostatistics, 10, 205–218.",
  },
  correction: {
    short: "Benjamini and Hochberg, 1995",
    full: "Benjamini, Y. and Hochberg, Y. (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B, 57, 289–300.",
  },
  map: {
    short: "McInnes et al., 2018",
    full: "McInnes, L., Healy, J. and Melville, J. (2018). UMAP: Uniform Manifold Approximation and Projection for dimension reduction. arXiv:1802.03426.",
  },
};

const cite = (work: keyof typeof CITATIONS): string => `(${CITATIONS[work].short})`;

const INFERENCE = `Estimates are by least squares over all the documents. Each 95% interval inverts a likelihood-ratio test in which a topic's shares keep their observed distribution, exponentially tilted ${cite("interval")}, scaled to the cluster-robust variance. A text's passages and copies are one observation, as are the documents of any source that a caption names. A difference is called clear at a false discovery rate of 5% over the topics ${cite("correction")}. All of this takes the model as given.`;

export const listOf = (items: readonly string[]): string =>
  new Intl.ListFormat("en-GB").format(items);

const quoted = (words: string[]): string => listOf(words.map((word) => `“${word}”`));

const CLEANED: Record<Cleaning, string> = {
  markup: "tags were removed and entities decoded",
  addresses: "web and e-mail addresses were removed",
  hyphens: "words broken at a line's end were joined",
  wrapping: "wrapped lines were joined",
  boilerplate: "repeated headers, footers and licences were removed",
  placeholders: "placeholders such as “[deleted]” were removed",
  speakers: "the names of speakers and senders were removed",
  fillers: "fillers such as “um” were removed",
  vowels: "vowel marks were ignored",
  truncation: "truncation marks were removed",
};

function aboutCorpus({ corpus, log, tokenizing }: Project, { documents }: Brief): string[] {
  const { files = [], flags = {} } = log.findLast(({ fit }) => fit?.files.length)?.fit ?? {};
  const filter = filterIn(flags);
  const whole = documents && documents.shown === documents.learned ? corpus : null;
  const axis = whole && axisOf(whole);
  const days = axis && (extent(daysOf(axis) ?? []) as number[]);
  const undated = (axis && daysOf(axis)?.filter(Number.isNaN).length) || 0;
  const texts = whole?.metadata.find(({ name }) => name === SOURCE_COLUMN);
  const named =
    files.length > 3
      ? plural(files.length, "file")
      : listOf(files.map((file) => file.replace(/^.*[\\/](?=.)/, "")));
  const dates = days?.[0] === undefined ? [] : days.map(isoDay);
  // A bare year is read as its first day, which would be false precision here.
  const span = dates.every((day) => day.endsWith("-01-01"))
    ? dates.map((day) => day.slice(0, 4))
    : dates;
  return [
    documents
      ? `The corpus was ${plural(documents.learned, "document")}${named && ` from ${named}`}${span.length > 0 ? `, dated ${span.join(" to ")}` : ""}.`
      : "",
    undated > 0 ? `Figures over time leave out ${plural(undated, "document")} with no date.` : "",
    (texts && flags.transcripts !== "turns") || flags.passages
      ? `They are passages${flags.passages ? ` of about ${flags.passages} words` : ""}${texts ? `, cut from ${plural(new Set(texts.values).size, "text")}` : ""}.`
      : "",
    filter
      ? `Of the documents read, these were the ones that pass a filter: ${describeFilter(filter)}.`
      : "",
    flags.transcripts === "turns" ? "Transcripts were cut into turns." : "",
    flags["without-speakers"] ? "What some speakers said was left out." : "",
    flags["drop-copies"] ? "Each text that repeated an earlier one was left out." : "",
    flags.presence ? "A word was counted once in each document that has it." : "",
    tokenizing ? "" : "It was given as counts of words, so no text was cleaned.",
  ];
}

function aboutCleaning(
  { language, stopWords, others = [], phrases, forms, cleaning = [], needed, columns }: Tokenizing,
  whole: boolean,
): string[] {
  const nameOf = (code: string): string =>
    new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code;
  const kinds = (Object.keys(CLEANINGS) as Cleaning[]).filter((kind) =>
    kind === "speakers" || kind === "fillers"
      ? cleaning.includes(kind)
      : kind !== "vowels" || /^(ar|fa|he|ur)$/.test(language),
  );
  const [on, off] = [true, false].map((state) =>
    kinds.filter((kind) => cleaning.includes(kind) === state),
  );
  const done = on.filter((kind) => needed?.includes(kind) ?? true);
  const counted = (count: number, noun: string): string =>
    whole ? plural(count, noun) : `${noun}s`;
  return [
    columns
      ? `The text was that of the ${columns.length > 1 ? "columns" : "column"} ${quoted(columns)}.`
      : "",
    done.length > 0 ? `Where they occurred, ${done.map((kind) => CLEANED[kind]).join("; ")}.` : "",
    on.length > 0 ? "" : "The texts were not cleaned.",
    on.length > 0 && off.length > 0 ? `Cleaning was off for ${listOf(off)}.` : "",
    `Words were put in lower case, and numbers${stopWords.length > 0 ? ` and ${counted(stopWords.length, `${language === NONE ? "" : `${nameOf(language)} `}stop word`)}` : ""} were left out.`,
    others.length > 0
      ? `Texts in ${listOf(others.map((other) => nameOf(other.language)))} also lost that language's stop words.`
      : "",
    phrases.length > 0
      ? `Each of ${whole ? formatCount(phrases.length) : "some"} frequent phrases was counted as one word.`
      : "",
    forms ? "The forms of a word were grouped by their Snowball stem." : "Words were not stemmed.",
  ];
}

const VECTORS: Record<VectorKind, string> = {
  english: `English word vectors, taken from the input embeddings of all-MiniLM-L6-v2 ${cite("vectors")}`,
  words: "word vectors that the analyst supplied",
  embeddings: "embeddings of the documents that the analyst supplied",
};

function aboutLearning({ options, vectors }: Fit): string {
  const machine = `Sparse Boltzmann Machine ${cite("model")}`;
  if (options.model !== "sbm")
    return `They are the hidden units of a Replicated Softmax model ${cite("dense")}.`;
  if (learnerFor(options) === "latent-tree")
    return `They are the hidden units of a ${machine}, whose structure came from hierarchical latent tree analysis ${cite("tree")}.`;
  const found = vectors
    ? `The documents were placed by their word counts together with ${VECTORS[vectors]}, and grouped by spectral clustering of their nearest neighbours. Each group gave one topic its words and starting weights`
    : `A non-negative factorisation of the word counts ${cite("factors")} found the topics`;
  return `${found}. A ${machine} was started from these topics, in place of that paper's latent tree. Training it on the counts refines their weights and gives a likelihood.`;
}

function aboutModel({ fit, choice }: Project): string[] {
  const { model, options, validation, stopped } = fit;
  const asked = options.topics ?? options.units;
  const chosen = choice.options.rank === "tfidf" ? "mean TF-IDF" : "frequency";
  const range =
    validation &&
    (validation.estimator === "exact"
      ? "computed exactly"
      : `95% interval ${validation.low.toFixed(1)} to ${validation.high.toFixed(1)}, by annealed importance sampling; ${CITATIONS.annealing.short}`);
  return [
    `The model was given ${plural(model.vocabulary.length, "word")}, ranked by ${chosen}${choice.dropped.length > 0 ? `, after dropping ${quoted(choice.dropped)}` : ""}.`,
    `Espalier ${version} learned ${plural(model.ids.length, "topic")}, with the preset “${options.preset}” and seed ${options.seed}.`,
    asked
      ? `The analyst chose the number of topics, and asked for ${formatCount(asked)}.`
      : "The number of topics was left to Espalier.",
    aboutLearning(fit),
    ...fit.notices.map(wordFitNotice),
    stopped ? "Learning was stopped early, and the best model up to then was kept." : "",
    validation
      ? `Its perplexity on ${plural(validation.documents, "validation document")} was ${validation.perplexity.toFixed(1)} (${range}), against ${validation.unigramPerplexity.toFixed(1)} for a model with no topics.`
      : "",
    validation?.trusted === false
      ? `That estimate failed its own check, which concerns the figure and not the topics. ${validation.doubt}`
      : "",
  ];
}

function aboutUncounted(project: Project): string {
  const counted = topicsOf(project).documentShares?.counted ?? [];
  const [all, some] = [counted.length, sum(counted)];
  return some < all
    ? `Of the ${plural(all, "document")}, ${formatCount(all - some)} ${all - some > 1 ? "have" : "has"} no modelled word, so the topics' shares and comparisons rest on ${formatCount(some)}.`
    : "";
}

function aboutOwnThemes(project: Project): string {
  const { themes, placed } = topicsOf(project).source.mine;
  if (themes.every(({ seeds }) => seeds.length === 0))
    return "The themes are the analyst's own groups of topics.";
  return `The analyst named the themes and gave seed words, from which Espalier gathered topics into them${placed.length > 0 ? `; the analyst placed ${plural(placed.length, "topic")} by hand` : ""}.`;
}

function aboutThemes(project: Project, { themes }: Cut): string {
  if (themes.length === 0) return "";
  return themes[0].own
    ? aboutOwnThemes(project)
    : "Themes join topics whose documents have like words, whether or not they occur together.";
}

function aboutNames(project: Project): string {
  const topics = topicsOf(project);
  const given = topics.everyNode().filter((node) => node.given && !node.own).length;
  const found =
    project.foundNames && project.tokenizing
      ? "words and phrases that are typical of their texts"
      : "their leading words";
  return `Topics and themes are named by ${found}${given > 0 ? `, but for ${formatCount(given)} that the analyst named` : ""}.`;
}

const INFERRING: SectionKind[] = ["topic", "contrast", "effects", "outcome", "ranking"];

/** Paragraphs on the corpus, the codes, the model and the `drawn` figures. */
export function methodsOf(
  project: Project,
  brief: Brief,
  themes: Cut,
  drawn: SectionKind[],
): string[] {
  const { tokenizing, reruns } = project;
  const { without } = brief;
  const [edits, seeding] = [describeEdits(project), describeSeeding(project, brief.absentSeeds)];
  return [
    [
      ...aboutCorpus(project, brief),
      ...(tokenizing
        ? aboutCleaning(tokenizing, !without.includes("texts") && !without.includes("documents"))
        : []),
    ],
    codingMethods(project),
    [
      ...aboutModel(project),
      edits.length > 0 ? `The analyst steered it as follows: ${edits.join("; then ")}.` : "",
      seeding.length > 0 ? `The analyst made themes as follows: ${seeding.join("; ")}.` : "",
    ],
    [
      "Shares are a rule on the model's weights, and not its probabilities: each document's words are divided among the topics that raise them. A topic's share is the mean over the documents that have a modelled word, and a document's main topic or theme is that of its largest share.",
      aboutUncounted(project),
      aboutThemes(project, themes),
      aboutNames(project),
      project.corpus?.texts && drawn.includes("themes")
        ? "Quotations were chosen to illustrate, from documents with much of the topic or theme, and are no random sample."
        : "",
      reruns
        ? `Stability was measured for each topic and theme in ${plural(reruns.runs.length, "rerun")}. ${STABILITY.replace(/^The/, "It is the")}`
        : "Stability was not measured.",
    ],
    [
      drawn.some((kind) => INFERRING.includes(kind)) ? INFERENCE : "",
      drawn.includes("map")
        ? `The map lays out the documents' shares in the manner of UMAP ${cite("map")}.`
        : "",
    ],
  ].map((sentences) => sentences.filter(Boolean).join(" "));
}

/** The settings that were not left to Espalier, and any of reading that was not left to its default. */
export function settingsOf({ fit, choice, log }: Project): [label: string, value: string][] {
  const rows = (table: OptionTable, values: Record<string, unknown>): [string, string][] =>
    Object.entries(table)
      .filter(([key]) => values[key] !== null && values[key] !== false)
      .map(([key, { label, flag }]) => [
        `${label} (--${flag})`,
        values[key] === true ? "on" : String(values[key]),
      ]);
  const flags = log.findLast((step) => step.fit?.files.length)?.fit?.flags ?? {};
  const given = Object.values(READ_OPTIONS).filter(({ flag }) => flag in flags);
  return [
    ...given.map(({ label, flag }): [string, string] => [
      `${label} (--${flag})`,
      flags[flag] === true ? "on" : String(flags[flag]),
    ]),
    ...rows(VOCABULARY_OPTIONS, choice.options),
    ...rows(FIT_OPTIONS, fit.options),
    ["All others", "automatic or off"],
  ];
}
