/** A file's words must not be able to drive the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd");

/** JSON escapes only the lower control characters by itself. */
export const printableJson = (value: unknown): string =>
  JSON.stringify(value).replace(/\p{Cc}/gu, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);
