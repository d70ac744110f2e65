import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { afterAll, expect } from "vitest";

export const WEBKIT = process.env.ESPALIER_WEBKIT;

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK for one test file, over plain WebDriver. Gives a function that starts it when first called. */
export function webkit(env = {}) {
  let driver: ReturnType<typeof spawn>;
  let starting: Promise<object>;
  let quit = async () => undefined;
  afterAll(async () => {
    await quit();
    // Its group holds the display and the browser too.
    if (driver) process.kill(-driver.pid);
  });

  async function start() {
    const port = await freePort();
    driver = spawn("xvfb-run", ["-a", "dbus-run-session", WEBKIT, `--port=${port}`], {
      detached: true,
      stdio: "ignore",
      env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1", ...env },
    });
    const ask = async (method, path, body?) => {
      const response = await fetch(`http://127.0.0.1:${port}${path}`, {
        method,
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(40_000),
      });
      const { value } = await response.json();
      if (!response.ok) throw new Error(`${path}: ${value.error}. ${value.message}`);
      return value;
    };
    await expect.poll(() => ask("GET", "/status")).toBeTruthy();
    const { sessionId } = await ask("POST", "/session", { capabilities: { alwaysMatch: {} } });
    const post = (path, body = {}) => ask("POST", `/session/${sessionId}${path}`, body);
    quit = () => ask("DELETE", `/session/${sessionId}`);
    await post("/window/rect", { width: 1280, height: 900 });
    const evaluate = (script, ...args) =>
      post("/execute/sync", { script: `return (${script})(...arguments)`, args });
    const find = async (selector) => {
      const query = {
        using: selector.startsWith("//") ? "xpath" : "css selector",
        value: selector,
      };
      await expect.poll(() => post("/elements", query), { message: selector }).not.toEqual([]);
      return post("/element", query);
    };
    return {
      evaluate,
      goto: (url) => post("/url", { url }),
      reload: () => post("/refresh"),
      see: (text) => expect.poll(() => evaluate(() => document.body.textContent)).toContain(text),
      /** By a CSS selector, or by XPath. */
      click: async (selector) => post(`/element/${(await find(selector))[ELEMENT]}/click`),
      type: async (selector, text) =>
        post(`/element/${(await find(selector))[ELEMENT]}/value`, { text }),
    };
  }

  return () => {
    starting ??= start();
    return starting;
  };
}
