import { percent, plural } from "../../base/wording.ts";
import { filtered } from "../../documents/subset.ts";
import { type TopicRecord, topicRecords } from "../../exports/records.ts";
import { measured } from "../../jobs/measure.ts";
import { measurerFor } from "../../node/measurer.ts";
import { openAs } from "../../node/open.ts";
import { SUBJECT_OPTIONS } from "../../node/options.ts";
import { topicsOf } from "../../topics/sources.ts";
import { markOf } from "../../topics/stability.ts";
import { command } from "../command.ts";

export const topics = command({
  name: "topics",
  operands: "MODEL",
  summary: "List a model's topics or themes, with their shares and words.",
  options: SUBJECT_OPTIONS,
  async run([path], options) {
    const opened = await openAs("topics", path);
    const all = topicsOf(
      filtered(opened.fit ? await measured(measurerFor(options), opened) : opened, options),
    );
    const records = topicRecords(all, all.cut(options.themes));
    const line = ({ id, share, documents, hidden, words, stability }: TopicRecord): string => {
      const given = all.node(id)?.given;
      return [
        String(id).padStart(4),
        ...(share === null ? [] : [percent(share).padStart(5)]),
        ...(documents === null ? [] : [plural(documents, "document").padStart(17)]),
        ...(stability === null ? [] : [markOf(stability).padEnd(18)]),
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
