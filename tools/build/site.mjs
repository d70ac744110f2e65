import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { compress } from "lzma1";
import { ROOT, say } from "../setup/shell.mjs";
import { bundle } from "./bundle.mjs";
import { notices } from "./notices.mjs";
import { TABLE } from "./vectors.mjs";

const [APP, WORKER] = ["web/app/main.tsx", "web/worker/worker.ts"];

const read = (path) => readFileSync(join(ROOT, path));
const digest = (encoding, ...parts) =>
  parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest(encoding);
const short = (...parts) => digest("hex", ...parts).slice(0, 10);

/**
 * A file of the engine as the site holds it. Stock servers know `.js` for a script, but not `.mjs`.
 * @param {string} file
 * @returns {[name: string, content: string | Buffer]}
 */
export function engineFile(file) {
  const content = read(`build/engine/${file}`);
  const name = file.replace(/\.mjs$/, ".js");
  return [name, name === file ? content : String(content).replaceAll(file, name)];
}

/** @param {{ policy: Record<string, string>, head: string, body: string }} parts */
function page({ policy, head, body }) {
  const rules = {
    "default-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'none'",
    ...policy,
  };
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="Espalier">
<meta http-equiv="Content-Security-Policy" content="${Object.entries(rules)
    .map((rule) => rule.join(" "))
    .join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="description" content="Find the topics in your texts, and the tree that links them, without anything leaving your computer.">
<meta name="place" content="">
<title>Espalier</title>
${head}
</head>
<body>
<noscript>Espalier needs JavaScript.</noscript>
<div id="app"></div>
${body}
</body>
</html>
`;
}

/** The app takes this notice away. It shows late, so that a whole page does not flash it. */
const UNOPENED = {
  html: `<p id="unopened">If this page does not open, the file was cut short on its way here, or this viewer runs no scripts. Open it in a browser, or ask for it again.</p>`,
  style:
    "#unopened{position:fixed;inset:30vh 0 auto;max-width:34rem;margin:0 auto;padding:0 1rem;font:1rem/1.5 system-ui;text-align:center;animation:unopened 2s step-end}@keyframes unopened{from{opacity:0}}",
};

/** A worker's script with the engine's loader before it, since a page from a file can import nothing. */
function withLoader(script) {
  const loader = String(read("build/engine/single.mjs"))
    .replaceAll("import.meta.url", '"file:///"')
    .replace(/export default (\w+);?\s*$/, "return $1;");
  return `const inlineEngine = (() => {${loader}})();\n${script}`;
}

/** LZMA looks back far enough to find, in the worker, the code that it shares with the app. */
const pack = (bytes) => Buffer.from(compress(bytes, 7));

/**
 * What every single file holds. Its worker is without the heavy libraries.
 * @param {{ app: { script: string, style: string }, unpack: string, worker: string }} parts
 */
function core({ app: { script, style }, unpack, worker }) {
  const hashes = (...texts) => texts.map((text) => `'sha256-${digest("base64", text)}'`).join(" ");
  return {
    unpack,
    policy: {
      "script-src": `${hashes(unpack, script)} 'wasm-unsafe-eval'`,
      "style-src": hashes(UNOPENED.style, style),
      "worker-src": "blob:",
      "img-src": "data: blob:",
    },
    packed: pack(Buffer.from(JSON.stringify({ style, app: script, worker: withLoader(worker) }))),
    engine: pack(read("build/engine/single.wasm")),
  };
}

/**
 * `reader` is a worker with the heavy libraries, which a shared page lacks, as it lacks the `table`
 * of word vectors.
 * @param {ReturnType<typeof core> & { reader?: string, table?: Buffer, examples?: string[], legal: string }} parts
 * @returns {string}
 */
function singleFile({ policy, packed, engine, unpack, reader, table, examples = [], legal }) {
  const data = (id, bytes) =>
    `<script type="application/octet-stream" id="${id}">${bytes.toString("base64")}</script>`;
  return page({
    policy,
    head: `<link rel="icon" href="data:image/svg+xml;base64,${read("public/icon.svg").toString("base64")}">\n<style>${UNOPENED.style}</style>`,
    body: [
      UNOPENED.html,
      ...(reader ? [data("reader", gzipSync(withLoader(reader)))] : []),
      ...(table ? [data("word-vectors", gzipSync(table))] : []),
      data("engine", engine),
      ...examples.map((id) => data(`example-${id}`, read(`build/examples/${id}.espalier`))),
      `<script type="text/plain" id="notices">${legal.replaceAll("<", "‹")}</script>`,
      data("packed", packed),
      data("payload", Buffer.alloc(0)),
      `<script>${unpack}</script>`,
    ].join("\n"),
  });
}

/** @param {{ id: string, inline: boolean }[]} examples */
export async function buildSite(examples) {
  say("Building the site and the single file");
  const binaries = readdirSync(join(ROOT, "build/engine")).filter(
    (file) => !file.startsWith("scalar"),
  );
  const enginePath = `engine-${short(...binaries.map((file) => read(`build/engine/${file}`)))}/`;
  const worker = await bundle(WORKER, { name: "worker" });
  const table = existsSync(join(ROOT, TABLE)) ? read(TABLE) : undefined;
  const tablePath = table ? `vectors-${short(table)}.bin` : null;
  const constants = { WORKER_PATH: worker.path, ENGINE_PATH: enginePath, TABLE_PATH: tablePath };
  const app = await bundle(APP, { name: "app", constants });
  const stylePath = `app-${short(app.style)}.css`;
  const legal = notices([...app.modules, ...worker.modules]);
  const light = await bundle(WORKER, { light: true });
  const viewer = core({
    app: await bundle(APP, { constants }),
    unpack: (await bundle("web/app/unpack.ts")).script,
    worker: light.script,
  });

  const files = {
    "index.html": page({
      policy: {
        "script-src": "'self' 'wasm-unsafe-eval'",
        "style-src": "'self'",
        "worker-src": "'self'",
        "connect-src": "'self'",
        "manifest-src": "'self'",
        "img-src": "'self' data: blob:",
      },
      head: `<link rel="icon" href="icon.svg">\n<link rel="manifest" href="manifest.webmanifest">\n<link rel="stylesheet" href="${stylePath}">`,
      body: [
        ...app.needed.map((file) => `<link rel="modulepreload" href="${file}">`),
        `<script type="module" src="${app.path}"></script>`,
      ].join("\n"),
    }),
    ...app.files,
    [stylePath]: app.style,
    ...worker.files,
    ...(table && { [tablePath]: table }),
    "viewer.html": singleFile({ ...viewer, legal: notices([...app.modules, ...light.modules]) }),
    ...Object.fromEntries(
      readdirSync(join(ROOT, "public")).map((file) => [file, read(`public/${file}`)]),
    ),
    ...Object.fromEntries(
      binaries.map(engineFile).map(([file, content]) => [enginePath + file, content]),
    ),
    ...Object.fromEntries(
      examples.map(({ id }) => [`examples/${id}.espalier`, read(`build/examples/${id}.espalier`)]),
    ),
  };
  const offline = await bundle("web/app/service-worker.ts", {
    constants: {
      FILES: Object.keys(files).map((file) => (file === "index.html" ? "./" : file)),
      VERSION: short(...Object.values(files)),
    },
  });
  const inline = examples.filter((example) => example.inline).map(({ id }) => id);

  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  for (const [file, content] of Object.entries({
    ...files,
    "sw.js": offline.script,
    "espalier.html": singleFile({
      ...viewer,
      reader: (await bundle(WORKER)).script,
      table,
      examples: inline,
      legal,
    }),
    "notices.txt": legal,
  })) {
    mkdirSync(dirname(join(ROOT, "dist", file)), { recursive: true });
    writeFileSync(join(ROOT, "dist", file), content);
  }
}
