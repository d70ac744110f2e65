import { CONTENDERS, type Contender, plan, standings } from "../../../shared/comparison.ts";
import { InputError } from "../../../shared/errors.ts";
import { textOption } from "../../../shared/option.ts";
import type { Comparison } from "../../../shared/project.ts";
import { compareOne } from "../../engine/compare.ts";
import { loadEngine } from "../../engine/node.ts";
import { readVectors } from "../../formats/vectors.ts";
import { openFile } from "../../node/disk.ts";
import { LEARNING_OPTIONS } from "../../node/options.ts";
import { interpretability } from "../../topics/interpretability.ts";
import { command, notify } from "../command.ts";
import { readAlike } from "../inputs.ts";
import { describeScore, prepare, VECTORS_OPTION } from "../learning.ts";

const NAMES = Object.keys(CONTENDERS) as Contender[];
const {
  model: _model,
  units: _units,
  vectors: _vectors,
  embeddings: _embeddings,
  ...SHARED
} = LEARNING_OPTIONS;

export const compare = command({
  name: "compare",
  operands: "FILE...",
  summary: "Run the paper's comparison: the Sparse Boltzmann Machine and its four baselines.",
  options: {
    test: textOption(
      "test",
      "Test",
      "Documents to score every model on, with the same vocabulary.",
    ),
    models: textOption(
      "models",
      "Models",
      `Baselines to run, separated by commas: ${NAMES.slice(1).join(", ")}. By default, all.`,
    ),
    step: {
      kind: "integer",
      flag: "step",
      label: "Step",
      help: "The step of the sweep over units for RS*. Usually 10.",
      min: 1,
      max: 1000,
      default: null,
    },
    paperRuns: {
      kind: "integer",
      flag: "paper-runs",
      label: "Runs",
      help: "Also score by the paper's estimator, with this many runs.",
      min: 1,
      max: 1000,
      default: null,
    },
    vectors: VECTORS_OPTION,
    ...SHARED,
  },
  async run(paths, options) {
    const wanted = (options.models?.split(",") ?? NAMES) as Contender[];
    const unknown = wanted.find((name) => !NAMES.includes(name));
    if (unknown !== undefined)
      throw new InputError(`--models takes ${NAMES.join(", ")}, not "${unknown}".`);
    const { reading, request } = await prepare(paths, {
      ...options,
      model: "sbm",
      units: null,
      vectors: "none",
      embeddings: null,
    });
    const test = options.test ? (await readAlike(options.test, reading, options)).corpus : null;
    const words = Array.from(request.words, (word) => reading.corpus.vocabulary[word]);
    const vectors =
      options.vectors && (await readVectors({ source: await openFile(options.vectors), words }));
    const engine = await loadEngine(options);

    const all: (Comparison & { interpretability: number | null })[] = [];
    // The SBM comes first, since it sets the others' number of units.
    for (const contender of new Set<Contender>(["sbm", ...wanted])) {
      for (const job of plan(
        contender,
        request.options,
        all[0]?.units ?? 0,
        options.step ?? undefined,
      )) {
        const row = await compareOne(engine, {
          ...request,
          ...job,
          test,
          paperRuns: job.sweep ? null : options.paperRuns,
        });
        all.push({
          ...row,
          interpretability: vectors ? interpretability(row.topics, vectors) : null,
        });
        notify(
          `${CONTENDERS[contender]}, ${row.units} units: validation ${describeScore(row.validation)}`,
        );
      }
    }
    const models = standings(all);
    const line = (row: (typeof models)[number]): string =>
      [
        row.name.padEnd(11),
        `${row.units} units`.padStart(10),
        `NPMI ${row.coherence.toFixed(3)}`,
        ...(row.interpretability === null
          ? []
          : [`interpretability ${row.interpretability.toFixed(3)}`]),
        `${row.seconds.toFixed(1)} s`.padStart(8),
        `${test ? "test" : "validation"} ${describeScore(row.test ?? row.validation)}`,
        ...(row.paperEstimate
          ? [`paper's estimator ${row.paperEstimate.annealed.toFixed(1)}`]
          : []),
      ].join("  ");
    const sweep = all
      .filter((row) => row.sweep)
      .map(({ units, validation, test: scored }) => ({ units, validation, test: scored }));
    return { json: { models, sweep }, text: models.map(line).join("\n") };
  },
});
