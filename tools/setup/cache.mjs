import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { CACHE, ROOT, SetupError } from "./shell.mjs";

const BUILT = join(CACHE, "built");
const UNUSED_FOR = 14 * 24 * 3600 * 1000;

/**
 * The files at or below these paths, by their paths from the root.
 * @param {...string} paths
 * @returns {string[]}
 */
export function filesIn(...paths) {
  return paths.flatMap((path) =>
    statSync(join(ROOT, path)).isDirectory()
      ? filesIn(
          ...readdirSync(join(ROOT, path))
            .sort()
            .map((name) => join(path, name)),
        )
      : [path],
  );
}

/**
 * A folder that `make` fills once for each content of its inputs, whichever clone asks.
 * @param {string} name
 * @param {{ files: string[], settings?: unknown }} inputs
 * @param {(folder: string) => unknown} make
 * @returns {Promise<string>}
 */
export async function byContent(name, { files, settings = null }, make) {
  const place = () => {
    const hash = createHash("sha256").update(JSON.stringify(settings));
    for (const file of files) hash.update(`\0${file}\0`).update(readFileSync(join(ROOT, file)));
    return join(BUILT, `${name}-${hash.digest("hex").slice(0, 20)}`);
  };
  const folder = place();
  if (!existsSync(folder)) {
    mkdirSync(BUILT, { recursive: true });
    const unfinished = mkdtempSync(`${folder}-`);
    try {
      await make(unfinished);
      if (place() !== folder) throw new SetupError("Files changed during the build. Run it again.");
      // Another clone may have finished first.
      if (!existsSync(folder)) renameSync(unfinished, folder);
    } finally {
      rmSync(unfinished, { recursive: true, force: true });
    }
  }
  utimesSync(folder, new Date(), new Date());
  return folder;
}

export function forgetUnused() {
  for (const name of existsSync(BUILT) ? readdirSync(BUILT) : []) {
    const folder = join(BUILT, name);
    if (Date.now() - statSync(folder).mtimeMs > UNUSED_FOR) rmSync(folder, { recursive: true });
  }
}
