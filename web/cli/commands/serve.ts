import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { InputError } from "../../../shared/errors.ts";
import { ROOT } from "../../engine/node.ts";
import { command } from "../command.ts";
import { serveFolder } from "../static-server.ts";

/** Browser storage belongs to the port, so the same one is used whenever it is free. */
const USUAL_PORT = 4747;

export const serve = command({
  name: "serve",
  operands: "",
  summary: "Serve the app on the loopback address.",
  options: {
    port: {
      kind: "integer",
      flag: "port",
      label: "Port",
      help: `By default ${USUAL_PORT}, or any free one if that is taken.`,
      min: 0,
      max: 65_535,
      default: null,
    },
  },
  async run(_, { port }) {
    const folder = fileURLToPath(new URL("dist/", ROOT));
    const server = await serveFolder(folder, port ?? USUAL_PORT).catch(() => {
      if (port === null) return serveFolder(folder, 0);
      throw new InputError(`Port ${port} is taken or not allowed. Choose another with --port.`);
    });
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    return { json: { url }, text: `Espalier is at ${url}` };
  },
});
