import * as v from "valibot";
import { type OptionTable, resolveOptions, type Values } from "../../shared/option.ts";

// The kinds of field that saved projects are made of.

export const number = v.pipe(v.number(), v.finite());
export const count = v.pipe(v.number(), v.integer(), v.minValue(0));
export const strings = v.custom<string[]>(
  (value) => Array.isArray(value) && value.every((item) => typeof item === "string"),
);
export const floats = v.pipe(
  v.instance(Float32Array),
  v.check((values) => values.every(Number.isFinite)),
);
export const unsigned = v.union([
  v.instance(Uint8Array),
  v.instance(Uint16Array),
  v.instance(Uint32Array),
]);

/** Saved options outlive their table: one that is retired, new or now out of range takes its default. */
export function lenientOptions<Table extends OptionTable>(
  table: Table,
  given: Record<string, unknown>,
): Values<Table> {
  const sound = Object.keys(table).filter((key) => {
    try {
      return resolveOptions({ [key]: table[key] }, given);
    } catch {
      return false;
    }
  });
  return resolveOptions(
    table,
    Object.fromEntries(sound.map((key) => [key, given[key]])) as Partial<Values<Table>>,
  );
}

export const options = <Table extends OptionTable>(table: Table) =>
  v.pipe(
    v.looseObject({}),
    v.transform((given): Values<Table> => lenientOptions(table, given)),
  );

export const allOf = (length: number, ...lists: (ArrayLike<unknown> | null)[]): boolean =>
  lists.every((list) => list === null || list.length === length);
