export const THEMES_OPTION = {
  kind: "integer",
  flag: "themes",
  label: "Themes",
  help: "Speak of this many themes, each a set of topics, and not of the topics themselves.",
  min: 1,
  max: 65_536,
  default: null,
} as const;
