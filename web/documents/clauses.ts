import { InputError } from "../../shared/errors.ts";

// The filter's conditions on metadata, as text: `party=Green|Labour; age>=30`. A backslash escapes.

export interface Clause {
  column: string;
  test: "=" | "!=" | ">=" | "<=";
  /** Any of these. A bound has one. */
  values: string[];
}

/** Cuts at a sign that is not escaped, and keeps the escapes. */
export function splitAt(text: string, sign: string): string[] {
  const parts = [""];
  for (const [piece] of text.matchAll(/\\.|./gs)) {
    if (piece === sign) parts.push("");
    else parts[parts.length - 1] += piece;
  }
  return parts;
}

export const unescaped = (text: string): string =>
  text.replace(/\\(.)|^\s+|\s+$/gs, (_, char = "") => char);

export const escaped = (text: string): string => text.replace(/[\\;|=<>!]|^\s|\s$/g, "\\$&");

export function readClauses(text: string | null | undefined): Clause[] {
  return splitAt(text ?? "", ";")
    .filter((part) => part.trim())
    .map((part) => {
      const found = /^((?:\\.|[^\\])+?)(!=|>=|<=|=)(.*)$/s.exec(part);
      if (!found)
        throw new InputError(
          `"${part.trim()}" is not a condition. Write it as column=value, with =, !=, >= or <=.`,
        );
      const [, column, test, values] = found;
      return {
        column: unescaped(column),
        test: test as Clause["test"],
        values: splitAt(values, "|").map(unescaped),
      };
    });
}

export function writeClauses(clauses: Clause[]): string | null {
  const written = clauses.map(
    ({ column, test, values }) => escaped(column) + test + values.map(escaped).join("|"),
  );
  return written.join(";") || null;
}

export function describeClause({ column, test, values }: Clause): string {
  const verb = { "=": "is", "!=": "is not", ">=": "is at least", "<=": "is at most" }[test];
  const names = values.map((value) => value || "blank");
  return `${column} ${verb} ${new Intl.ListFormat("en", { type: "disjunction" }).format(names)}`;
}
