import type { Step } from "../../../shared/changes.ts";
import { unitCount } from "../../../shared/model.ts";
import type { Option } from "../../../shared/option.ts";
import { textOption } from "../../../shared/option.ts";
import type { Project } from "../../../shared/project.ts";
import { plural } from "../../base/wording.ts";
import { describeDescent, describeTheme } from "../../editing/describe.ts";
import { outcomeOf } from "../../editing/outcome.ts";
import { loadEngine } from "../../engine/node.ts";
import { secondsSince } from "../../engine/run.ts";
import { code } from "../../jobs/code.ts";
import { learn } from "../../jobs/learn.ts";
import { measured } from "../../jobs/measure.ts";
import { fitterOn } from "../../jobs/measurer.ts";
import { RERUNS_OPTION, withReruns } from "../../jobs/reruns.ts";
import { CODING_OPTIONS, codingEditFrom } from "../../node/coding.ts";
import { measurerFor } from "../../node/measurer.ts";
import { openModel, readCodebook } from "../../node/open.ts";
import { LEARNING_OPTIONS } from "../../node/options.ts";
import { writeSaved } from "../../node/save.ts";
import { wordCodeNotice } from "../../notices/codes.ts";
import { adviseMore, wordFitNotice } from "../../notices/fit.ts";
import { topicsOf } from "../../topics/sources.ts";
import { describeCodes } from "../coding.ts";
import { command, interruption, notify, OUT, requireOut } from "../command.ts";
import { describeScore, learningHooks, prepare } from "../learning.ts";
import {
  COVER_OPTION,
  describeGone,
  describeStability,
  describeThemes,
  SEEDS_OPTION,
} from "../steering.ts";

/** With --from, a flag that is not given must not overrule the model's setting with its default. */
function unlessGiven<Declared extends Option>(option: Declared) {
  const { default: usual, ...rest } = option;
  return { ...rest, help: `${option.help} Default: ${usual}.`, default: null };
}

function cameAndWent(from: Project, project: Project, step: Step): string[] {
  const topics = topicsOf(project);
  return [
    describeDescent(topics, step),
    ...step.came.map((id) => `Topic ${id} is new: ${topics.node(id)?.name}`),
    ...describeGone(step),
    ...outcomeOf(from, project).themes.map(describeTheme),
  ];
}

export const fit = command({
  name: "fit",
  operands: "[FILE...]",
  summary: "Learn topics and their tree. Ctrl-C stops early and saves the best model so far.",
  savesModel: true,
  options: {
    out: OUT,
    name: textOption("name", "Name", "The project's name. By default, the file's."),
    from: textOption(
      "from",
      "Model before",
      "Learn on from this model, with its settings, and its documents if no file is given. Topics that survive keep their ids, names, notes and themes.",
    ),
    reset: {
      kind: "switch",
      flag: "reset",
      label: "Reset",
      help: "With --from, take none of that model's settings and dropped words.",
      default: false,
    },
    seeds: SEEDS_OPTION,
    cover: COVER_OPTION,
    codebook: CODING_OPTIONS.codebook,
    reruns: RERUNS_OPTION,
    ...LEARNING_OPTIONS,
    preset: unlessGiven(LEARNING_OPTIONS.preset),
    model: unlessGiven(LEARNING_OPTIONS.model),
    seed: unlessGiven(LEARNING_OPTIONS.seed),
    rank: unlessGiven(LEARNING_OPTIONS.rank),
  },
  async run(paths, options) {
    const start = performance.now();
    const out = await requireOut(options.out, "MODEL.espalier");
    const codebook = options.seeds === null ? [] : await readCodebook(options.seeds);
    const coding = { ...(await codingEditFrom(options)), seeds: codebook };
    const from =
      options.from === null
        ? null
        : await measured(measurerFor(options), await openModel(options.from));
    const planned = await prepare(paths, { ...options, from, codebook });
    const engine = await loadEngine(options);
    const read = secondsSince(start);
    const learned = await learn(
      fitterOn(async () => engine, learningHooks()),
      planned,
    );
    const fitter = fitterOn(async () => engine, { signal: interruption() });
    if (options.reruns) notify(`Measuring stability from ${plural(options.reruns, "rerun")}…`);
    const rerun = options.reruns ? await withReruns(fitter, learned, options.reruns) : learned;
    const { model: project, notices: noted } = await code(async () => engine, rerun, coding);
    const step = project.log.at(-1) as Step;
    const saving = performance.now();
    await writeSaved(out, project);
    const save = secondsSince(saving);
    const { model, validation, seconds, stopped, hierarchy, statistics } = project.fit;
    const notices = [
      ...project.fit.notices.map(wordFitNotice),
      ...adviseMore(project.fit),
      ...noted.map(wordCodeNotice),
    ];
    const units = unitCount(model);
    const total = secondsSince(start);
    notify(...notices);
    return {
      json: {
        units,
        connections: model.words.length,
        words: model.vocabulary.length,
        validationPerplexity: validation?.perplexity ?? null,
        validation,
        npmi: statistics.coherence.reduce((sum, value) => sum + value) / units,
        diversity: statistics.diversity,
        latentTreeLogLikelihood: hierarchy?.logLikelihood ?? null,
        stopped,
        notices: [...planned.notices, ...notices],
        ...(from && { came: step.came, went: step.went }),
        seconds: { read, ...seconds, save, total },
      },
      text: [
        `${plural(units, "topic")} and ${plural(model.words.length, "connection")} in ${total.toFixed(1)} s, saved as ${out}`,
        validation
          ? `Validation perplexity ${describeScore(validation)}; unigram ${validation.unigramPerplexity.toFixed(1)}`
          : "Stopped before it was scored.",
        ...(from ? cameAndWent(from, project, step) : []),
        ...(codebook.length > 0 ? describeThemes(project) : []),
        ...describeCodes(project),
        ...(project.reruns ? [describeStability(project)] : []),
      ].join("\n"),
    };
  },
});
