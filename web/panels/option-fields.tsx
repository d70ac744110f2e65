import type { JSX } from "preact";
import { type Option, type OptionTable, resolveOptions, type Values } from "../../shared/option.ts";
import { mistakes, setMistake } from "../state/check/mistakes.ts";
import { Checkbox, Field, Select, Text } from "../ui/fields.tsx";

interface OptionsProps<Table extends OptionTable> {
  table: Table;
  values: Values<Table>;
  /** What an empty field stands for. */
  derived?: Partial<Record<keyof Table, unknown>>;
  only?: (keyof Table)[];
  onChange(values: Values<Table>): void;
}

interface TypedProps {
  option: Option;
  value: string;
  placeholder: string;
  onCommit(typed: string): void;
}

/** What was refused stays in the field, with the reason below it. */
export function TypedOption({ option, value, ...rest }: TypedProps): JSX.Element {
  const mistake = mistakes.value.get(option);
  return (
    <Field label={option.label} help={option.help} error={mistake?.message}>
      {(id) => <Text id={id} value={mistake?.text ?? value} invalid={Boolean(mistake)} {...rest} />}
    </Field>
  );
}

/** A form for declared options. */
export function OptionFields<Table extends OptionTable>({
  table,
  values,
  derived,
  only,
  onChange,
}: OptionsProps<Table>): JSX.Element {
  const set = (key: keyof Table, value: string | boolean): void => {
    try {
      onChange(resolveOptions(table, { ...values, [key]: value === "" ? null : value }));
      setMistake(table[key], null);
    } catch (error) {
      setMistake(table[key], { text: String(value), message: (error as Error).message });
    }
  };
  return (
    <div class="fields">
      {(only ?? Object.keys(table)).map((key) => {
        const option = table[key];
        const value = String(values[key] ?? "");
        if (option.kind === "switch")
          return (
            <div key={option.flag} class="field">
              <Checkbox checked={Boolean(values[key])} onChange={(on) => set(key, on)}>
                {option.label}
              </Checkbox>
              <small>{option.help}</small>
            </div>
          );
        return option.kind === "choice" ? (
          <Field key={option.flag} label={option.label} help={option.help}>
            {(id) => (
              <Select
                id={id}
                value={value}
                choices={option.choices}
                onChange={(chosen) => set(key, chosen)}
              />
            )}
          </Field>
        ) : (
          <TypedOption
            key={option.flag}
            option={option}
            value={value}
            placeholder={String(derived?.[key] ?? "Automatic")}
            onCommit={(typed) => set(key, typed)}
          />
        );
      })}
    </div>
  );
}
