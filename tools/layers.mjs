import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

/** What each part may import, and so all that those may. docs/development.md draws it. */
export const ARROWS = {
  shared: [],
  formats: ["shared"],
  corpus: ["formats"],
  engine: ["shared"],
  topics: ["shared"],
  networks: ["shared"],
  saved: ["topics", "formats"],
  figures: ["topics"],
  exports: ["figures"],
  jobs: ["corpus", "engine", "networks", "saved", "exports"],
  cli: ["jobs"],
  "api.ts": ["cli"],
  worker: ["jobs"],
  state: ["worker"],
  charts: ["figures", "networks"],
  ui: ["charts"],
  panels: ["state", "ui"],
  app: ["panels"],
};

const partOf = (path) => path.replace(/^web\//, "").split("/")[0];

/** @type {(part: string) => string[]} */
const reach = (part) => [part, ...(ARROWS[part] ?? []).flatMap(reach)];

/**
 * The imports that run against the arrows, which is every one that would close a cycle of folders.
 * @param {Record<string, string>} sources The text of each file, by its path from the root.
 * @returns {string[]}
 */
export function wrongImports(sources) {
  return Object.entries(sources).flatMap(([file, text]) => {
    const allowed = [...reach(partOf(file)), "package.json"];
    return Array.from(text.matchAll(/\b(?:from|import)[\s(]*"(\.[^"]+)"/g), ([, path]) =>
      posix.join(posix.dirname(file), path),
    )
      .filter((target) => !allowed.includes(partOf(target)))
      .map((target) => `${file} may not import ${target}`);
  });
}

/** @param {string} root */
export function sourcesIn(root) {
  const files = ["shared", "web"].flatMap((folder) =>
    readdirSync(`${root}/${folder}`, { recursive: true }).map(
      (file) => `${folder}/${String(file).replaceAll("\\", "/")}`,
    ),
  );
  return Object.fromEntries(
    files
      .filter((file) => /\.tsx?$/.test(file))
      .map((file) => [file, readFileSync(`${root}/${file}`, "utf8")]),
  );
}
