import type { Coding } from "../../shared/codes.ts";
import { InputError } from "../../shared/errors.ts";
import { escaped, splitAt, unescaped } from "./clauses.ts";

// The filter's conditions on codes, as text: `Delays|Refunds; !Baggage`. A star stands for any code.

export interface CodeClause {
  without: boolean;
  /** Any of these; or, if there is none, any code at all. */
  names: string[];
}

export function readCodeClauses(text: string | null | undefined): CodeClause[] {
  return splitAt(text ?? "", ";")
    .filter((part) => part.trim())
    .map((part) => {
      const names = part.replace(/^\s*!/, "");
      return {
        without: names !== part,
        names: names.trim() === "*" ? [] : splitAt(names, "|").map(unescaped),
      };
    });
}

export function writeCodeClauses(clauses: CodeClause[]): string | null {
  const written = clauses.map(
    ({ without, names }) =>
      (without ? "!" : "") +
      (names.map((name) => escaped(name).replace(/^\*$/, "\\*")).join("|") || "*"),
  );
  return written.join(";") || null;
}

export function describeCodeClause({ without, names }: CodeClause): string {
  if (names.length === 0) return without ? "with no code" : "with any code";
  return `${without ? "not " : ""}coded ${names.join(" or ")}`;
}

export function codeTest(
  coding: Coding | null,
  { without, names }: CodeClause,
): (d: number) => boolean {
  const all = coding?.codes ?? [];
  if (all.length === 0) throw new InputError("There are no codes to filter by.");
  const named = names.map((name) => {
    const code = all.find((one) => one.name.toLowerCase() === name.toLowerCase());
    if (code) return code;
    throw new InputError(
      `There is no code "${name}". The codes are ${all.map((one) => one.name).join(", ")}.`,
    );
  });
  const codes = names.length > 0 ? named : all;
  return (d) => codes.some(({ has }) => has[d]) !== without;
}
