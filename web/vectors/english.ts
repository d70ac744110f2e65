import { tableBytes } from "#table-bytes";
import type { WordVectors } from "../../shared/vectors.ts";
import { lookUp, parseTable, type Table } from "./table.ts";

let table: Table | undefined;

/** The built-in table. Null in a shared page, in a build without it, and if it fails to load. */
export async function englishTable(): Promise<Table | null> {
  if (table) return table;
  const bytes = await tableBytes();
  if (bytes) table ??= parseTable(bytes);
  return table ?? null;
}

/** The built-in vectors of these words or phrases, whatever their language. Null where there is no table. */
export async function englishVectors(words: readonly string[]): Promise<WordVectors | null> {
  const found = await englishTable();
  return found && lookUp(found, words);
}
