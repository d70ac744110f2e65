import { ABOUT_SEARCH, type Trial } from "../../../shared/search.ts";
import { plural } from "../../base/wording.ts";
import { loadEngine, threadsFor } from "../../engine/node.ts";
import { trialRecord } from "../../exports/analyses.ts";
import { MEASURES } from "../../figures/search.ts";
import { fitterOn } from "../../jobs/measurer.ts";
import { numbersAround, numbersTyped, trials } from "../../jobs/search.ts";
import { openMeasured } from "../../node/open.ts";
import { SEARCH_OPTIONS } from "../../node/options.ts";
import { command, interruption, notify } from "../command.ts";

const line = (first: string, cells: string[]): string =>
  first.padStart(6) + cells.map((cell, i) => cell.padStart(MEASURES[i].name.length + 2)).join("");

function rowOf(trial: Trial): string {
  const cells = MEASURES.map(({ of, digits }) => of(trial)?.y.toFixed(digits) ?? "–");
  const doubt = trial.heldOut?.trusted === false ? " (its perplexity failed its check)" : "";
  return `${line(String(trial.topics), cells)}  ${trial.asked === null ? "this model" : `--topics ${trial.asked}`}${doubt}`;
}

export const search = command({
  name: "search",
  operands: "MODEL",
  summary:
    "Try other numbers of topics, and give each one's fit, coherence, diversity and stability.",
  options: SEARCH_OPTIONS,
  async run([path], options) {
    const typed = options.topics === null ? null : numbersTyped(options.topics);
    const project = await openMeasured(path, options);
    const engine = await loadEngine(options);
    const fitter = fitterOn(async () => engine, { signal: interruption() });
    const asked = {
      ...options,
      numbers: typed ?? numbersAround(project),
      threads: threadsFor(options),
    };
    const all: Trial[] = [];
    for await (const trial of trials(fitter, project, asked)) {
      all.push(trial);
      notify(`Measured ${plural(trial.topics, "topic")}.`);
    }
    all.sort((a, b) => a.topics - b.topics);
    return {
      json: { trials: all.map(trialRecord) },
      text: [
        line(
          "Topics",
          MEASURES.map(({ name }) => name),
        ),
        ...all.map(rowOf),
        "",
        `${ABOUT_SEARCH} To take one: espalier fit --from MODEL --topics N --out NEW`,
      ].join("\n"),
    };
  },
});
