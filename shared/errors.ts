/** Where in the user's input a fault lies. */
export interface Place {
  file?: string;
  line?: number;
}

/** A setting under which the same input may be accepted. `option` is its key in its table. */
export interface Cure {
  option: string;
  value: string | number | boolean;
}

/**
 * A fault that the user can mend: a bad file, option or link. The message is complete (place, cause
 * and cure). `cures` are those that the page can offer as buttons.
 */
export class InputError extends Error {
  override name = "InputError";
  readonly cures: Cure[];

  constructor(causeAndCure: string, { file, line, cures = [] }: Place & { cures?: Cure[] } = {}) {
    const place = [file, line === undefined ? undefined : `line ${line}`]
      .filter(Boolean)
      .join(", ");
    super(place ? `${place}: ${causeAndCure}` : causeAndCure);
    this.cures = cures;
  }
}

export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === "InputError";
}
