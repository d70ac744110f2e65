import { THREADS_OPTION } from "../../../shared/fit-options.ts";
import { probability } from "../../../shared/posteriors.ts";
import { READ_OPTIONS } from "../../../shared/read-options.ts";
import { infer as posteriorsOf } from "../../engine/infer.ts";
import { loadEngine } from "../../engine/node.ts";
import { csv } from "../../exports/csv.ts";
import { documentRows } from "../../exports/tables.ts";
import { topicsOfDocument } from "../../topics/documents.ts";
import { topicName } from "../../topics/words.ts";
import { command, textOption } from "../command.ts";
import { writeAtomically } from "../disk.ts";
import { openModel, readFor } from "../inputs.ts";

export const infer = command({
  name: "infer",
  operands: "MODEL FILE...",
  summary: "Find the topics of new documents, with no retraining.",
  options: {
    out: textOption(
      "out",
      "Output",
      "Write every topic's probability in every document as CSV, and print only a summary.",
    ),
    threads: THREADS_OPTION,
    ...READ_OPTIONS,
  },
  async run([path, ...paths], options) {
    const project = await openModel(path);
    const { corpus } = await readFor(project, paths, options);
    const posteriors = await posteriorsOf(await loadEngine(options), {
      model: project.fit.model,
      corpus,
    });
    const { documents, topics, codes, lengths } = posteriors;
    if (options.out) {
      await writeAtomically(options.out, csv(documentRows({ corpus, posteriors })));
      return { json: { documents, topics, out: options.out }, text: `Saved ${options.out}` };
    }
    const row = (d: number): number[] | null =>
      lengths[d] > 0
        ? Array.from({ length: topics }, (_, topic) => probability(codes[topic * documents + d]))
        : null;
    const summary = (d: number): string =>
      lengths[d] === 0
        ? "no word of the model"
        : topicsOfDocument(posteriors, d)
            .slice(0, 4)
            .map((topic) => `${topic + 1} (${topicName(project, topic)})`)
            .join("; ") || "no topic stands out";
    return {
      json: {
        documents,
        topics,
        documentIds: corpus.documentIds,
        tokens: [...lengths],
        probabilities: corpus.documentIds.map((_, d) => row(d)),
      },
      text: corpus.documentIds.map((id, d) => `${id}\t${summary(d)}`).join("\n"),
    };
  },
});
