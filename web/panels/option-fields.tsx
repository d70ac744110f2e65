import type { JSX } from "preact";
import { type OptionTable, resolveOptions, type Values } from "../../shared/option.ts";
import { report } from "../state/messages.ts";
import { Field, Select, Text } from "../ui/fields.tsx";

interface OptionsProps<Table extends OptionTable> {
  table: Table;
  values: Values<Table>;
  /** What an empty field stands for. */
  derived?: Partial<Record<keyof Table, unknown>>;
  only?: (keyof Table)[];
  onChange(values: Values<Table>): void;
}

/** A form for declared options. */
export function OptionFields<Table extends OptionTable>({
  table,
  values,
  derived,
  only,
  onChange,
}: OptionsProps<Table>): JSX.Element {
  const set = (key: keyof Table, value: string): void => {
    try {
      onChange(resolveOptions(table, { ...values, [key]: value === "" ? null : value }));
    } catch (error) {
      report(error);
    }
  };
  return (
    <div class="fields">
      {(only ?? Object.keys(table)).map((key) => {
        const option = table[key];
        const value = String(values[key] ?? "");
        return (
          <Field key={option.flag} label={option.label} help={option.help}>
            {(id) =>
              option.kind === "choice" ? (
                <Select
                  id={id}
                  value={value}
                  choices={option.choices}
                  onChange={(chosen) => set(key, chosen)}
                />
              ) : (
                <Text
                  id={id}
                  value={value}
                  placeholder={String(derived?.[key] ?? "Automatic")}
                  onCommit={(typed) => set(key, typed)}
                />
              )
            }
          </Field>
        );
      })}
    </div>
  );
}
