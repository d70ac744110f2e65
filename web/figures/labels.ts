export interface Anchor {
  x: number;
  y: number;
  radius: number;
  /** The wordings to try, fullest first; each is one or two lines. */
  wordings: string[][];
  /** It may cover other marks, though no label. */
  urgent: boolean;
}

export interface Label<A> {
  anchor: A;
  lines: string[];
  /** The middle of its first line. */
  x: number;
  y: number;
}

type Box = [left: number, top: number, right: number, bottom: number];

export const LINE = 13;
const CELL = 60;

/** Boxes in a coarse grid, so that a test looks only at its neighbours. */
class Occupancy {
  private cells = new Map<number, Box[]>();

  private each([left, top, right, bottom]: Box, visit: (key: number) => boolean): boolean {
    for (let i = Math.floor(left / CELL); i * CELL <= right; i++) {
      for (let j = Math.floor(top / CELL); j * CELL <= bottom; j++)
        if (visit(i * 4096 + j)) return true;
    }
    return false;
  }

  add(box: Box): void {
    this.each(box, (key) => !this.cells.set(key, [...(this.cells.get(key) ?? []), box]));
  }

  hits(box: Box): boolean {
    return this.each(
      box,
      (key) =>
        this.cells
          .get(key)
          ?.some((b) => b[0] < box[2] && box[0] < b[2] && b[1] < box[3] && box[1] < b[3]) ?? false,
    );
  }
}

const SIDES = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
];

/** Labels as many anchors as fit without overlap, taking them in order. `marks` are kept clear too. */
export function placeLabels<A extends Anchor>(
  anchors: A[],
  marks: Pick<Anchor, "x" | "y" | "radius">[],
  { width, height }: { width: number; height: number },
  textWidth: (text: string) => number,
  reserved: Box[] = [],
): Label<A>[] {
  const inView = ({ x, y }: { x: number; y: number }): boolean =>
    x > 0 && x < width && y > 0 && y < height;
  const [texts, dots] = [new Occupancy(), new Occupancy()];
  for (const box of reserved) texts.add(box);
  for (const { x, y, radius: r } of marks.filter(inView))
    dots.add([x - r * 0.9, y - r * 0.9, x + r * 0.9, y + r * 0.9]);
  const place = (anchor: A, careful: boolean): Label<A> | undefined => {
    for (const lines of anchor.wordings) {
      const [w, h] = [
        Math.max(...lines.map((line) => textWidth(line))) * (anchor.urgent ? 0.54 : 0.5) + 2,
        (lines.length * LINE) / 2 + 1,
      ];
      // What has no mark of its own is named in its middle.
      for (const [dx, dy] of anchor.radius > 0 ? SIDES : [[0, 0], ...SIDES]) {
        const gap = anchor.radius * (dx && dy ? 0.92 : 1) + (dy ? 0 : 1.5);
        const [x, y] = [anchor.x + dx * (gap + w - (dy ? 4 : 0)), anchor.y + dy * (gap + h)];
        const box: Box = [x - w, y - h, x + w, y + h];
        if (
          box[0] < 0 ||
          box[2] > width ||
          box[1] < 0 ||
          box[3] > height ||
          texts.hits(box) ||
          (careful && dots.hits(box))
        )
          continue;
        texts.add([box[0] - 3, box[1] - 1, box[2] + 3, box[3] + 1]);
        return { anchor, lines, x, y: y - ((lines.length - 1) * LINE) / 2 };
      }
    }
  };
  return anchors
    .filter(inView)
    .flatMap(
      (anchor) => place(anchor, true) ?? (anchor.urgent ? place(anchor, false) : undefined) ?? [],
    );
}
