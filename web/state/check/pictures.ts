const PICTURE = /\.(png|jpe?g)$/i;
const TEXTS =
  /\.(txt|md|markdown|pdf|docx?|odt|rtf|epub|html?|xml|jsonl?|[ct]sv|xlsx|mbox|eml|srt|vtt|ris|bib)(\.gz)?$/i;
/** What describes a set of pictures. */
const NOTE =
  /(^|\/)(\.|(read.?me|licen[cs]e|copying|credits|sources?|about|info|labels?|classes|annotations?|metadata|train|test|val)\b)[^/]*$/i;

/** Whether these files are a set of pictures, and not texts that came with theirs, as a chat or a web page does. */
export function arePictures(names: string[]): boolean {
  const others = names.filter((name) => !PICTURE.test(name));
  return (
    others.length <= names.length / 2 &&
    !others.some((name) => TEXTS.test(name) && !NOTE.test(name))
  );
}
