import { computed } from "@preact/signals";
import { sum } from "d3";
import type { JSX } from "preact";
import type { Stage } from "../../../shared/fit.ts";
import { STAGE_LABELS } from "../../../shared/fit-options.ts";
import { plural } from "../../base/wording.ts";
import { lineChart } from "../../charts/drawn.ts";
import { type LiveTree, tree } from "../../charts/tree.ts";
import { describeSeconds } from "../../jobs/estimate.ts";
import { limbsOf } from "../../layout/limbs.ts";
import { curve, live, progress } from "../../state/runs/learning.ts";
import { running } from "../../state/runs/runs.ts";
import { engineName } from "../../state/workers.ts";
import type { Topics } from "../../topics/topics.ts";
import { Icon } from "../../ui/icon.tsx";
import { Empty, Progress } from "../../ui/parts.tsx";
import { Plot } from "../../ui/plot.tsx";
import { Hint } from "../../ui/popover.tsx";

const STAGES = Object.keys(STAGE_LABELS) as Stage[];
/** Each stage's usual share of the time. */
const SHARES = { structure: 0.15, train: 0.75, evaluate: 0.1 };

function Stages(): JSX.Element {
  const { stage, fraction, since, expected } = progress.value;
  const at = STAGES.indexOf(stage);
  const spent = (performance.now() - since) / 1000;
  // The estimate stands until training has shown its own pace.
  const whole =
    stage === "train" && fraction > 0.05 && spent > 0.5
      ? spent / fraction / SHARES.train
      : expected;
  const left =
    whole * (SHARES[stage] * (1 - fraction) + sum(STAGES.slice(at + 1), (later) => SHARES[later]));
  return (
    <>
      <ol class="stages">
        {STAGES.map((name, i) => (
          <li key={name} class={i < at ? "done" : i === at ? "now" : ""}>
            <span class="step">{i < at ? <Icon name="check" /> : i + 1}</span>
            <div>
              {STAGE_LABELS[name]}
              {i === at && <Progress label={STAGE_LABELS[name]} fraction={fraction} />}
            </div>
          </li>
        ))}
      </ol>
      <p class="muted">About {describeSeconds(left)} left</p>
    </>
  );
}

const training = computed(() => progress.value.stage !== "structure");

function Curve(): JSX.Element | null {
  if (!training.value) return null;
  const points = curve.value.map(({ epoch, perplexity }) => ({ x: epoch, y: perplexity }));
  const ceiling = 1.6 * Math.min(...points.map((point) => point.y));
  return (
    <section>
      <h2>
        Surprise at unseen documents
        <Hint about="this curve">
          A quick estimate of the perplexity of documents that the model does not learn from. Lower
          is better, and the best model is the one that is kept.
        </Hint>
      </h2>
      {points.length > 0 ? (
        <Plot
          chart={lineChart}
          data={{
            label: `Validation perplexity, now ${points.at(-1)?.y.toFixed(0)}`,
            series: [{ points, colour: "var(--accent)", dots: true }],
            height: 170,
            origin: 0,
            xName: "Passes over the documents",
            ceiling,
          }}
        />
      ) : (
        <p class="muted">The first measurement is on its way.</p>
      )}
    </section>
  );
}

function stillTree(topics: Topics): LiveTree {
  const themes = topics.themes();
  return { limbs: limbsOf(topics, themes), themes };
}

function Growing(): JSX.Element {
  if (!live.value)
    return (
      <Empty title="Looking for words that belong together">
        The tree of topics will appear here.
      </Empty>
    );
  return (
    <>
      <div class="toolbar">
        <b>{plural(live.value.all.length, "topic")} found</b>
        <small>Their words sharpen as learning goes on.</small>
      </div>
      <Plot fill chart={tree} data={stillTree(live.value)} />
    </>
  );
}

export function Learn(): JSX.Element {
  return (
    <main class="split">
      <div class="stage">
        <Growing />
      </div>
      <aside class="inspector" aria-label="Progress">
        <section>
          <h1 class="subject">Learning {running.value?.name}</h1>
          <Stages />
          <div class="buttons">
            <button type="button" class="button" onClick={() => running.value?.stop()}>
              Stop
            </button>
            <small>The best model so far is kept.</small>
          </div>
        </section>
        <Curve />
        <footer class="engine">{engineName}</footer>
      </aside>
    </main>
  );
}
