import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const BUILT_IN = `The engine includes Eigen (Mozilla Public License 2.0; its source is at https://gitlab.com/libeigen/eigen)
and Emscripten's runtime (MIT License). The examples are learned from the State of the Union addresses
(public domain) and from LeCun, Cortes and Burges's MNIST digits (Creative Commons BY-SA 3.0).
The English word vectors are the principal components of the input embeddings of all-MiniLM-L6-v2, by the
Sentence Transformers project (https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2), under the
Apache License 2.0 (https://www.apache.org/licenses/LICENSE-2.0).`;

/** The terms that many packages' licences repeat, each with its own notices before or after. */
const APACHE = /Apache License\s+Version 2\.0, January 2004.*?END OF TERMS AND CONDITIONS/s;

/**
 * The licences of the packages that went into a bundle, which ask to travel with it.
 * @param {string[]} modules
 * @returns {string}
 */
export function notices(modules) {
  const folders = modules.flatMap(
    (id) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replace("\0", ""))?.[0] ?? [],
  );
  const byText = new Map();
  let apache;
  for (const folder of [...new Set(folders)].sort()) {
    const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const whole = file ? readFileSync(join(folder, file), "utf8").trim() : license;
    apache ??= APACHE.exec(whole)?.[0];
    const text = whole.replace(APACHE, "The Apache License 2.0, whose terms are at the end.");
    byText.set(text, [...(byText.get(text) ?? []), name]);
  }
  return [
    BUILT_IN,
    ...Array.from(byText, ([text, names]) => `${names.join(", ")}\n\n${text}`),
    ...(apache ? [apache] : []),
  ].join("\n\n----\n\n");
}
