import { InputError } from "./errors.ts";

interface Described {
  /** On the command line, without the dashes. */
  flag: string;
  label: string;
  help: string;
}

/** One declaration drives the form, the flag and the validation. A null default means "derived". */
export type Option = Described &
  (
    | {
        kind: "integer" | "number";
        min: number;
        max: number;
        /** A word that may stand in place of a number. */
        or?: string;
        default: number | null;
      }
    | { kind: "choice"; choices: readonly string[]; default: string | null }
    | { kind: "text"; default: string | null }
    /** A flag that may be given many times. */
    | { kind: "list"; default: null }
    | { kind: "switch"; default: boolean }
  );

export type OptionTable = Record<string, Option>;

type Value<O extends Option> =
  | (O extends { choices: readonly (infer Choice)[] }
      ? Choice
      : O extends { kind: "text" }
        ? string
        : O extends { kind: "switch" }
          ? boolean
          : O extends { kind: "list" }
            ? string[]
            : number)
  | (O extends { or: infer Word } ? Word : never)
  | (O["default"] extends null ? null : never);

export type Values<Table extends OptionTable> = {
  -readonly [Key in keyof Table]: Value<Table[Key]>;
};

function check(option: Option, given: unknown, name: string): unknown {
  const refuse = (wanted: string): never => {
    throw new InputError(`${name} must be ${wanted}, not "${given}".`);
  };
  switch (option.kind) {
    case "switch":
      return typeof given === "boolean" ? given : refuse("on or off");
    case "text":
      return String(given);
    case "list":
      return [given].flat().map(String);
    case "choice":
      return option.choices.includes(String(given))
        ? String(given)
        : refuse(`one of ${option.choices.join(", ")}`);
    default: {
      if (given === option.or) return given;
      const value = String(given).trim() === "" ? Number.NaN : Number(given);
      const whole = option.kind === "integer";
      const fits =
        value >= option.min && value <= option.max && (!whole || Number.isInteger(value));
      return fits
        ? value
        : refuse(
            `a ${whole ? "whole " : ""}number from ${option.min} to ${option.max}${option.or ? `, or ${option.or}` : ""}`,
          );
    }
  }
}

/**
 * Checks what was given, as values or as typed text, and fills in the defaults. `nameOf` says what a
 * refusal calls an option; the page knows it by its label alone.
 */
export function resolveOptions<Table extends OptionTable>(
  table: Table,
  given: { [Key in keyof Table]?: unknown } = {},
  nameOf: (option: Option, key: string) => string = ({ label }) => label,
): Values<Table> {
  const entries = Object.entries(table).map(([key, option]) => {
    const value = given[key];
    const absent = value === undefined || value === null;
    return [key, absent ? option.default : check(option, value, nameOf(option, key))];
  });
  return Object.fromEntries(entries) as Values<Table>;
}

export function textOption(flag: string, label: string, help: string) {
  return { kind: "text", flag, label, help, default: null } as const;
}
