import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

const READ_MODEL = "topics analysis documents editing codes names layout networks";

/** What each folder of web/ may import, beside shared/, base/ and notices/. No arrow is implied by others. */
const SCRIPT_ARROWS = {
  formats: "",
  corpus: "formats",
  vectors: "formats",
  engine: "",
  networks: "",
  topics: "",
  analysis: "topics",
  documents: "topics analysis",
  editing: "topics",
  codes: "topics analysis documents corpus",
  names: "topics documents corpus",
  layout: "topics",
  saved: "topics documents codes corpus formats",
  figures: READ_MODEL,
  exports: `${READ_MODEL} figures`,
  jobs: `${READ_MODEL} formats corpus vectors engine saved exports`,
  node: `${READ_MODEL} formats vectors engine saved exports jobs`,
  cli: `${READ_MODEL} formats corpus engine saved figures exports jobs node`,
  "api.ts": `${READ_MODEL} engine saved exports jobs node`,
  worker: `${READ_MODEL} formats corpus vectors engine saved exports jobs`,
  state: `${READ_MODEL} formats corpus engine saved exports jobs worker`,
  charts: "figures layout",
  ui: "topics charts",
  panels: `${READ_MODEL} corpus saved figures exports jobs state charts ui`,
  app: "saved state ui panels",
};

/** The same for the folders of wasm/, beside core/. */
const ENGINE_ARROWS = {
  corpus: "",
  cibp: "",
  codes: "corpus",
  themes: "corpus",
  factors: "corpus themes",
  hlta: "corpus",
  sbm: "corpus",
  eval: "corpus sbm",
  meaning: "corpus sbm",
  steer: "corpus themes factors sbm meaning",
  runs: "corpus cibp factors hlta sbm eval meaning steer",
  bindings: "themes cibp codes eval meaning runs",
};

/** Each may import those before it, and every other folder may import them all. */
const FOUNDATIONS = { script: ["package.json", "shared", "base", "notices"], engine: ["core"] };

const partOf = (path) => path.replace(/^(web|wasm)\//, "").split("/")[0];

/** @type {(part: string, arrows: Record<string, string>, foundations: string[]) => string[]} */
function allowedIn(part, arrows, foundations) {
  if (foundations.includes(part)) return foundations.slice(0, foundations.indexOf(part) + 1);
  return part in arrows ? [part, ...foundations, ...arrows[part].split(" ")] : [];
}

/**
 * The imports and includes that follow no arrow.
 * @param {Record<string, string>} sources The text of each file, by its path from the root.
 * @returns {string[]}
 */
export function wrongImports(sources) {
  return Object.entries(sources).flatMap(([file, text]) => {
    const [allowed, targets] = file.startsWith("wasm/")
      ? [
          allowedIn(partOf(file), ENGINE_ARROWS, FOUNDATIONS.engine),
          Array.from(text.matchAll(/^#include "([^"]+)"/gm), ([, path]) => `wasm/${path}`),
        ]
      : [
          allowedIn(partOf(file), SCRIPT_ARROWS, FOUNDATIONS.script),
          Array.from(text.matchAll(/\b(?:from|import)[\s(]*"(\.[^"]+)"/g), ([, path]) =>
            posix.join(posix.dirname(file), path),
          ),
        ];
    return targets
      .filter((target) => !allowed.includes(partOf(target)))
      .map((target) => `${file} may not import ${target}`);
  });
}

/** @param {string} root */
export function sourcesIn(root) {
  const files = ["shared", "web", "wasm"].flatMap((folder) =>
    readdirSync(`${root}/${folder}`, { recursive: true }).map(
      (file) => `${folder}/${String(file).replaceAll("\\", "/")}`,
    ),
  );
  return Object.fromEntries(
    files
      .filter((file) => /\.(tsx?|[ch]pp)$/.test(file))
      .map((file) => [file, readFileSync(`${root}/${file}`, "utf8")]),
  );
}
