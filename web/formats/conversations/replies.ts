import type { Context } from "../context.ts";

// Tells what a message's sender wrote from what they quote, and from their signature.

const QUOTED = /^\s{0,8}(?:[A-Z]{1,3}(?=> ))?>(?![.:_<=\d]\S{0,2}\s*$)/;
const WROTE =
  /(?:wrote|writes|says|schrieb(?: .{1,120})?|a écrit|escribió|escreveu|ha scritto|schreef(?: .{1,120})?|skrev(?: .{1,120})?|napisał\S*|написал\S*|пишет|kirjoitti|yazdı|写道|작성|のメール)\s?[:：]$|^\d{4}.{5,80}<[^<>]+@[^<>]+>\s?:$/i;
const BEGINS_WROTE = /^(?:On|Am|Le|El|Em|Il|Op|Den|På|W dniu|In (?:article|message)) .*\d/;
const ORIGINAL =
  /^[-_ ]{2,40}(?:Original|Ursprüngliche|Message d'origine|Mensaje original|Mensagem original|Messaggio originale|Oorspronkelijk|Исходное|Reply (?:Separator|message))[^-_]{0,30}[-_ ]{2,40}$/i;
const FORWARDED =
  /^[- ]{2,40}(?:Forwarded|Weitergeleitet|Message transféré|Mensaje reenviado|Mensagem encaminhada|Messaggio inoltrato|Doorgestuurd).{0,120}$|^Begin forwarded message:$/i;
const FROM = /^\*?(?:From|Von|De|Da|Van|Från|Fra|Od|От|发件人|差出人)\s?[:：]/;
const HEADER =
  /^\*?(?:Sent|Date|To|Cc|Subject|Reply-To|Importance|Gesendet|Datum|An|Betreff|Envoyé|À|Objet|Enviad[oa](?: e[lm])?|Fecha|Para|Asunto|Assunto|Inviato|A|Oggetto|Verzonden|Aan|Onderwerp|Skickat|Till|Ämne|Отправлено|Кому|Тема|发送时间|收件人|主题|送信日時|宛先|件名)\s?[:：]/i;

const SIGN_OFF =
  /^(?:(?:(?:many |with )?thanks(?: and| &|,)? )?(?:with )?(?:(?:very )?best|kind(?:est)?|warm(?:est)?)? ?(?:regards|wishes)|(?:all the )?best|cheers|(?:many )?thanks(?: again| in advance)?|thank you|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|yours|warmly|br|(?:mit )?(?:freundlichen?|besten?|vielen?|lieben?|herzlichen?) grü(?:ß|ss)en?|gru(?:ß|ss)|(?:bien )?cordialement|bien à (?:vous|toi)|(?:un )?saludos?(?: cordiales)?|atentamente|atenciosamente|cumprimentos|(?:cordiali |distinti )?saluti|(?:met )?vriendelijke groet(?:en)?|groet(?:en|jes)?|med (?:vänliga? hälsning(?:ar)?|venlig hilsen|vennlig hilsen)|pozdrawiam|с уважением)[,.!]?$/i;
/** Each begins what a program, a list or a lawyer adds below a message. */
const FOOTER =
  /^(?:(?:Sent (?:from|with|via) (?:my |Mail |Outlook|Yahoo|Proton|Gmail)|Get Outlook for |Von meinem .{1,30} gesendet|Envoyé de mon |Enviado d(?:esde mi|o meu) |Inviato da ).{0,50}$|-+ next part -+$|\[\[alternative HTML version deleted\]\]|You received this message because you are subscribed|To unsubscribe\b|(?:CONFIDENTIALITY NOTICE|DISCLAIMER)\b|This (?:e-?mail|message|communication)\b.{0,90}(?:confidential|privileged|intended (?:only|solely)))/i;
const RULE = /^[-_=*~]{2,}$/;
/** A signature has no more lines than this, and no line is longer. */
const [SIGNATURE_LINES, SIGNATURE_WIDTH] = [12, 90];

/** Whether the headers of another message begin at this line. */
const beginsHeaders = (lines: string[], i: number): boolean =>
  FROM.test(lines[i]) && lines.slice(i + 1, i + 9).filter((line) => HEADER.test(line)).length >= 2;

/** The lines that are the sender's own, or that they pass on. A reply's earlier messages are neither. */
function ownLines(all: string[], forwards: boolean): string[] {
  const lines = all.map((line) => line.trim());
  const lastQuoted = all.findLastIndex((line) => QUOTED.test(line));
  const own: string[] = [];
  let passedOn = forwards;
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i];
    // The line that says who wrote what follows may be wrapped.
    const wraps =
      BEGINS_WROTE.test(line) &&
      !WROTE.test(line) &&
      WROTE.test(`${line} ${lines[i + 1]}`.slice(-300));
    if (wraps || (line.length < 300 && WROTE.test(line))) {
      const quotes = all.slice(i + 1, i + 5).some((next) => QUOTED.test(next));
      if (i > lastQuoted && BEGINS_WROTE.test(line) && /@|\d:\d\d/.test(line)) break;
      if (quotes) {
        i += +wraps;
        continue;
      }
    }
    if (FORWARDED.test(line)) passedOn = true;
    else if (ORIGINAL.test(line)) {
      if (!passedOn) break;
    } else if (beginsHeaders(lines, i)) {
      if (!passedOn && own.some((one) => one.trim())) break;
      passedOn = false;
      while (
        HEADER.test(lines[i + 1] ?? "") ||
        (lines[i + 1] === "" && HEADER.test(lines[i + 2] ?? ""))
      )
        i++;
    } else if (!QUOTED.test(all[i])) own.push(all[i]);
  }
  return own;
}

/** The line at which the signature and footers begin; the number of lines if there are none. */
function signatureAt(all: string[], sender: string): number {
  const lines = all.map((line) => line.trim());
  const first = lines.findIndex(Boolean);
  // Dashes that come again only part the paragraphs.
  const dashes = lines.indexOf("--") === lines.lastIndexOf("--") ? lines.indexOf("--") : -1;
  const mark = lines.findIndex(
    (line, i) =>
      all[i] === "-- " ||
      (i > first &&
        lines.length - i < 4 * SIGNATURE_LINES &&
        (FOOTER.test(line) ||
          (i === dashes && lines.length - i <= 2 * SIGNATURE_LINES) ||
          (RULE.test(line) && /mailing list/i.test(lines[i + 1] ?? "")))),
  );
  let end = mark < 0 ? lines.length : mark;
  const names = [sender, sender.split(" ")[0], sender.split(", ")[1]].map((name) =>
    name?.toLowerCase(),
  );
  for (let i = end - 1, seen = 0; i > first && seen <= SIGNATURE_LINES; i--) {
    const line = lines[i];
    if (!line) continue;
    const signs = names.includes(line.replace(/^-+\s*/, "").toLowerCase());
    if (signs || SIGN_OFF.test(line) || (RULE.test(line) && seen === 0)) end = i;
    // A sentence below a "Thanks" is still the message.
    else if (
      line.length > SIGNATURE_WIDTH ||
      /^P\.?S\b|(?: \p{Ll}+){3}[.?!]$|(?: \p{Ll}+){6}/u.test(line)
    )
      break;
    seen++;
  }
  return end;
}

const hasWords = (lines: string[]): boolean => lines.some((line) => /\p{L}/u.test(line));

/** A letter without the messages that it answers and without its signature, unless they are asked for. */
export function withoutReplies(
  text: string,
  { sender = "", forwards = false, file }: { sender?: string; forwards?: boolean; file: string },
  context: Context,
): string {
  const all = text.replace(/\n\s*\n/g, "\n\n").split(/\r?\n/);
  const own = ownLines(all, forwards);
  const quoted = own.length < all.length && context.takesIn("quoted-replies", { file });
  const lines = quoted ? all : own;
  const end = signatureAt(lines, sender);
  // With the replies taken in, what follows a signature is wanted too.
  const signed = !quoted && hasWords(lines.slice(end)) && context.takesIn("signatures", { file });
  return (quoted || signed ? lines : lines.slice(0, end))
    .join("\n")
    .replace(/\n\s*\n/g, "\n\n")
    .trim();
}

/** A chat's message without the lines that it quotes. */
export function withoutQuotedLines(text: string, file: string, context: Context): string {
  if (!/^> \S/m.test(text) || context.takesIn("quoted-replies", { file })) return text;
  return text.replace(/^>(?: .*)?$\n?/gm, "");
}

/** Whether many of these texts are replies, as in a table of letters or of a help desk's tickets. */
export function areReplies(texts: string[]): boolean {
  const step = Math.ceil(texts.length / 200);
  const sample = texts.filter((_, d) => d % step === 0);
  const replies = sample.filter((text) => {
    const lines = text
      .slice(0, 10_000)
      .split("\n")
      .map((line) => line.trim());
    return lines.some(
      (line, i) =>
        i > 0 &&
        (ORIGINAL.test(line) ||
          beginsHeaders(lines, i) ||
          (BEGINS_WROTE.test(line) && WROTE.test(line))),
    );
  });
  return replies.length >= Math.max(2, 0.1 * sample.length);
}
