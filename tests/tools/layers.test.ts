import { expect, test } from "vitest";
import { wrongImports } from "../../tools/layers.mjs";

test.each([
  ["web/engine/a.ts", 'import type { B } from "../corpus/b.ts";', 1],
  ["web/ui/a.tsx", 'const b = await import("../state/b.ts");', 1],
  ["shared/a.ts", 'export { b } from "../web/topics/b.ts";', 1],
  ["web/panels/a.tsx", 'import "../engine/b.ts";', 1],
  ["web/base/a.ts", 'import "../notices/b.ts";', 1],
  ["wasm/sbm/a.cpp", '#include "core/b.hpp"\n#include "runs/c.hpp"', 1],
  ["web/unlisted/a.ts", 'import "../../shared/b.ts";', 1],
  ["web/panels/deep/a.tsx", 'import { b } from "../../../shared/b.ts";\nimport "./c.ts";', 0],
])("%s with %s breaks %i of the arrows", (file, text, count) => {
  expect(wrongImports({ [file]: text })).toHaveLength(count);
});
