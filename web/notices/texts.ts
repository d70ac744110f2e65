import { formatCount, plural } from "../base/wording.ts";
import { type Parts, type PartWordings, some, someQuoted } from "./notice.ts";

const languageName = (code: string): string =>
  new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code;

/** What is noticed in texts, their words and their dates. */
export const TEXT_NOTICES = {
  "unlisted-language": ({ standIns }: { standIns: string[] }) =>
    standIns.length > 0
      ? `These texts seem to be in a language that has no stop list here. Its commonest short words were left out instead: ${standIns.join(", ")}. Edit the stop list, or add a file of stop words.`
      : "The language was not recognised, so no stop words were left out. Choose the language, or add a file of stop words.",
  "stop-list-misfit": ({ language, misfits }: { language: string; misfits: string[] }) =>
    misfits.length > 0
      ? `The ${languageName(language)} stop list fits these texts only in part, and leaves in ${misfits.slice(0, 8).join(", ")}. If they are in another language, edit the stop list.`
      : "Hardly any stop words were found. Either they were removed before, or this language has no stop list here.",
  "other-languages": ({ languages }: { languages: string[] }) =>
    `Some texts are in ${languages.map(languageName).join(" or ")}, and lose that language's stop words too. Topics will tend to keep the languages apart.`,
  phrases: ({ count, example }: { count: number; example?: string }) =>
    `${plural(count, "phrase")} found${example ? `, such as “${example}”` : ""}.`,
  copies: ({ count, of, dropped }: { count: number; of: number; dropped: boolean }) =>
    `${formatCount(count)} of the ${formatCount(of)} texts ${count === 1 ? "is a copy of an earlier one" : "are copies of earlier ones"}${
      dropped
        ? `, and ${count === 1 ? "was" : "were"} left out.`
        : ". Copies are kept unless you leave them out."
    }`,
  "forms-grouped": ({ count, example }: { count: number; example: string[] }) =>
    `The forms of ${plural(count, "word")} were grouped${example.length > 0 ? `, such as ${some(example, 4)}` : ""}.`,
  "not-pictures": ({ files }: { files: string[] }) =>
    `Left out ${plural(files.length, "file")} that ${files.length === 1 ? "is no PNG or JPEG picture" : "are no PNG or JPEG pictures"}: ${some(files)}.`,
  "unknown-speakers": ({ names, speakers }: { names: string[]; speakers: string[] }) =>
    `Nobody called ${someQuoted(names)} speaks here, so nothing of theirs was left out. The speakers are ${someQuoted(speakers, 12)}.`,
  "no-stemmer": () => "Word forms cannot be grouped in this language.",
  "unread-dates": ({
    count,
    column,
    example,
  }: {
    count: number;
    column: string;
    example: string;
  }) =>
    `${plural(count, "value")} in "${column}" could not be read as a date, such as "${example.slice(0, 40)}".`,
};

const counted =
  (noun: string) =>
  ({ count, files }: Parts): string =>
    `${plural(count, noun)} in ${some(files)}.`;

/** The parts of documents and conversations that a reader may leave out. */
export const TEXT_PARTS = {
  footnotes: counted("footnote"),
  comments: counted("comment"),
  "hidden-text": ({ count, files }) =>
    `${plural(count, "piece")} of hidden text in ${some(files)}.`,
  "page-headers": ({ files }) => `the page headers and footers of ${some(files)}.`,
  "rare-front-matter": ({ count, names }) =>
    `${plural(count, "field")} of front matter that few notes have: ${some(names)}.`,
  "system-lines": ({ count }) =>
    `${plural(count, "line")} written by a program, such as who joined or left, or an automatic reply.`,
  "quoted-replies": ({ count }) =>
    `the earlier messages that are quoted in ${plural(count, "message")}.`,
  signatures: ({ count }) => `the signature or footer of ${plural(count, "message")}.`,
  attachments: ({ count }) =>
    `${plural(count, "attachment")}. To read a document that was sent, save it and give it without the messages.`,
  "deleted-messages": ({ count }) =>
    `${plural(count, "deleted message")}, whose words the export lacks. Each stays as an empty document.`,
  "damaged-messages": ({ count, files }) =>
    `${plural(count, "message")} that could not be decoded in ${some(files)}.`,
  preambles: ({ count }) => `what comes before the first turn in ${plural(count, "transcript")}.`,
  "pages-without-text": ({ count, files }) =>
    `${plural(count, "page")} with no text in ${some(files)}. Scanned pages need text recognition (OCR) first.`,
} satisfies PartWordings;
