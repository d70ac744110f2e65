#!/usr/bin/env node
import { version } from "../../package.json";
import { InputError, isInputError } from "../../shared/errors.ts";
import { execute, notify } from "./command.ts";
import { agree } from "./commands/agree.ts";
import { compare } from "./commands/compare.ts";
import { edit } from "./commands/edit.ts";
import { evaluate } from "./commands/evaluate.ts";
import { exportModel } from "./commands/export.ts";
import { fit } from "./commands/fit.ts";
import { infer } from "./commands/infer.ts";
import { inspect } from "./commands/inspect.ts";
import { networkComplete, networkFit } from "./commands/network.ts";
import { quote } from "./commands/quote.ts";
import { serve } from "./commands/serve.ts";
import { topics } from "./commands/topics.ts";
import { contrast, trends } from "./commands/trends.ts";

const COMMANDS = [
  inspect,
  fit,
  edit,
  evaluate,
  topics,
  agree,
  trends,
  contrast,
  quote,
  infer,
  compare,
  exportModel,
  networkFit,
  networkComplete,
  serve,
];

const USAGE = [
  "Usage: espalier COMMAND [flags]",
  "",
  ...COMMANDS.map(
    ({ name, operands, summary }) =>
      `  ${`${name} ${operands}`.padEnd(36)} ${summary.split(". ")[0].replace(/\.$/, "")}`,
  ),
  "",
  "espalier COMMAND --help lists a command's flags.",
].join("\n");

async function run(args: string[]): Promise<string> {
  if (["--help", "-h", "help"].includes(args[0])) return USAGE;
  if (args[0] === "--version") return version;
  const chosen = COMMANDS.find(({ name }) => name.split(" ").every((word, i) => args[i] === word));
  if (!chosen)
    throw new InputError(
      args.length > 0 ? `"${args[0]}" is not a whole command.\n\n${USAGE}` : USAGE,
    );
  return execute(chosen, args.slice(chosen.name.split(" ").length));
}

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", () => process.exit());
// A terminal that has closed must not keep a model from being saved.
process.stderr.on("error", () => undefined);
try {
  process.stdout.write(`${await run(process.argv.slice(2))}\n`);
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
