/** An R object, as far as it is data. Functions, environments and the like have no `values`. */
export interface RValue {
  /** Logicals are integers too, and a missing integer is `NA`. A missing string is null. */
  values: Int32Array | Float64Array | (string | null)[] | RValue[];
  type: "logical" | "integer" | "double" | "character" | "list" | "other";
  /** An S4 object's slots are its attributes. */
  attributes?: Map<string, RValue>;
}

export const NA = -(2 ** 31);

export const NULL: RValue = { type: "other", values: [] };

export const attribute = (value: RValue, name: string): RValue =>
  value.attributes?.get(name) ?? NULL;

export const stringsOf = ({ type, values }: RValue): string[] =>
  type === "character" ? (values as (string | null)[]).map((text) => text ?? "") : [];

export const numbersOf = ({ values }: RValue): Int32Array | Float64Array =>
  Array.isArray(values) ? new Int32Array() : values;

export const itemsOf = ({ type, values }: RValue): RValue[] =>
  type === "list" ? (values as RValue[]) : [];

export const namesOf = (value: RValue): string[] => stringsOf(attribute(value, "names"));

/** A list's item, by name. */
export const item = (list: RValue, name: string): RValue =>
  itemsOf(list)[namesOf(list).indexOf(name)] ?? NULL;

export const inherits = (value: RValue, ...classes: string[]): boolean =>
  stringsOf(attribute(value, "class")).some((name) => classes.includes(name));

export const character = (values: (string | null)[]): RValue => ({ type: "character", values });

export const namedList = (names: (string | null)[], values: RValue[]): RValue => ({
  type: "list",
  values,
  attributes: new Map([["names", character(names)]]),
});
