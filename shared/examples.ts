/** Learned by the engine at build time. The single file carries those marked `inline`. */
export const EXAMPLES = [
  {
    id: "union-modern",
    kind: "topics",
    name: "State of the Union, 1945–2021",
    about: "From the atom bomb to the internet, in passages of the presidents' addresses.",
    inline: true,
  },
  {
    id: "union-early",
    kind: "topics",
    name: "State of the Union, 1790–1865",
    about: "Treaties, banks, tariffs and slavery, from Washington to Lincoln.",
    inline: false,
  },
  {
    id: "digits",
    kind: "network",
    name: "Handwritten digits",
    about: "A network that learned its own layers from a thousand MNIST digits.",
    inline: true,
  },
] as const;
