import { THREADS_OPTION } from "../../../shared/fit-options.ts";
import { plural } from "../../../shared/limits.ts";
import { percent } from "../../../shared/percent.ts";
import { THEMES_OPTION } from "../../../shared/theme-options.ts";
import { type TopicRecord, topicRecords } from "../../exports/records.ts";
import { measured } from "../../jobs/measure.ts";
import { topicsOf } from "../../topics/sources.ts";
import { markOf } from "../../topics/stability.ts";
import { command } from "../command.ts";
import { gaugeFor } from "../gauge.ts";
import { openAs } from "../inputs.ts";

export const topics = command({
  name: "topics",
  operands: "MODEL",
  summary: "List a model's topics or themes, with their shares and words.",
  options: { themes: THEMES_OPTION, threads: THREADS_OPTION },
  async run([path], options) {
    const opened = await openAs("topics", path);
    const all = topicsOf(opened.fit ? await measured(gaugeFor(options), opened) : opened);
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
