// Adobe's tables for Chinese, Japanese and Korean fonts that a PDF names and does not embed.

const MAPS = import.meta.glob<string>(
  [
    "../../../node_modules/pdfjs-dist/cmaps/*.bcmap",
    // Encodings that the PDF standard does not predefine.
    "!**/*-UTF{8,32}-*",
    "!**/{UniJIS2004,UniJISX,UniJISPro,KSC-Johab,GBT,78,NWP,HKd,HKg,HKm,ETHK}*",
  ],
  { query: "?url&inline", import: "default", eager: true, exhaustive: true },
);

export function characterMap(filename: string): Uint8Array {
  const url = Object.entries(MAPS).find(([path]) => path.endsWith(`/${filename}`))?.[1];
  if (!url) throw new Error(`There is no character map ${filename}.`);
  return Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (char) => char.charCodeAt(0));
}
