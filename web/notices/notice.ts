/** Words each code's values. No program reads the sentences, so they can change freely. */
export type Wordings<Notice extends { code: string }> = {
  [Code in Notice["code"]]: (notice: Notice & { code: Code }) => string;
};

export function worder<Notice extends { code: string }>(
  wordings: Wordings<Notice>,
): (notice: Notice) => string {
  return (notice) => wordings[notice.code as Notice["code"]](notice);
}

/** The notices that a table of wordings can word: each code, with the values that its wording takes. */
export type NoticeOf<Table> = {
  [Code in keyof Table]: { code: Code } & (Table[Code] extends (values: infer Values) => string
    ? Values
    : never);
}[keyof Table];

/** The first few of a list. */
export function some(names: string[], most = 5): string {
  return `${names.slice(0, most).join(", ")}${names.length > most ? ", …" : ""}`;
}

export function someQuoted(names: string[], most = 5): string {
  return some(
    names
      .slice(0, most + 1)
      .map((name) => `"${name.length > 60 ? `${name.slice(0, 60)}…` : name}"`),
    most,
  );
}

/** What was found of one kind of part, in all the files together. */
export interface Parts {
  count: number;
  /** Of the columns, sheets, speakers or the like. */
  names: string[];
  files: string[];
}

/** Each names what was left out, beginning with a number or a name, to follow "Left out". */
export type PartWordings = Record<string, (parts: Parts) => string>;
