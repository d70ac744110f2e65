import { interpolateRgb, max, rgb, sum } from "d3";
import {
  AlignmentType,
  BorderStyle,
  Document,
  Footer,
  HeadingLevel,
  ImageRun,
  Packer,
  PageNumber,
  Paragraph,
  Tab,
  Table,
  TableCell,
  TableLayoutType,
  TableRow,
  TabStopType,
  TextDirection,
  TextRun,
  WidthType,
} from "docx";
import { isFigure } from "../../../shared/report.ts";
import { xmlSafe } from "../../base/wording.ts";
import { type Figure, roughWidth } from "../../figures/marks.ts";
import type * as report from "./blocks.ts";
import { COLOURS } from "./style.ts";
import { type Pictured, WIDTH } from "./svg.ts";

// The report for Word, in named styles, so that it can be restyled there.

/** In twentieths of a point: an A4 page, its margins, and the text's width. */
const [PAGE, MARGIN] = [{ width: 11_906, height: 16_838 }, 1134];
const TEXT = PAGE.width - 2 * MARGIN;
/** The room for a figure, in pixels, which leaves some for its title and note. */
const ROOM = { width: TEXT / 15, height: 780 };
/** A column has room for one line of an upright heading. */
const NARROWEST = 330;
const [SERIF, SANS] = ["Georgia", "Calibri"];

const hex = (colour: string): string => rgb(colour).formatHex().slice(1);
const [INK, MUTED] = [hex(COLOURS.ink), hex(COLOURS.muted)];
const RULE = { style: BorderStyle.SINGLE, size: 4, color: hex(COLOURS.line) };
const NONE = { style: BorderStyle.NONE };
const SMALL = { font: SANS, size: 18 };

const heading = (size: number, before: number) => ({
  run: { font: SERIF, size, bold: true, color: INK },
  paragraph: { spacing: { before, after: 100 }, keepNext: true },
});

const NAMED = {
  Lead: { run: { size: 23 }, paragraph: { keepNext: true, spacing: { before: 160, after: 100 } } },
  Warning: { run: { bold: true } },
  Note: { run: { ...SMALL, color: MUTED }, paragraph: { spacing: { before: 60, after: 100 } } },
  Words: { run: { font: SANS, size: 20 }, paragraph: { keepNext: true, spacing: { after: 20 } } },
  Commands: { run: { font: "Consolas", size: 17 }, paragraph: { spacing: { after: 40 } } },
  Reference: { run: { size: 19 }, paragraph: { indent: { left: 360, hanging: 360 } } },
  Quote: { paragraph: { indent: { left: 360 }, keepLines: true } },
  Caption: heading(22, 360),
  Cell: {
    run: SMALL,
    paragraph: { spacing: { before: 30, after: 30, line: 240, lineRule: "auto" as const } },
  },
};

const STYLES = {
  default: {
    document: {
      run: { font: SERIF, size: 21, color: INK },
      paragraph: { spacing: { after: 120, line: 276, lineRule: "auto" as const } },
    },
    title: heading(44, 0),
    heading1: heading(30, 400),
    heading2: heading(23, 260),
  },
  paragraphStyles: Object.entries(NAMED).map(([id, style]) => ({
    id,
    name: id,
    quickFormat: true,
    ...style,
  })),
};

const STYLE_OF = {
  text: undefined,
  lead: "Lead",
  warning: "Warning",
  note: "Note",
  words: "Words",
  commands: "Commands",
  reference: "Reference",
  heading: HeadingLevel.HEADING_2,
};

const run = (text: string, more = {}): TextRun => new TextRun({ text: xmlSafe(text), ...more });

const paragraphsOf = ({ kind, text }: report.Paragraph): Paragraph[] =>
  text.split("\n").map((line) => new Paragraph({ style: STYLE_OF[kind], children: [run(line)] }));

/** Each column has room for its numbers or its longest word. The rest goes to those that would wrap. */
function widthsOf({ head, rows, numbers, cross, upright }: report.Table): number[] {
  const room = (texts: string[]): number =>
    Math.max(
      NARROWEST,
      (cross ? 60 : 200) + (cross ? 13 : 15.5) * (max(texts, (text) => roughWidth(text)) ?? 0),
    );
  const cells = head.map((name, column) => [
    upright ? "" : name,
    ...rows.map((row) => row[column].text),
  ]);
  const least = cells.map(([name, ...texts], column) =>
    Math.min(
      TEXT / 3,
      room([
        ...name.split(" "),
        ...(column < numbers ? texts.flatMap((text) => text.split(" ")) : texts),
      ]),
    ),
  );
  const wishes = cells.map((texts, column) => Math.min(TEXT, room(texts)) - least[column]);
  const widths = least.map(
    (one, column) =>
      one + wishes[column] * Math.max(0, Math.min(1, (TEXT - sum(least)) / (sum(wishes) || 1))),
  );
  return widths.map((one) => Math.round((one * TEXT) / sum(widths)));
}

function tableOf(table: report.Table, grey: boolean): Table {
  const { head, rows, numbers, cross } = table;
  const widths = widthsOf(table);
  const shade = interpolateRgb("#fff", grey ? "#505050" : COLOURS.accent);
  const cell = (
    { text, note, heat, faint }: report.Cell,
    column: number,
    top = false,
  ): TableCell => {
    const upright = top && table.upright && column >= numbers;
    const look = { bold: top, ...(faint && { color: MUTED }), ...(cross && { size: 15 }) };
    return new TableCell({
      width: { size: widths[column], type: WidthType.DXA },
      ...(heat ? { shading: { fill: hex(shade(heat)) } } : {}),
      ...(upright && { textDirection: TextDirection.BOTTOM_TO_TOP_LEFT_TO_RIGHT }),
      children: [
        new Paragraph({
          style: "Cell",
          keepNext: top || cross,
          alignment:
            column < numbers || upright
              ? undefined
              : cross
                ? AlignmentType.CENTER
                : AlignmentType.RIGHT,
          children: [
            run(text, look),
            ...(note ? [run(note, { ...look, ...(!heat && { color: MUTED }), break: 1 })] : []),
          ],
        }),
      ],
    });
  };
  const tallest = Math.max(...head.slice(numbers).map((name) => roughWidth(name)));
  return new Table({
    width: { size: TEXT, type: WidthType.DXA },
    columnWidths: widths,
    layout: TableLayoutType.FIXED,
    margins: { left: cross ? 20 : 60, right: cross ? 20 : 60 },
    borders: {
      top: NONE,
      left: NONE,
      right: NONE,
      insideVertical: NONE,
      insideHorizontal: RULE,
      bottom: RULE,
    },
    rows: [
      new TableRow({
        tableHeader: true,
        ...(table.upright && {
          height: { value: Math.round(200 + 13 * tallest), rule: "atLeast" as const },
        }),
        children: head.map((text, column) => cell({ text }, column, true)),
      }),
      ...rows.map(
        (row) =>
          new TableRow({ cantSplit: true, children: row.map((one, column) => cell(one, column)) }),
      ),
    ],
  });
}

function figureOf({ height, label }: Figure, { svg, png }: Pictured["pictures"][0]): Paragraph {
  const scale = Math.min(ROOM.width / WIDTH, ROOM.height / height);
  const image = new ImageRun({
    type: "svg",
    data: new TextEncoder().encode(svg),
    fallback: { type: "png", data: png },
    transformation: { width: Math.round(scale * WIDTH), height: Math.round(scale * height) },
    altText: { name: "Figure", description: xmlSafe(label) },
  });
  return new Paragraph({
    keepNext: true,
    spacing: { after: 0, line: 240, lineRule: "auto" as const },
    children: [image],
  });
}

function entryOf({ name, figure, blocks, quotations }: report.Entry): Paragraph[] {
  return [
    new Paragraph({
      heading: HeadingLevel.HEADING_2,
      tabStops: [{ type: TabStopType.RIGHT, position: TEXT }],
      children: [run(name), new TextRun({ children: [new Tab(), figure], font: SANS, size: 20 })],
    }),
    ...blocks.flatMap(paragraphsOf),
    ...quotations.map(
      ({ pieces, source }) =>
        new Paragraph({
          style: "Quote",
          children: [
            run("“"),
            ...pieces.map((piece, i) => run(piece, i % 2 ? { bold: true } : {})),
            run("” "),
            run(source, { ...SMALL, color: MUTED }),
          ],
        }),
    ),
  ];
}

export function reportForWord({ written, pictures }: Pictured): Promise<Blob> {
  const { title, scope, sections, grey } = written;
  const children: (Paragraph | Table)[] = [
    new Paragraph({ heading: HeadingLevel.TITLE, children: [run(title)] }),
    ...(scope ? paragraphsOf({ kind: "text", text: scope }) : []),
  ];
  let drawn = 0;
  for (const section of sections) {
    const style = isFigure(section.kind) ? "Caption" : HeadingLevel.HEADING_1;
    if (section.title) children.push(new Paragraph({ style, children: [run(section.title)] }));
    for (const block of section.blocks) {
      if (block.kind === "figure") children.push(figureOf(block.figure, pictures[drawn++]));
      else if (block.kind === "table") children.push(tableOf(block, grey));
      else if (block.kind === "entry") children.push(...entryOf(block));
      else if (block.kind === "settings") {
        const rows = block.rows.map((row) => row.map((text) => ({ text })));
        children.push(
          tableOf({ kind: "table", numbers: 2, head: ["Setting", "Value"], rows }, grey),
        );
      } else children.push(...paragraphsOf(block));
    }
  }
  const number = new Paragraph({
    style: "Note",
    alignment: AlignmentType.CENTER,
    children: [new TextRun({ children: [PageNumber.CURRENT] })],
  });
  const margin = { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN };
  return Packer.toBlob(
    new Document({
      title: xmlSafe(title),
      creator: "Espalier",
      lastModifiedBy: "Espalier",
      styles: STYLES,
      sections: [
        {
          properties: { page: { size: PAGE, margin } },
          footers: { default: new Footer({ children: [number] }) },
          children,
        },
      ],
    }),
  );
}
