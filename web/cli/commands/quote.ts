import { InputError } from "../../../shared/errors.ts";
import { textOption } from "../../../shared/option.ts";
import { TOPIC_OPTION } from "../../../shared/report-options.ts";
import { percent, plural } from "../../base/wording.ts";
import { contextsIn, samplesIn } from "../../jobs/questions.ts";
import { openMeasured } from "../../node/open.ts";
import { QUOTING_OPTIONS } from "../../node/options.ts";
import { command } from "../command.ts";

export const quote = command({
  name: "quote",
  operands: "MODEL",
  summary: "Show a topic's documents, or a word in its contexts.",
  options: {
    topic: TOPIC_OPTION,
    word: textOption("word", "Word", "Any word or phrase. A star stands for any letters."),
    ...QUOTING_OPTIONS,
  },
  async run([path], { topic, word, ...options }) {
    if (!topic === !word) throw new InputError("Give one of --topic ID and --word WORD.");
    const project = await openMeasured(path, options);
    if (topic) {
      const samples = samplesIn(project, topic, options);
      return {
        json: { samples },
        text: samples
          .map(
            ({ id, share, quotation }) =>
              `${percent(share).padStart(4)}  ${id}  ${quotation ?? ""}`,
          )
          .join("\n"),
      };
    }
    const found = await contextsIn(project, word as string, options);
    const lines = found.contexts.map(
      ({ id, before, match, after }) => `${id}  ${before}[${match}]${after}`,
    );
    return {
      json: found,
      text: [...lines, `It is in ${plural(found.documents, "document")}.`].join("\n"),
    };
  },
});
