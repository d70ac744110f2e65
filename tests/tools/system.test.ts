import { expect, test } from "vitest";
import { checkSystem } from "../../tools/setup/shell.mjs";

const on = (platform, node) => () => checkSystem({ platform, versions: { node } });

test("on a system where the set-up cannot work, the first message says what to do", () => {
  expect(on("win32", "22.1.0")).toThrow(/inside WSL/);
  expect(on("freebsd", "22.1.0")).toThrow(/Build it on Linux/);
  expect(on("linux", "20.18.3")).toThrow(/Update Node/);
  expect(on("linux", "20.19.0")).not.toThrow();
});
