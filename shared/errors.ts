/** Where in the user's input a fault lies. */
export interface Place {
  file?: string;
  line?: number;
}

/**
 * A fault that the user can mend: a bad file, option or link. The message is complete (place, cause
 * and cure) and `name` identifies the kind, because only those two survive a trip from a worker.
 */
export class InputError extends Error {
  override name = "InputError";

  constructor(causeAndCure: string, { file, line }: Place = {}) {
    const place = [file, line === undefined ? undefined : `line ${line}`]
      .filter(Boolean)
      .join(", ");
    super(place ? `${place}: ${causeAndCure}` : causeAndCure);
  }
}

export function isInputError(error: unknown): error is Error {
  return error instanceof Error && error.name === "InputError";
}
