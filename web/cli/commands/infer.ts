import { THREADS_OPTION } from "../../../shared/fit-options.ts";
import { textOption } from "../../../shared/option.ts";
import { probabilitiesOf } from "../../../shared/posteriors.ts";
import { READ_OPTIONS } from "../../../shared/read-options.ts";
import { THEMES_OPTION } from "../../../shared/theme-options.ts";
import { percent, plural } from "../../base/wording.ts";
import { csv } from "../../exports/csv.ts";
import { shareRecords } from "../../exports/records.ts";
import { probabilityRows, shareRows } from "../../exports/tables.ts";
import { documentSharesFor, measured, posteriorsFor } from "../../jobs/measure.ts";
import { writeAtomically } from "../../node/disk.ts";
import { measurerFor } from "../../node/measurer.ts";
import { openModel } from "../../node/open.ts";
import { type Mixture, mixer } from "../../topics/document-shares.ts";
import { topicsOf } from "../../topics/sources.ts";
import { isStrange, strangeness } from "../../topics/strange.ts";
import type { Node } from "../../topics/topics.ts";
import { command, notify } from "../command.ts";
import { readFor } from "../inputs.ts";

function describe(mixture: Mixture<Node> | null): string {
  if (!mixture) return "no word of the model";
  const parts = mixture.parts
    .slice(0, 4)
    .map(({ node, share }) => `${node.id} (${node.name}) ${percent(share)}`);
  return parts.join("; ") || "no topic stands out";
}

export const infer = command({
  name: "infer",
  operands: "MODEL FILE...",
  summary: "Find the topics of new documents, with no retraining.",
  options: {
    themes: THEMES_OPTION,
    out: textOption(
      "out",
      "Output",
      "Write a row for each document as CSV, and print only a summary.",
    ),
    as: {
      kind: "choice",
      flag: "as",
      label: "The kind",
      help: "What --out holds, as for export. By default the probabilities, or with --themes the shares.",
      choices: ["documents", "shares"],
      default: null,
    },
    threads: THREADS_OPTION,
    ...READ_OPTIONS,
  },
  async run([path, ...paths], options, json) {
    const measurer = measurerFor(options);
    const project = await measured(measurer, await openModel(path));
    const { corpus } = await readFor(project, paths, options);
    const strange = strangeness(project, corpus).filter(isStrange).length;
    if (strange > 0)
      notify(
        `Most of the words of ${plural(strange, "document")} are new to this model, and are left unexplained. To find new subjects, learn again with these documents too (fit --from).`,
      );
    const { documentIds } = corpus;
    const { ids } = project.fit.model;
    const level = topicsOf(project).cut(options.themes);
    const sizes = { documents: documentIds.length, topics: ids.length };
    const { out, as } = options;
    if (out) {
      const rows =
        (as ?? (options.themes ? "shares" : "documents")) === "shares"
          ? shareRows(corpus, await documentSharesFor(measurer, project, corpus), level)
          : probabilityRows(corpus, await posteriorsFor(measurer, project, corpus), ids);
      await writeAtomically(out, csv(rows));
      return { json: { ...sizes, out }, text: `Saved ${out}` };
    }
    const documentShares = await documentSharesFor(measurer, project, corpus);
    if (!json) {
      const mixtureOf = mixer(documentShares, level.nodes);
      return {
        json: {},
        text: documentIds.map((id, d) => `${id}\t${describe(mixtureOf(d))}`).join("\n"),
      };
    }
    const posteriors = await posteriorsFor(measurer, project, corpus);
    return {
      json: {
        ...sizes,
        documentIds,
        tokens: [...documentShares.lengths],
        probabilities: documentIds.map((_, d) => probabilitiesOf(posteriors, d)),
        ...shareRecords(documentShares, level),
      },
      text: "",
    };
  },
});
