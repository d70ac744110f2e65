import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { describeHeld, describeSize, pointsFor, sideName } from "../../analysis/captions.ts";
import type { Effects } from "../../analysis/effects.ts";
import type { Estimate } from "../../analysis/regression.ts";
import type { Size, Study, Subject } from "../../analysis/study.ts";

interface Props extends Pick<Effects, "adjusted"> {
  study: Study;
  /** With their terms, where there are several. */
  estimates: (Estimate & { subject: Subject; term?: string })[];
  size: Size;
}

const MOST_ROWS = 1000;

const chance = (p: number | null): string =>
  p === null ? "–" : p < 0.001 ? "< 0.001" : p.toFixed(3);

function Table({ study, estimates, size, adjusted }: Props): JSX.Element {
  const visible = estimates.filter(({ subject }) => !subject.hidden);
  const show = pointsFor(visible);
  const termed = visible.some(({ term }) => term !== visible[0].term);
  return (
    <>
      <div class="across">
        <table class="figures">
          <thead>
            <tr>
              {[
                study.noun.replace(/^./, (first) => first.toUpperCase()),
                "Estimate",
                "SE",
                "95% interval",
                "p",
                "q",
              ].map((head) => (
                <th key={head}>{head}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {visible
              .slice(0, MOST_ROWS)
              .map(({ subject, term = "", estimate, se, low, high, p, q, clear }) => (
                <tr key={`${subject.id} ${subject.name} ${term}`}>
                  <th scope="row">
                    {subject.name} {termed && <small>{sideName(study, term)}</small>}
                  </th>
                  <td>{clear ? <b>{show(estimate)}</b> : show(estimate)}</td>
                  <td>{se === null ? "–" : show(se).slice(1)}</td>
                  <td>{low === null || high === null ? "–" : `${show(low)} to ${show(high)}`}</td>
                  <td>{chance(p)}</td>
                  <td>{chance(q)}</td>
                </tr>
              ))}
          </tbody>
        </table>
      </div>
      <p class="caption">
        N = {describeSize(size)}
        {describeHeld({ adjusted }) || ", with nothing held equal"}. Estimates are in percentage
        points, and clear ones are in bold. SE is the robust standard error. The interval and p are
        from a likelihood-ratio test, and q is p corrected for the false discovery rate.
        {visible.length > MOST_ROWS && " The rest of the rows are in the figure's CSV."}
      </p>
    </>
  );
}

/** The numbers behind a figure of differences, folded away. */
export function Estimates(props: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details class="estimates" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Table of estimates</summary>
      {open && <Table {...props} />}
    </details>
  );
}
