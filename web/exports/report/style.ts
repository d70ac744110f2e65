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
};

export const resolved = (value: string): string =>
  value.replace(/var\(--([\w-]+)\)/g, (_, name) => COLOURS[name]);

export const SANS = "Inter, system-ui, Helvetica, Arial, sans-serif";

export const STYLE = resolved(`
@page { margin: 18mm 16mm; }
* { box-sizing: border-box; margin: 0; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { max-width: 760px; margin: auto; padding: 56px 20px; background: var(--paper); color: var(--ink);
  font: 16px/1.55 "Iowan Old Style", Charter, "Bitstream Charter", Georgia, serif; overflow-wrap: anywhere; }
h1 { font-size: 32px; line-height: 1.2; }
h2 { margin: 44px 0 10px; font-size: 21px; break-after: avoid; }
h3 { font-size: 17px; break-after: avoid; }
section > h3 { margin-top: 22px; }
p, ol { margin: 8px 0; orphans: 3; widows: 3; }
small, figcaption, table, .words { font-family: ${SANS}; }
small, figcaption { color: var(--muted); font-size: 12.5px; }
.lead { font-size: 18px; }
.warning { padding: 8px 12px; border-left: 3px solid #8a4b08; background: #fdf3e1; }
article { padding: 14px 0; border-top: 1px solid var(--line); break-inside: avoid; }
article h3 { display: flex; justify-content: space-between; gap: 16px; }
article h3 b { white-space: nowrap; }
.bar { height: 5px; margin: 4px 0; border-radius: 3px; }
.words { margin: 4px 0; font-size: 14px; }
blockquote { margin-top: 8px; padding-left: 12px; border-left: 2px solid var(--line); font-size: 15px; }
blockquote b { font-weight: 600; }
figure { margin: 28px 0; break-inside: avoid; }
figure svg { display: block; width: 100%; height: auto; margin: 8px 0; }
figure.long { break-inside: auto; }
.across { overflow-x: auto; }
table { width: 100%; margin: 8px 0; border-collapse: collapse; font-size: 12.5px; font-variant-numeric: tabular-nums; }
tr { break-inside: avoid; }
th, td { padding: 4px 14px 4px 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; overflow-wrap: break-word; }
th { color: var(--muted); font-weight: 500; }
.n { text-align: right; white-space: nowrap; }
tr > :last-child.n { padding-right: 0; }
.dot { display: inline-block; width: 8px; height: 8px; margin-right: 6px; border-radius: 50%; }
.cross { font-size: 10.5px; }
.cross td, .cross thead th { padding: 2px; text-align: center; vertical-align: bottom; }
.cross tbody th { padding: 2px 6px 2px 0; color: inherit; font-weight: 400; }
.turned thead span { display: inline-block; max-height: 160px; writing-mode: vertical-rl; rotate: 180deg; text-align: left; }
dl { margin: 8px 0; columns: 2 280px; column-gap: 32px; font: 12.5px/1.55 ${SANS}; }
dl div { display: flex; justify-content: space-between; gap: 16px; padding: 3px 0; border-bottom: 1px solid var(--line); break-inside: avoid; }
dt { flex: none; color: var(--muted); }
blockquote small { display: inline-block; }
pre { padding: 12px; border-radius: 6px; background: #f7f7f4; font-size: 12px; white-space: pre-wrap; }
ol { padding-left: 24px; font-size: 14px; }
@media print { body { max-width: none; padding: 0; font-size: 14px; } .across { overflow: visible; } }
`);
