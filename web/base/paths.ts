const stepsOf = (path: string): string[] => path.split(/[\\/]/).filter(Boolean);

export const fileName = (path: string): string => stepsOf(path).at(-1) ?? "";

/** Names some files without saying where they are: by as few folders as tell them and their folders apart. */
export function shortNames(paths: Iterable<string>): Map<string, string> {
  const all = [...new Set(paths)].map((path) => ({ path, steps: stepsOf(path) }));
  const ends = (depth: number): string[] => all.map(({ steps }) => steps.slice(-depth).join("/"));
  const different = new Set(ends(Number.POSITIVE_INFINITY)).size;
  const folders = new Set(all.filter(({ path }) => path).map(({ steps }) => steps.at(-2)));
  let depth = folders.size > 1 ? 2 : 1;
  while (new Set(ends(depth)).size < different) depth++;
  return new Map(ends(depth).map((name, i) => [all[i].path, name]));
}
