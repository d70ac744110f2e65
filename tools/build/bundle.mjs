import { build } from "vite";
import { ROOT } from "../setup/shell.mjs";

/** The libraries that a shared page does without, and what each is for. */
const HEAVY = {
  unpdf: "PDF files",
  "./character-maps.ts": "PDF files",
  yaml: "notes with front matter",
  "smol-toml": "notes with front matter",
  "postal-mime": "mail",
  jschardet: "files that are not UTF-8",
  "snowball-stemmers": "word forms",
  "./zip-library.ts": "zip, Excel or Word files",
  "write-excel-file/universal": "Excel files",
  "../exports/report/word.ts": "Word files",
  "./coders.ts": "documents to code them",
  saxes: "Excel or Word files",
  htmlparser2: "web pages",
  "modern-tar": "tar files",
  "@openpgp/seek-bzip": "bzip2 files",
  "xz-decompress": "xz files",
  "./r/open.ts": "R's files",
  "./table/xlsx.ts": "Excel files",
  hyparquet: "Parquet files",
  "hyparquet-compressors": "Parquet files",
};

/** Puts a refusal in place of each heavy library's import. */
const withoutHeavy = {
  name: "without-heavy",
  transform: (code, id) =>
    id.includes("node_modules")
      ? null
      : code.replace(/import\("([@\w./-]+)"\)/g, (all, name) => {
          if (!Object.hasOwn(HEAVY, name)) return all;
          const message = `A shared page cannot ${/^write|exports/.test(name) ? "write" : "read"} ${HEAVY[name]}. Use Espalier itself for these.`;
          return `Promise.reject(Object.assign(new Error(${JSON.stringify(message)}), { name: "InputError", cures: [] }))`;
        }),
};

/** A page only unpacks, but the library keeps its encoder in one class with its decoder. */
const withoutPacker = {
  name: "without-packer",
  load: (id) => (id.endsWith("/lzma1/lib/encoder.js") ? "export class Encoder {}" : null),
};

/**
 * @typedef {object} Bundle
 * @property {string} path The entry's name among `files`.
 * @property {string} script The entry's code.
 * @property {Record<string, string>} files
 * @property {string[]} needed The files that the entry imports at once.
 * @property {string} style
 * @property {string[]} modules
 */

/**
 * With a `name`, modules that fetch each `import()` when it is first needed. Without, one classic
 * script, since a page opened from a file can start neither module workers nor imports.
 * @param {string} entry
 * @param {{ name?: string, constants?: Record<string, unknown>, light?: boolean }} [settings]
 * @returns {Promise<Bundle>}
 */
export async function bundle(entry, { name, constants = {}, light = false } = {}) {
  const { output } = await build({
    root: ROOT,
    base: "./",
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    plugins: [withoutPacker, ...(light ? [withoutHeavy] : [])],
    define: Object.fromEntries(
      Object.entries(constants).map(([key, value]) => [key, JSON.stringify(value)]),
    ),
    build: {
      write: false,
      target: "es2022",
      cssTarget: ["chrome114", "firefox125", "safari17"],
      cssCodeSplit: false,
      modulePreload: false,
      chunkSizeWarningLimit: 5000,
      reportCompressedSize: false,
      rolldownOptions: {
        input: entry,
        output: name
          ? {
              format: "es",
              entryFileNames: `${name}-[hash].js`,
              chunkFileNames: `part-[name]-[hash].js`,
            }
          : { format: "iife" },
        checks: { emptyImportMeta: false, pluginTimings: false },
      },
    },
  });
  const chunks = output.filter(({ type }) => type === "chunk");
  const first = chunks.find(({ isEntry }) => isEntry);
  const needed = new Set(first.imports);
  for (const file of needed)
    for (const more of chunks.find(({ fileName }) => fileName === file).imports) needed.add(more);
  return {
    path: first.fileName,
    script: first.code,
    files: Object.fromEntries(chunks.map(({ fileName, code }) => [fileName, code])),
    needed: [...needed],
    style: String(output.find(({ fileName }) => fileName.endsWith(".css"))?.source ?? ""),
    modules: chunks.flatMap(({ moduleIds }) => moduleIds),
  };
}
