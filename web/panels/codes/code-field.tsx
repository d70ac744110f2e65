import type { JSX } from "preact";
import type { Project } from "../../../shared/project.ts";
import { codeColumns } from "../../codes/columns.ts";
import { readCodeClauses, writeCodeClauses } from "../../documents/code-filter.ts";
import { filter } from "../../state/address/filter.ts";
import { navigate } from "../../state/address/url.ts";
import { Field, Select } from "../../ui/fields.tsx";

/** Each choice adds a condition to the filter. */
export function CodeField({ project }: { project: Project }): JSX.Element | null {
  const names = codeColumns(project).map(({ name }) => name);
  if (names.length === 0) return null;
  const clauses = [
    ...names.map((name) => ({ label: name, without: false, names: [name] })),
    { label: "No code", without: true, names: [] },
    ...names.map((name) => ({ label: `Not ${name}`, without: true, names: [name] })),
  ];
  const add = (value: string): void => {
    const chosen = clauses[Number(value)];
    const others = readCodeClauses(filter.value?.coded).filter(
      (clause) => String(clause.names) !== String(chosen.names),
    );
    navigate({ coded: writeCodeClauses([...others, chosen]) });
  };
  return (
    <Field label="With the code">
      {(id) => (
        <Select
          id={id}
          value=""
          choices={[
            { value: "", label: "Choose…" },
            ...clauses.map(({ label }, i) => ({ value: String(i), label })),
          ]}
          onChange={add}
        />
      )}
    </Field>
  );
}
