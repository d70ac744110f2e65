import { plural } from "../../../shared/limits.ts";
import { percent } from "../../../shared/percent.ts";
import { type TopicRecord, topicRecords } from "../../exports/records.ts";
import { measured } from "../../jobs/measure.ts";
import { topicsOf } from "../../topics/sources.ts";
import { markOf } from "../../topics/stability.ts";
import { filtered } from "../../topics/subset.ts";
import { command } from "../command.ts";
import { gaugeFor } from "../gauge.ts";
import { openAs } from "../inputs.ts";
import { SUBJECT_OPTIONS } from "../questions.ts";

export const topics = command({
  name: "topics",
  operands: "MODEL",
  summary: "List a model's topics or themes, with their shares and words.",
  options: SUBJECT_OPTIONS,
  async run([path], options) {
    const opened = await openAs("topics", path);
    const all = topicsOf(
      filtered(opened.fit ? await measured(gaugeFor(options), opened) : opened, options),
    );
    const records = topicRecords(all, all.cut(options.themes));
    const line = ({ id, share, documents, hidden, words, stability }: TopicRecord): string => {
      const given = all.node(id)?.given;
      return [
        String(id).padStart(4),
        ...(share === null ? [] : [percent(share).padStart(5)]),
        ...(documents === null ? [] : [plural(documents, "document").padStart(17)]),
        ...(stability === null ? [] : [markOf(stability).padEnd(8)]),
        `${hidden ? "(hidden) " : ""}${given && `${given}: `}${words.join(", ")}`,
      ].join("  ");
    };
    const { unexplained } = all;
    return {
      json: { topics: records, unexplained },
      text: [
        ...records.map(line),
        ...(unexplained === null ? [] : [`${percent(unexplained).padStart(11)}  unexplained`]),
      ].join("\n"),
    };
  },
});
