/** The page's light colours, written out, so that a figure keeps them when it is copied from a report. */
export const COLOURS: Record<string, string> = {
  paper: "#ffffff",
  line: "#e0e2dc",
  edge: "#aab0a8",
  muted: "#5b655f",
  ink: "#1c211e",
  bark: "#8d8272",
  accent: "#23694b",
  "theme-0": "#0072b2",
  "theme-1": "#e69f00",
  "theme-2": "#009e73",
  "theme-3": "#cc79a7",
  "theme-4": "#56b4e9",
  "theme-5": "#d55e00",
  "theme-6": "#5b48b0",
  "theme-7": "#999933",
  "theme-8": "#882255",
  "theme-9": "#6fc7b8",
  "theme-10": "#994f00",
  "theme-11": "#ee99aa",
  "theme-12": "#004488",
  "theme-13": "#c9b45a",
  "theme-14": "#aa4499",
  "theme-15": "#117733",
  "theme-16": "#b3a7e8",
  "theme-17": "#cc3344",
  "theme-18": "#8fc04f",
  "theme-19": "#4f6d7a",
};

export const resolved = (value: string): string =>
  value.replace(/var\(--([\w-]+)\)/g, (_, name) => COLOURS[name]);

export const SANS = "Inter, system-ui, Helvetica, Arial, sans-serif";

export const PAGE_STYLE = `
@page { size: A4; margin: 18mm 16mm; @bottom-center { content: counter(page); color: #5b655f; font: 11px ${SANS}; } }
* { box-sizing: border-box; margin: 0; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { max-width: 760px; margin: auto; padding: 56px 20px; background: #fff; }
@media print { body { max-width: none; padding: 0; } }
`;

/** The editor has these rules too, beside the app's own, so each is confined to the sheet. */
export const SHEET_STYLE = resolved(`
.sheet { color: var(--ink); font: 16px/1.55 "Iowan Old Style", Charter, "Bitstream Charter", Georgia, serif; overflow-wrap: anywhere; }
.sheet h1 { font-size: 32px; font-weight: 700; line-height: 1.2; }
main.sheet h1 { text-wrap: balance; }
.sheet section { margin-top: 36px; }
.sheet h2 { margin-bottom: 8px; font-size: 21px; font-weight: 700; line-height: 1.3; break-after: avoid; break-inside: avoid; }
.sheet h3 { font-size: 16.5px; font-weight: 700; break-after: avoid; }
.sheet p { margin: 8px 0; orphans: 3; widows: 3; }
.sheet :is(small, table, dl, .is-note, .is-words) { font-family: ${SANS}; font-size: 12.5px; }
.sheet :is(small, .is-note, .faint) { color: var(--muted); }
.sheet .is-heading { margin-top: 22px; }
.sheet .is-lead { margin-top: 14px; font-size: 17px; break-after: avoid; }
.sheet .is-note { break-before: avoid; }
.sheet .is-warning { padding: 8px 12px; border-left: 3px solid #8a4b08; background: #fdf3e1; }
.sheet .is-reference { margin: 4px 0; padding-left: 24px; font-size: 14px; text-indent: -24px; }
.sheet pre { padding: 12px; border-radius: 6px; background: #f7f7f4; font-size: 12px; white-space: pre-wrap; }
.sheet article { padding: 12px 0 14px; border-top: 1px solid var(--line); break-inside: avoid; }
.sheet article h3 { display: flex; align-items: baseline; }
.sheet article h3 > span { flex: 1; }
.sheet article h3 > b { max-width: 50%; margin-left: 16px; font: 600 14px ${SANS}; text-align: right; }
.sheet article :is(.is-words, .is-note) { margin: 2px 0; }
.sheet .is-words { font-size: 13.5px; }
.sheet blockquote { margin-top: 8px; padding-left: 12px; border-left: 2px solid var(--line); font-size: 15px; }
.sheet blockquote b { font-weight: 600; }
.sheet blockquote small { display: inline-block; }
.sheet .exhibit { break-inside: avoid; }
.sheet .exhibit h2 { font-size: 17px; }
.sheet svg[role="img"] { display: block; width: 100%; height: auto; margin: 10px 0; }
.sheet .across { overflow-x: auto; }
.sheet table { width: 100%; margin: 4px 0; border-collapse: collapse; font-variant-numeric: tabular-nums; }
.sheet tr { break-inside: avoid; }
.sheet :is(th, td) { padding: 5px 16px 5px 0; border-bottom: 1px solid var(--line); font-weight: 400; text-align: left; vertical-align: top; white-space: normal; overflow-wrap: break-word; }
.sheet thead th { border-color: var(--edge); color: var(--muted); font-size: inherit; font-weight: 500; vertical-align: bottom; }
.sheet th:has(.dot) { white-space: nowrap; }
.sheet td small { display: block; }
.sheet .n { text-align: right; }
.sheet td.n:not(:has(.barred)) { white-space: nowrap; }
.sheet tr > :last-child { padding-right: 0; }
.sheet .dot { display: inline-block; flex: none; width: 9px; height: 9px; margin-right: 7px; border-radius: 50%; }
.sheet .barred { display: flex; align-items: center; justify-content: end; gap: 10px; }
.sheet .barred > i { flex: none; width: 150px; }
.sheet .barred i i { display: block; height: 9px; border-radius: 2px; background: var(--edge); }
.sheet .over-bars > span { margin-right: 160px; }
.sheet .crossed { font-size: 10.5px; }
.sheet .crossed :is(th, td) { padding: 2px 3px; vertical-align: middle; }
.sheet .crossed small { color: inherit; font-size: 9px; }
.sheet .crossed .n { text-align: center; }
.sheet .crossed thead th { vertical-align: bottom; }
.sheet .upright thead .n span { display: inline-block; max-height: 170px; writing-mode: vertical-rl; rotate: 180deg; text-align: left; line-height: 1.1; }
.sheet dl { margin: 8px 0; columns: 2 280px; column-gap: 32px; }
.sheet dl div { display: flex; justify-content: space-between; gap: 16px; padding: 3px 0; border-bottom: 1px solid var(--line); break-inside: avoid; }
.sheet dd { flex: none; max-width: 50%; }
.sheet dt { color: var(--muted); }
@media screen and (max-width: 560px) {
  .sheet .barred > i { display: none; }
  .sheet .over-bars > span { margin: 0; }
}
@media print {
  .sheet { font-size: 14px; }
  .sheet h1 { font-size: 27px; }
  .sheet section { margin-top: 26px; }
  .sheet table:not(.crossed) :is(th, td) { padding-block: 3px; font-size: 12px; }
  .sheet blockquote { font-size: 13.5px; }
  .sheet .across { overflow: visible; }
  .sheet svg[role="img"] { max-height: 215mm; }
}
`);
