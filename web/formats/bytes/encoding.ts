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

export function isUtf8(bytes: Uint8Array, whole: boolean): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes, { stream: !whole });
    return !bytes.subarray(0, 4).includes(0);
  } catch {
    return false;
  }
}

/** Null for UTF-8, which needs no detector to be loaded. */
export async function detectEncoding(
  bytes: Uint8Array,
  of: keyof typeof CANDIDATES,
  whole = true,
): Promise<string | null> {
  if (isUtf8(bytes, whole)) return null;
  const candidates: Record<string, string> = CANDIDATES[of];
  const [usual, ...others] = Object.keys(candidates);
  const { detectAll } = await import("jschardet");
  const ranked = detectAll(bytes, { detectEncodings: [usual, ...others], minimumThreshold: 0 });
  const likely = ranked.some(
    ({ encoding, confidence }) =>
      encoding === usual && confidence >= BENEFIT_OF_DOUBT * ranked[0].confidence,
  );
  const name = candidates[likely ? usual : (ranked[0].encoding ?? usual)] ?? candidates[usual];
  return name === "utf-16" ? (bytes[0] === 0xfe ? "utf-16be" : "utf-16le") : name;
}
