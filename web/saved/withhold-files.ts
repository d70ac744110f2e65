import type { Origin, Step } from "../../shared/changes.ts";
import type { Corpus } from "../../shared/corpus.ts";
import type { Project } from "../../shared/project.ts";
import { COMPANION_OPTIONS } from "../../shared/read-options.ts";
import { fileName, shortNames } from "../base/paths.ts";
import { readClauses, writeClauses } from "../documents/clauses.ts";

// Where the names and paths of the user's files have gone.

/** The columns that the readers add, which repeat a part of each document's id. */
export const [FILE, SOURCE] = ["file", "source text"];

/** The flags of a fit that name a file. */
export const FILE_FLAGS: string[] = [
  ...Object.values(COMPANION_OPTIONS).map(({ flag }) => flag),
  ...["validation", "vectors", "embeddings"],
];

/** Earlier releases put each table's whole path into its rows' ids and metadata. */
export function corpusWithoutPaths(corpus: Corpus): Corpus {
  const files = corpus.metadata.find(({ name }) => name === FILE)?.values;
  const short = shortNames(files ?? []);
  if (!files || [...short].every(([path, name]) => path === name)) return corpus;
  const cut = (values: string[]): string[] =>
    values.map((value, d) =>
      value.startsWith(files[d]) ? short.get(files[d]) + value.slice(files[d].length) : value,
    );
  return {
    ...corpus,
    documentIds: cut(corpus.documentIds),
    metadata: corpus.metadata.map((column) =>
      [FILE, SOURCE].includes(column.name) ? { ...column, values: cut(column.values) } : column,
    ),
  };
}

/** As the command would be given in a folder that holds the files. */
export function originWithoutPaths<Given extends Origin>(origin: Given): Given {
  const short = shortNames(origin.files);
  const within = (path: string): string => {
    const folder = origin.files.find((file) => path.startsWith(`${file.replace(/\/$/, "")}/`));
    if (folder) return `${short.get(folder)}/${path.slice(folder.length).replace(/^\//, "")}`;
    return short.get(path) ?? fileName(path);
  };
  const flags = Object.entries(origin.flags).map(([flag, value]) => {
    if (flag === "where") return [flag, conditionsWithoutPaths(String(value))];
    return [flag, FILE_FLAGS.includes(flag) ? within(String(value)) : value];
  });
  return { ...origin, files: [...short.values()], flags: Object.fromEntries(flags) };
}

/** Whether a value of the column `file` says more than a file and its folder. */
export const isPath = (value: string): boolean => /^[\\/]|[\\/].*[\\/]/.test(value);

export function conditionsWithoutPaths(where: string): string {
  const clauses = readClauses(where);
  if (!clauses.some(({ column }) => column === FILE || column === SOURCE)) return where;
  const cut = clauses.map((clause) => ({
    ...clause,
    values: clause.values.map((value) =>
      [FILE, SOURCE].includes(clause.column) && isPath(value) ? fileName(value) : value,
    ),
  }));
  return writeClauses(cut) ?? where;
}

/** Whether a project still has the name that it was given for its files, and perhaps for a filter. */
export function namedForFiles({ name, log, fileName: earlier }: Project): boolean {
  const given = name.replace(/(: .*|( filtered| \(\d+\))+)$/s, "");
  const namesOf = ({ fit }: Step): string[] => [
    ...(fit?.files ?? []).flatMap((file) => file.split(/[\\/]/)),
    fit?.name ?? "",
  ];
  return [...log.flatMap(namesOf), ...(earlier ? [earlier] : [])].some((file) =>
    [name, given].some((one) => file === one || file.startsWith(`${one}.`)),
  );
}
