import { maxIndex, sum } from "d3";
import { InputError } from "../../../shared/errors.ts";
import { describeAgreement } from "../../analysis/agreement.ts";
import { formatCount, percent } from "../../base/wording.ts";
import { agreementIn } from "../../jobs/questions.ts";
import { openMeasured } from "../../node/open.ts";
import { GROUPED_OPTIONS } from "../../node/options.ts";
import { command } from "../command.ts";

export const agree = command({
  name: "agree",
  operands: "MODEL",
  summary: "Set the documents' main topics against a column of their metadata.",
  options: GROUPED_OPTIONS,
  async run([path], options) {
    if (!options.column) throw new InputError("Say which column to compare with: --column NAME");
    const found = agreementIn(await openMeasured(path, options), options);
    const { table, topicIds, names, values, column } = found;
    const lines = table.flatMap((row, i) => {
      const [total, top] = [sum(row), maxIndex(row)];
      if (total === 0) return [];
      return `${String(topicIds[i]).padStart(4)}  ${formatCount(total).padStart(7)}  ${percent(row[top] / total).padStart(4)} ${values[top]}  (${names[i]})`;
    });
    return {
      json: found,
      text: [
        ...lines,
        "",
        describeAgreement(found, column, options.themes ? "theme" : "topic"),
      ].join("\n"),
    };
  },
});
