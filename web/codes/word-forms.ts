// Which words are forms of a word.

/** What tells forms apart, as far as it is at hand for a language. */
export interface Grammar {
  english: boolean;
  stem: ((word: string) => string) | null;
  /** The cosine of two words' vectors. */
  likeness: ((a: string, b: string) => number) | null;
}

/** Those that no ending shows, less any that is more often another word, as "left" and "saw" are. */
const IRREGULAR = `
bad worse worst, begin began begun, bleed bled, break broke broken, bring brought, build built,
buy bought, catch caught, child children, choose chose chosen, die died dying, drink drank,
drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought,
fly flew flown, foot feet, forget forgot forgotten, freeze froze frozen, give gave given,
grow grew grown, hide hid hidden, hold held, keep kept, knife knives, know knew known, lend lent,
lose lost, man men, meet met, mouse mice, pay paid, person people, ride rode ridden, run ran,
sell sold, send sent, shelf shelves, sing sang sung, sit sat, sleep slept, speak spoke spoken,
spend spent, stand stood, steal stole stolen, swim swam, take took taken, teach taught, tell told,
thief thieves, throw threw thrown, tooth teeth, wear wore worn, wife wives, win won, woman women,
write wrote written`
  .split(",")
  .map((group) => group.trim().split(" "));

/** A plural stands for its singular too, whereas "lost" is seldom meant as "lose". */
const PLURALS = "children feet knives men mice shelves teeth thieves wives women".split(" ");

export const irregularForms = (word: string): string[] =>
  IRREGULAR.find(
    ([plain, other]) => plain === word || (other === word && PLURALS.includes(word)),
  ) ?? [];

/** Accents are often left out, by the writer or by the coder. */
export const folded = (word: string): string =>
  /^[\w']*$/.test(word)
    ? word
    : word
        .normalize("NFD")
        .replace(/(?<=\p{sc=Latin}|\p{sc=Greek})\p{M}+/gu, "")
        .normalize();

/** Whether `word` is `plain` with an English plural, possessive, -ed or -ing. */
function inflects(plain: string, word: string): boolean {
  const bare = word.replace(/'s$/, "");
  const last = plain.slice(-1);
  const endings = /(s|x|z|ch|sh|o)$/.test(plain) ? ["", "s", "es"] : ["", "s"];
  if (endings.some((ending) => bare === plain + ending)) return true;
  if (last === "y" && /^ie[sd]$/.test(bare.slice(plain.length - 1)))
    return bare.startsWith(plain.slice(0, -1));
  // "Caring" is of care, and "carring" would be of car.
  const doubles = /^[^aeiou]*[aeiou][^aeiouwxy]$/.test(plain);
  const roots = last === "e" ? [plain.slice(0, -1)] : [plain + last, ...(doubles ? [] : [plain])];
  return roots.some((root) => root.length > 2 && (bare === `${root}ed` || bare === `${root}ing`));
}

/** The cosines from which a word of the same stem, or one with the same beginning, is the same word. */
const [SAME_STEM, SAME_BEGINNING] = [0.55, 0.66];
/** Without vectors, in a language of compounds and many endings, a word this long may have any ending. */
const LONG = 5;

/** Both are folded. A stemmer alone takes "friendly" for "friend", and misses "pricey". */
export function isForm(typed: string, word: string, { english, stem, likeness }: Grammar): boolean {
  if (word === typed) return true;
  const sameStem = (): boolean => stem !== null && stem(word) === stem(typed);
  if (!english) return sameStem() || (typed.length >= LONG && word.startsWith(typed));
  if (inflects(typed, word) || (inflects(word, typed) && !typed.endsWith("ing"))) return true;
  if (!likeness) return sameStem();
  const cosine = likeness(typed, word);
  const begins =
    typed.length > 3 &&
    !word.endsWith("ing") &&
    word.startsWith(typed.replace(/(?<=....)[ey]$/, ""));
  return (begins && cosine > SAME_BEGINNING) || (cosine > SAME_STEM && sameStem());
}
