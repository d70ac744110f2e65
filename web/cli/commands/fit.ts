import { plural } from "../../../shared/limits.ts";
import { unitCount } from "../../../shared/model.ts";
import { loadEngine } from "../../engine/node.ts";
import { secondsSince } from "../../engine/run.ts";
import { learn } from "../../jobs/learn.ts";
import { packSaved } from "../../saved/file.ts";
import { command, notify, OUT, requireOut, textOption } from "../command.ts";
import { writeAtomically } from "../disk.ts";
import { describeScore, LEARNING_OPTIONS, learningHooks, prepare } from "../learning.ts";

export const fit = command({
  name: "fit",
  operands: "FILE...",
  summary: "Learn topics and their tree. Ctrl-C stops early and saves the best model so far.",
  savesModel: true,
  options: {
    out: OUT,
    name: textOption("name", "Name", "The project's name. By default, the file's."),
    ...LEARNING_OPTIONS,
  },
  async run(paths, options) {
    const start = performance.now();
    const out = await requireOut(options.out, "MODEL.espalier");
    const planned = await prepare(paths, options);
    const read = secondsSince(start);
    const project = await learn(await loadEngine(options), planned, learningHooks());
    await writeAtomically(out, await packSaved(project));
    const { model, validation, seconds, notices, stopped, hierarchy, statistics } = project.fit;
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
        notices,
        seconds: { read, ...seconds, total },
      },
      text: [
        `${plural(units, "topic")} and ${plural(model.words.length, "connection")} in ${total.toFixed(1)} s, saved as ${out}`,
        validation
          ? `Validation perplexity ${describeScore(validation)}; unigram ${validation.unigramPerplexity.toFixed(1)}`
          : "Stopped before it was scored.",
      ].join("\n"),
    };
  },
});
