import type { JSX } from "preact";
import type { Step } from "../../../shared/changes.ts";
import { describeChange } from "../../editing/describe.ts";
import { commandsFor } from "../../exports/commands.ts";
import type { Topics } from "../../topics/topics.ts";
import type { Whole } from "../explore/rows.tsx";

function describeStep({ fit, change }: Step, topics: Topics): string {
  if (!fit) return describeChange(change, topics);
  const flags = Object.entries(fit.flags).map(([flag, value]) =>
    value === true ? flag : `${flag} ${value}`,
  );
  const files = fit.files.length > 3 ? `${fit.files.length} files` : fit.files.join(", ");
  return `Learn${fit.again ? " again" : ""}${files && ` from ${files}`}${flags.length > 0 ? ` (${flags.join(", ")})` : ""}`;
}

/** What was done, and the commands that do it again. */
export function Log({ topics, project }: Whole): JSX.Element | null {
  const { log } = project;
  const commands = commandsFor(project);
  if (log.length === 0) return null;
  return (
    <section>
      <h2>What was done</h2>
      <ol class="log">
        {log.map((step, i) => (
          <li key={i}>
            {describeStep(step, topics)}
            {step.came.length > 0 && <small>New: {step.came.join(", ")}.</small>}
            {step.went.length > 0 && (
              <small>Gone: {step.went.map(({ id, name }) => `${id} (${name})`).join(", ")}.</small>
            )}
            {step.dissolved?.map(({ id, name, note }) => (
              <small key={id}>
                “{name}” is no more.{note && ` Its note: ${note}`}
              </small>
            ))}
          </li>
        ))}
      </ol>
      {commands && (
        <details>
          <summary>Commands that repeat it</summary>
          <pre class="commands">{commands.join("\n")}</pre>
        </details>
      )}
    </section>
  );
}
