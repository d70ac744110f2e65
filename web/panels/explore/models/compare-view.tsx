import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CONTENDERS, type Contender } from "../../../../shared/comparison.ts";
import { FIT_OPTIONS, type FitOptions } from "../../../../shared/fit-options.ts";
import {
  compare,
  comparing,
  readTestSet,
  readVectorFile,
  testSet,
  vectors,
} from "../../../state/runs/comparing.ts";
import { Checkbox, Field, Select } from "../../../ui/fields.tsx";
import { FileButton } from "../../../ui/files.tsx";
import { Progress } from "../../../ui/parts.tsx";
import type { Whole } from "../rows.tsx";
import { CompareResults } from "./compare-results.tsx";

const PAPER_RUNS = [
  { value: "", label: "No" },
  { value: "8", label: "8 runs (minutes)" },
  { value: "100", label: "100 runs, as published (up to hours)" },
];

function Setup({ project }: Pick<Whole, "project">): JSX.Element {
  const [chosen, setChosen] = useState<Contender[]>(["sbm", "rs", "rs-sfc"]);
  const [preset, setPreset] = useState<FitOptions["preset"]>(
    project.comparisons[0]?.options.preset ?? "fast",
  );
  const [paperRuns, setPaperRuns] = useState("");
  const about: Record<Contender, string> = {
    sbm: "the paper's sparse model, which finds its own number of units",
    "rs-star": "dense, the best of several sizes (slow)",
    rs: "dense, with as many units as SBM-SFC",
    "rs-sfc": "the same sparse words, without links",
    "rs-pruned": "dense, then pruned to as few connections",
  };
  const all = Object.keys(CONTENDERS) as Contender[];
  const run = comparing.value;
  return (
    <section class="card">
      <h2>Compare with the baselines of the paper</h2>
      <p class="muted">
        Each model is learned afresh on the same words, and scored on the same held-out documents.
        RS is Replicated Softmax. SBM-SFC takes its structure from the paper's latent tree, so it is
        not the open model, whose own score is under Fit.
      </p>
      <div class="choices">
        {all.map((name) => (
          <Checkbox
            key={name}
            checked={chosen.includes(name)}
            onChange={(on) =>
              setChosen(all.filter((other) => (other === name ? on : chosen.includes(other))))
            }
          >
            <b>{CONTENDERS[name]}</b> <small>{about[name]}</small>
          </Checkbox>
        ))}
      </div>
      <div class="fields">
        <Field label="Effort" help="Results of another effort are replaced.">
          {(id) => (
            <Select
              id={id}
              value={preset}
              choices={FIT_OPTIONS.preset.choices}
              onChange={(value) => setPreset(value as typeof preset)}
            />
          )}
        </Field>
        <Field label="Also the paper's estimator">
          {(id) => (
            <Select id={id} value={paperRuns} choices={PAPER_RUNS} onChange={setPaperRuns} />
          )}
        </Field>
        <Field label="Test documents" help="Optional; matched by word.">
          {() => (
            <FileButton name="test" onFiles={(files) => readTestSet(project, files)}>
              {testSet.value?.name ?? "Choose test files…"}
            </FileButton>
          )}
        </Field>
        <Field label="Word vectors" help="Optional; word2vec or GloVe.">
          {() => (
            <FileButton name="vectors" onFiles={(files) => readVectorFile(project, files)}>
              {vectors.value?.name ?? "Choose vectors…"}
            </FileButton>
          )}
        </Field>
      </div>
      <div class="buttons">
        {run ? (
          <>
            <button type="button" class="button" onClick={run.stop}>
              Stop
            </button>
            <small class="grow">
              {run.label}
              <Progress label="Comparison" fraction={run.fraction} />
            </small>
          </>
        ) : (
          <button
            type="button"
            class="button primary"
            disabled={chosen.length === 0}
            onClick={() => compare(project, chosen, preset, Number(paperRuns) || null)}
          >
            Run the comparison
          </button>
        )}
      </div>
    </section>
  );
}

export function CompareView({ project }: Pick<Whole, "project">): JSX.Element {
  return (
    <div class="scroll padded">
      {Boolean(project.corpus?.counts.words) && <Setup project={project} />}
      {project.comparisons.length > 0 && <CompareResults all={project.comparisons} />}
    </div>
  );
}
