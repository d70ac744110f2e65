// After a build, `node tools/fixtures.mjs` remakes the tests' file and link of today's version.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { open, save } from "../build/node/api.js";
import { encodeLink } from "../build/node/internals.js";
import { ROOT } from "./setup/shell.mjs";

const path = (name) => join(ROOT, "tests/fixtures/saved", name);

const project = await open(path("topics-1.espalier"));
const theme = { name: "First theme", note: "Of two topics", hidden: false };
const named = {
  ...project,
  annotations: { ...project.annotations, [project.outline.joins[0].id]: theme },
};
await save(named, path("topics-2.espalier"));
writeFileSync(path("link-2.txt"), await encodeLink(named));
