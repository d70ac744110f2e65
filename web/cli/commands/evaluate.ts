import { mean } from "d3";
import { EVALUATE_OPTIONS, THREADS_OPTION } from "../../../shared/fit-options.ts";
import { topWords } from "../../../shared/model.ts";
import { READ_OPTIONS } from "../../../shared/read-options.ts";
import { plural } from "../../base/wording.ts";
import { evaluate as score } from "../../engine/evaluate.ts";
import { loadEngine } from "../../engine/node.ts";
import { readVectors } from "../../formats/vectors.ts";
import { openFile } from "../../node/disk.ts";
import { openModel } from "../../node/open.ts";
import { interpretability } from "../../topics/interpretability.ts";
import { command, progressLine } from "../command.ts";
import { readFor } from "../inputs.ts";
import { describeScore, VECTORS_OPTION } from "../learning.ts";

export const evaluate = command({
  name: "evaluate",
  operands: "MODEL FILE...",
  summary: "Score a model on documents, which are matched to it by word.",
  options: {
    ...EVALUATE_OPTIONS,
    vectors: VECTORS_OPTION,
    threads: THREADS_OPTION,
    ...READ_OPTIONS,
  },
  async run([path, ...paths], options) {
    const project = await openModel(path);
    const { fit } = project;
    const { corpus } = await readFor(project, paths, options);
    const vectors =
      options.vectors &&
      (await readVectors({ source: await openFile(options.vectors), words: fit.model.vocabulary }));
    const show = progressLine();
    const result = await score(
      await loadEngine(options),
      { fit, corpus, options },
      { onEvent: (done) => show("Scoring", done) },
    );
    const quality = {
      npmi: mean(fit.statistics.coherence),
      diversity: fit.statistics.diversity,
      ...(vectors ? { interpretability: interpretability(topWords(fit.model), vectors) } : {}),
    };
    return {
      json: { ...result, ...quality },
      text: [
        `Perplexity ${describeScore(result)}`,
        `Unigram ${result.unigramPerplexity.toFixed(1)}, on ${plural(result.documents, "document")}`,
        Object.entries(quality)
          .map(([name, value]) => `${name} ${value?.toFixed(3)}`)
          .join(", "),
      ].join("\n"),
    };
  },
});
