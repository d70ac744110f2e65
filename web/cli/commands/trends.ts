import { group } from "d3";
import { CONTRAST_OPTIONS } from "../../../shared/filter-options.ts";
import { describeContrast } from "../../analysis/contrast.ts";
import { percent } from "../../base/wording.ts";
import { points } from "../../figures/differences.ts";
import { contrastIn, trendsIn } from "../../jobs/questions.ts";
import { openMeasured } from "../../node/open.ts";
import { GROUPED_OPTIONS } from "../../node/options.ts";
import { command } from "../command.ts";

export const trends = command({
  name: "trends",
  operands: "MODEL",
  summary: "Give each topic's share over time or by group, with intervals.",
  options: { ...GROUPED_OPTIONS, cluster: CONTRAST_OPTIONS.cluster },
  async run([path], options) {
    const found = trendsIn(await openMeasured(path, options), options);
    const lines = [...group(found.shares, ({ id }) => id)].map(
      ([id, own]) =>
        `${String(id).padStart(4)}  ${own[0].name}\n      ${own.map((one) => `${one.group} ${percent(one.share)}`).join(", ")}`,
    );
    return { json: found, text: lines.join("\n") };
  },
});

export const contrast = command({
  name: "contrast",
  operands: "MODEL",
  summary: "Say which topics differ between two groups or periods, and by how much.",
  options: { ...CONTRAST_OPTIONS, ...GROUPED_OPTIONS },
  async run([path], options) {
    const found = contrastIn(await openMeasured(path, options), options);
    const lines = found.differences.map(
      ({ id, name, difference, low, high, clear }) =>
        `${String(id).padStart(4)}  ${points(difference).padStart(6)}${clear ? "*" : " "} ${`(${points(low)} to ${points(high)})`.padEnd(18)} ${name}`,
    );
    const about = `${describeContrast(found, options.themes ? "theme" : "topic")} Figures are percentage points, and * marks a clear one.`;
    return { json: found, text: [...lines, "", about].join("\n") };
  },
});
