import { extent, rollups } from "d3";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Column, Corpus } from "../../../../shared/corpus.ts";
import { axisOf, daysOf, groupingsOf, numberIn } from "../../../analysis/metadata.ts";
import { isoDay } from "../../../base/dates.ts";
import { formatCount } from "../../../base/wording.ts";
import { type Clause, readClauses, writeClauses } from "../../../documents/clauses.ts";
import { boundFor, mainly } from "../../../documents/filter.ts";
import { filter, passed } from "../../../state/address/filter.ts";
import { themes } from "../../../state/address/selection.ts";
import { navigate } from "../../../state/address/url.ts";
import type { Node } from "../../../topics/topics.ts";
import { Checkbox, Field, SearchBox, Select, Text } from "../../../ui/fields.tsx";
import { Icon } from "../../../ui/icon.tsx";
import { Popover } from "../../../ui/popover.tsx";
import { CodeField } from "../../codes/code-field.tsx";
import type { Whole } from "../rows.tsx";

/** Columns beyond these, and values beyond those, are reached by choosing or by searching. */
const [COLUMNS_SHOWN, VALUES_SHOWN] = [3, 100];

/** A condition that was mistyped in the address is dropped by the next change. */
function clausesNow(): Clause[] {
  try {
    return readClauses(filter.value?.where);
  } catch (error) {
    if (passed.value?.fault) return [];
    throw error;
  }
}

const valuesOf = (column: string, test: Clause["test"]): string[] =>
  clausesNow().find((one) => one.column === column && one.test === test)?.values ?? [];

function setClause(column: string, test: Clause["test"], values: string[]): void {
  const others = clausesNow().filter((one) => one.column !== column || one.test !== test);
  navigate({
    where: writeClauses(values.length > 0 ? [...others, { column, test, values }] : others),
  });
}

function Range({
  column,
  ends,
  onChange,
}: {
  column: Column;
  ends: (string | null | undefined)[];
  onChange(end: number, value: string): void;
}): JSX.Element {
  const limits = useMemo(() => {
    const days = daysOf(column);
    return (extent(days ?? column.values.map(numberIn)) as number[]).map(days ? isoDay : String);
  }, [column]);
  const [error, setError] = useState<string>();
  const commit = (end: number, typed: string): void => {
    const bound = typed && boundFor(column, typed);
    const wanted = daysOf(column) ? "a date. Type a year, or a day such as" : "a number, such as";
    setError(bound === null ? `“${typed}” is not ${wanted} ${limits[end]}.` : undefined);
    if (bound !== null) onChange(end, bound);
  };
  return (
    <Field label={column.name} error={error}>
      {(id) => (
        <div class="range">
          <Text
            id={id}
            label={`${column.name} from`}
            placeholder={limits[0]}
            value={ends[0] ?? ""}
            onCommit={(value) => commit(0, value)}
          />
          <small>to</small>
          <Text
            label={`${column.name} to`}
            placeholder={limits[1]}
            value={ends[1] ?? ""}
            onCommit={(value) => commit(1, value)}
          />
        </div>
      )}
    </Field>
  );
}

function Values({ column: { name, values } }: { column: Column }): JSX.Element {
  const [query, setQuery] = useState("");
  // A list that is shown whole is in the alphabet's order, and a longer one has its commonest first.
  const counts = useMemo(() => {
    const all = rollups(values, ({ length }) => length, String);
    return all.sort((a, b) =>
      all.length > VALUES_SHOWN ? b[1] - a[1] : a[0].localeCompare(b[0], "en", { numeric: true }),
    );
  }, [values]);
  const chosen = valuesOf(name, "=");
  const shown = chosen.map((value) => value || "blank").join(", ") || "Any";
  const found = counts.filter(([value]) =>
    value.toLowerCase().includes(query.trim().toLowerCase()),
  );
  return (
    <div class="field">
      <b>{name}</b>
      <Popover
        class="button choice"
        label={`${name}: ${shown}`}
        face={
          <>
            <span>{shown}</span>
            <Icon name="down" />
          </>
        }
      >
        <span class="values">
          {counts.length > 12 && (
            <SearchBox label={`Find a ${name}`} value={query} onInput={setQuery} />
          )}
          {found.slice(0, VALUES_SHOWN).map(([value, count]) => (
            <Checkbox
              key={value}
              checked={chosen.includes(value)}
              onChange={(on) =>
                setClause(
                  name,
                  "=",
                  on ? [...chosen, value] : chosen.filter((other) => other !== value),
                )
              }
            >
              {value || <i>blank</i>} <small>{formatCount(count)}</small>
            </Checkbox>
          ))}
          {found.length > VALUES_SHOWN && (
            <small>Search to see the other {formatCount(found.length - VALUES_SHOWN)}.</small>
          )}
        </span>
      </Popover>
    </div>
  );
}

function ColumnField({ corpus, column }: { corpus: Corpus; column: Column }): JSX.Element {
  const { name } = column;
  if (!groupingsOf(corpus).some((by) => by.name === name && by.positions))
    return <Values column={column} />;
  const tests = [">=", "<="] as const;
  return (
    <Range
      column={column}
      ends={tests.map((test) => valuesOf(name, test)[0])}
      onChange={(end, value) => setClause(name, tests[end], value ? [value] : [])}
    />
  );
}

export function FilterForm({ topics, project }: Whole): JSX.Element {
  const corpus = project.corpus as Corpus;
  const { since, until, containing, main } = filter.value ?? {};
  const [added, setAdded] = useState<string[]>([]);
  const axis = axisOf(corpus);
  const columns = corpus.metadata.filter((column) => column !== axis);
  const charted = groupingsOf(corpus)
    .map(({ name }) => name)
    .filter((name) => name !== axis?.name);
  const wanted = [
    ...charted.slice(0, COLUMNS_SHOWN),
    ...added,
    ...clausesNow().map(({ column }) => column),
  ];
  const others = columns.map(({ name }) => name).filter((name) => !wanted.includes(name));
  const choose = (node: Node | null): void =>
    navigate(
      mainly(node, node && themes.value.nodes.includes(node) ? themes.value : topics.cut(), topics),
    );
  const nodes = new Set([topics.node(main), ...themes.value.nodes, ...topics.all]);
  return (
    <div class="fields">
      {(corpus.texts || corpus.counts.words > 0) && (
        <Field label="With the words">
          {(id) => (
            <Text
              id={id}
              placeholder="tax*, oil|gas"
              value={containing ?? ""}
              onCommit={(words) => navigate({ containing: words || null })}
            />
          )}
        </Field>
      )}
      {axis && (
        <Range
          column={axis}
          ends={[since, until]}
          onChange={(end, value) => navigate({ [end ? "until" : "since"]: value || null })}
        />
      )}
      {columns
        .filter(({ name }) => wanted.includes(name))
        .map((column) => (
          <ColumnField key={column.name} corpus={corpus} column={column} />
        ))}
      <CodeField project={project} />
      {topics.documentShares && (
        <Field label="Mainly about">
          {(id) => (
            <Select
              id={id}
              value={String(main ?? "")}
              choices={[
                { value: "", label: "Anything" },
                ...[...nodes].flatMap((node) =>
                  node ? { value: String(node.id), label: `${node.title}: ${node.name}` } : [],
                ),
              ]}
              onChange={(value) => choose(topics.node(Number(value)))}
            />
          )}
        </Field>
      )}
      {others.length > 0 && (
        <Field label="Another column">
          {(id) => (
            <Select
              id={id}
              value=""
              choices={[{ value: "", label: "Choose…" }, ...others]}
              onChange={(name) => setAdded([...added, name])}
            />
          )}
        </Field>
      )}
    </div>
  );
}
