/** The encodings that are told apart: the detector's name for each, and TextDecoder's. */
const CANDIDATES = {
  content: {
    "Windows-1252": "windows-1252",
    "Windows-1250": "windows-1250",
    "Windows-1251": "windows-1251",
    "Windows-1253": "windows-1253",
    "Windows-1254": "windows-1254",
    "Windows-1255": "windows-1255",
    "Windows-1256": "windows-1256",
    "Windows-1257": "windows-1257",
    CP874: "windows-874",
    CP932: "shift_jis",
    "EUC-JP": "euc-jp",
    GB18030: "gb18030",
    Big5: "big5",
    CP949: "euc-kr",
    "KOI8-R": "koi8-r",
    "ISO-8859-2": "iso-8859-2",
    MacRoman: "macintosh",
    "utf-16-le": "utf-16le",
    "utf-16-be": "utf-16be",
    "UTF-16": "utf-16",
  },
  // Zip has DOS's code pages.
  names: {
    cp437: "cp437",
    IBM866: "ibm866",
    CP932: "shift_jis",
    GB18030: "gb18030",
    Big5: "big5",
    CP949: "euc-kr",
  },
} satisfies Record<string, Record<string, string>>;

export const ENCODINGS = [
  "utf-8",
  ...Object.values(CANDIDATES.content).filter((name) => name !== "utf-16"),
];

/** The commonest encoding wins if it scores this share of the best. A few accents prove little. */
const BENEFIT_OF_DOUBT = 0.75;

/** UTF-8 that has a stray byte for every so many sound characters beyond ASCII is still UTF-8. */
const SOUND_PER_STRAY = 10;

/** Null for flawless UTF-8. That needs no detector to be loaded. */
export async function detectEncoding(
  bytes: Uint8Array,
  of: keyof typeof CANDIDATES,
  whole = true,
): Promise<string | null> {
  const text = new TextDecoder().decode(bytes);
  if (!bytes.subarray(0, 4).includes(0)) {
    const strays = text.slice(0, whole ? undefined : -1).split("\ufffd").length - 1;
    if (strays === 0) return null;
    // The mark of a character that was lost earlier is itself sound UTF-8.
    if (bytes.some((byte, at) => byte === 0xef && bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd))
      return "utf-8";
    if (text.replace(/[\p{ASCII}\ufffd]+/gu, "").length >= SOUND_PER_STRAY * strays) return "utf-8";
  }
  const candidates: Record<string, string> = CANDIDATES[of];
  const [usual, ...others] = Object.keys(candidates);
  // The detector looks only at a start, which must not be all ASCII.
  const from = Math.max(0, bytes.findIndex((byte) => byte > 127) - 10_000) & ~1;
  const { detectAll } = await import("jschardet");
  const ranked = detectAll(bytes.subarray(from), {
    detectEncodings: [usual, ...others],
    minimumThreshold: 0,
  });
  const likely = ranked.some(
    ({ encoding, confidence }) =>
      encoding === usual && confidence >= BENEFIT_OF_DOUBT * ranked[0].confidence,
  );
  const name = candidates[likely ? usual : (ranked[0].encoding ?? usual)] ?? candidates[usual];
  return name === "utf-16" ? (bytes[0] === 0xfe ? "utf-16be" : "utf-16le") : name;
}
