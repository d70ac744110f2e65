import { existsSync, readFileSync } from "node:fs";

/** This file and the bundles that hold it all lie two folders below the package's root. */
const TABLE = new URL("../../build/vectors/english.bin", `${import.meta.url}`);

export async function tableBytes(): Promise<Uint8Array | null> {
  return existsSync(TABLE) ? readFileSync(TABLE) : null;
}
