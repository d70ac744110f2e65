export const THEMES_OPTION = {
  kind: "integer",
  flag: "themes",
  label: "Themes",
  help: "Speak of this many themes, each a set of topics, or with “mine” of your own.",
  min: 1,
  max: 65_536,
  or: "mine",
  default: null,
} as const;

/** A number of themes, or the user's own. */
export type Themes = number | "mine";
