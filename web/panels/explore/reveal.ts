// On a phone the view and the selection's panel are one above the other, and only one is on screen.

const narrow = matchMedia("(max-width: 760px)");
const stacked = (): boolean => narrow.matches;

/** Where the reader was before the panel was brought into view. */
let before: number | null = null;

export function revealStage(): void {
  before = null;
  if (stacked()) document.querySelector(".stage")?.scrollIntoView();
}

export function revealPanel(): void {
  if (!stacked()) return;
  before ??= scrollY;
  document.querySelector(".inspector")?.scrollIntoView();
}

export function leavePanel(): void {
  if (before !== null && stacked()) scrollTo(0, before);
  before = null;
}
