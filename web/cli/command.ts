import { parseArgs } from "node:util";
import { InputError, isInputError } from "../../shared/errors.ts";
import {
  type Option,
  type OptionTable,
  resolveOptions,
  textOption,
  type Values,
} from "../../shared/option.ts";
import { printable, printableJson } from "../base/printable.ts";
import { reserveTarget } from "../node/disk.ts";

export interface Outcome {
  /** Printed with --json. */
  json: object;
  text: string;
}

export interface Command<Table extends OptionTable = OptionTable> {
  name: string;
  /** Such as "MODEL FILE...". Each name that is not in brackets is required. */
  operands: string;
  summary: string;
  /** An option `out` is checked before any work: it must be writable, and none of the inputs. */
  options: Table;
  /** Its `out` is a model, and so may be the very model that it reads. */
  savesModel?: boolean;
  /** `json` says which form will be printed, for a command whose other form is dear to make. */
  run(operands: string[], options: Values<Table>, json: boolean): Promise<Outcome>;
}

export function command<const Table extends OptionTable>(declared: Command<Table>): Command {
  return declared as unknown as Command;
}

export const OUT = textOption("out", "Output", "The file to write.");

export async function requireOut(out: string | null, example: string): Promise<string> {
  if (!out) throw new InputError(`Say where to save the result: --out ${example}`);
  return out;
}

export function notify(...lines: string[]): void {
  for (const line of lines) process.stderr.write(`${printable(line)}\n`);
}

/** Shows progress on one line of a terminal, and only each new stage elsewhere. */
export function progressLine(): (stage: string, fraction: number) => void {
  let last = "";
  return (stage, fraction) => {
    if (process.stderr.isTTY)
      process.stderr.write(`\x1b[K${printable(stage)} ${Math.round(100 * fraction)}%\r`);
    else if (stage !== last) notify(`${stage}…`);
    last = stage;
  };
}

let interrupted: AbortController | undefined;

/** Ctrl-C, `kill` or a closed terminal stops the work and keeps what it has. A second Ctrl-C ends the process. */
export function interruption(): AbortSignal {
  if (!interrupted) {
    interrupted = new AbortController();
    const stop = (): void => interrupted?.abort();
    process.once("SIGINT", stop);
    // `timeout` and shells send these twice: to the process, and to its group.
    process.on("SIGTERM", stop).on("SIGHUP", stop);
  }
  return interrupted.signal;
}

function describe(option: Option): string {
  const value =
    option.kind === "switch"
      ? ""
      : option.kind === "choice" && option.choices.length < 6
        ? ` ${option.choices.join("|")}`
        : option.kind === "integer" || option.kind === "number"
          ? " N"
          : " VALUE";
  return `  ${`--${option.flag}${value}`.padEnd(28)} ${option.help}${option.default ? ` Default: ${option.default}.` : ""}`;
}

export function helpFor({ name, operands, summary, options }: Command): string {
  const flags = Object.values(options).map(describe);
  return [
    `Usage: espalier ${name} ${operands} [flags]`,
    "",
    summary,
    "",
    ...flags,
    `  ${"--json".padEnd(28)} Print the result as one JSON object.`,
  ].join("\n");
}

/** Adds the flags for those of a refusal's cures that this command has. */
function withFlags(error: InputError, options: OptionTable): InputError {
  const flags = error.cures
    .filter(({ option }) => Object.hasOwn(options, option))
    .map(({ option, value }) => `--${options[option].flag}${value === true ? "" : ` ${value}`}`)
    .filter((flag) => !error.message.includes(flag));
  return flags.length > 0 ? new InputError(`${error.message} Try ${flags.join(" or ")}.`) : error;
}

/** Runs a command on its arguments, and gives what to print. */
export async function execute(chosen: Command, args: string[]): Promise<string> {
  const table = Object.entries(chosen.options);
  const flags = Object.fromEntries(
    table.map(([, { flag, kind }]) => [
      flag,
      { type: kind === "switch" ? "boolean" : "string", multiple: kind === "list" } as const,
    ]),
  );
  const hint = `See espalier ${chosen.name} --help.`;
  let parsed: { values: Record<string, unknown>; positionals: string[] };
  try {
    parsed = parseArgs({
      args,
      allowPositionals: true,
      options: { ...flags, json: { type: "boolean" }, help: { type: "boolean", short: "h" } },
    });
  } catch (error) {
    throw new InputError(`${(error as Error).message.split(/\.\s/)[0]}. ${hint}`);
  }
  const { values, positionals } = parsed;
  if (values.help) return helpFor(chosen);
  const wanted = chosen.operands.split(" ").filter((name) => /^\w/.test(name)).length;
  if (
    positionals.length < wanted ||
    (positionals.length > wanted && !chosen.operands.includes("..."))
  ) {
    throw new InputError(`Usage: espalier ${chosen.name} ${chosen.operands}. ${hint}`);
  }
  const options = resolveOptions(
    chosen.options,
    Object.fromEntries(table.map(([key, { flag }]) => [key, values[flag]])),
    ({ label, flag }) => `${label} (--${flag})`,
  );
  if (options.out) await reserveTarget(String(options.out), chosen.savesModel === true);
  const outcome = await chosen.run(positionals, options, values.json === true).catch((error) => {
    throw isInputError(error) ? withFlags(error, chosen.options) : error;
  });
  return values.json ? printableJson(outcome.json) : printable(outcome.text);
}
