#!/usr/bin/env node
import { version } from "../../package.json";
import { InputError, isInputError } from "../../shared/errors.ts";
import { print } from "../node/disk.ts";
import { type Command, execute, notify } from "./command.ts";

/** Only the command that is run is loaded. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  inspect: async () => (await import("./commands/inspect.ts")).inspect,
  fit: async () => (await import("./commands/fit.ts")).fit,
  edit: async () => (await import("./commands/edit.ts")).edit,
  evaluate: async () => (await import("./commands/evaluate.ts")).evaluate,
  topics: async () => (await import("./commands/topics.ts")).topics,
  codes: async () => (await import("./commands/codes.ts")).codes,
  review: async () => (await import("./commands/codes.ts")).review,
  agree: async () => (await import("./commands/agree.ts")).agree,
  trends: async () => (await import("./commands/studies.ts")).trends,
  contrast: async () => (await import("./commands/studies.ts")).contrast,
  effects: async () => (await import("./commands/studies.ts")).effects,
  outcome: async () => (await import("./commands/studies.ts")).outcome,
  wording: async () => (await import("./commands/studies.ts")).wording,
  search: async () => (await import("./commands/search.ts")).search,
  quote: async () => (await import("./commands/quote.ts")).quote,
  infer: async () => (await import("./commands/infer.ts")).infer,
  compare: async () => (await import("./commands/compare.ts")).compare,
  export: async () => (await import("./commands/export.ts")).exportModel,
  "network fit": async () => (await import("./commands/network.ts")).networkFit,
  "network complete": async () => (await import("./commands/network.ts")).networkComplete,
  serve: async () => (await import("./commands/serve.ts")).serve,
};

async function usage(): Promise<string> {
  const commands = await Promise.all(Object.values(COMMANDS).map((load) => load()));
  return [
    "Usage: espalier COMMAND [flags]",
    "",
    ...commands.map(
      ({ name, operands, summary }) =>
        `  ${`${name} ${operands}`.padEnd(36)} ${summary.split(". ")[0].replace(/\.$/, "")}`,
    ),
    "",
    "espalier COMMAND --help lists a command's flags.",
  ].join("\n");
}

async function run(args: string[]): Promise<string> {
  if (["--help", "-h", "help"].includes(args[0])) return usage();
  if (args[0] === "--version") return version;
  const name = Object.keys(COMMANDS).find((name) =>
    name.split(" ").every((word, i) => args[i] === word),
  );
  if (!name)
    throw new InputError(
      args.length > 0 ? `"${args[0]}" is not a whole command.\n\n${await usage()}` : await usage(),
    );
  return execute(await COMMANDS[name](), args.slice(name.split(" ").length));
}

// A terminal that has closed must not keep a model from being saved.
process.stderr.on("error", () => undefined);
try {
  await print(`${await run(process.argv.slice(2))}\n`);
} catch (error) {
  const { name, message, stack } = error as Error;
  const expected = isInputError(error) || name === "OutOfMemoryError";
  notify(
    name === "AbortError"
      ? "Stopped before there was anything to keep."
      : expected
        ? message
        : (stack ?? String(error)),
  );
  process.exitCode = name === "AbortError" ? 130 : expected ? 2 : 1;
}
