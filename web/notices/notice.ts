/** Words each code's values. No program reads the sentences, so they can change freely. */
export type Wordings<Notice extends { code: string }> = {
  [Code in Notice["code"]]: (notice: Notice & { code: Code }) => string;
};

export function worder<Notice extends { code: string }>(
  wordings: Wordings<Notice>,
): (notice: Notice) => string {
  return (notice) => wordings[notice.code as Notice["code"]](notice);
}
