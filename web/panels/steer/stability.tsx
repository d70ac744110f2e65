import type { JSX } from "preact";
import { hasCounts } from "../../../shared/project.ts";
import { plural } from "../../base/wording.ts";
import { describeSeconds } from "../../jobs/estimate.ts";
import { rerunning, rerunSeconds, wishForReruns } from "../../state/runs/stability.ts";
import { MARKS, STABILITY, standsIn, tallyMarks } from "../../topics/stability.ts";
import { Progress } from "../../ui/parts.tsx";
import { Hint } from "../../ui/popover.tsx";
import { StabilityMark } from "../../ui/stability-mark.tsx";
import type { Open } from "../explore/rows.tsx";

function Tally({ topics, project }: Open): JSX.Element {
  return (
    <p class="tally muted">
      {tallyMarks(topics.all).map(([mark, count]) => (
        <span key={mark}>
          <StabilityMark compact stability={MARKS[mark]} /> {count} {mark}
        </span>
      ))}
      {project?.reruns && <span>from {plural(project.reruns.runs.length, "rerun")}</span>}
    </p>
  );
}

/** Apart, so that progress redraws nothing else. */
function Reruns({ seconds }: { seconds: number }): JSX.Element {
  const done = rerunning.value;
  return (
    <div class="buttons">
      <button type="button" class="button small" onClick={() => wishForReruns(done === null)}>
        {done === null ? "Check stability" : "Stop checking"}
      </button>
      <small class="grow">
        {done === null ? (
          `About ${describeSeconds(seconds)}, in the background.`
        ) : (
          <Progress label="Checking stability" fraction={done} />
        )}
      </small>
    </div>
  );
}

/** How many topics are found again, or the way to find out. */
export function Stability({ topics, project }: Open): JSX.Element | null {
  const measured = topics.all.filter(({ stability }) => stability !== null).length;
  const measurable = project?.shares && hasCounts(project) && measured < topics.all.length;
  if ((measured === 0 && !measurable) || (project && standsIn(project.fit))) return null;
  return (
    <section>
      <h2>
        Which topics come back
        <Hint about="stability">{STABILITY}</Hint>
      </h2>
      {measured > 0 && <Tally topics={topics} project={project} />}
      {measurable && <Reruns seconds={rerunSeconds(project)} />}
    </section>
  );
}
