// On a phone the view and the selection's panel are one above the other, and only one is on screen.

const stacked = (): boolean => matchMedia("(max-width: 760px)").matches;

/** Not `scrollIntoView`, which from an iframe scrolls the page around it too. */
function scrollToThe(selector: string): void {
  const top = document.querySelector(selector)?.getBoundingClientRect().top;
  if (top !== undefined) scrollBy(0, top);
}

/** Where the reader was before the panel was brought into view. */
let before: number | null = null;

export function revealStage(): void {
  before = null;
  if (stacked()) scrollToThe(".stage");
}

export function revealPanel(): void {
  if (!stacked()) return;
  before ??= scrollY;
  scrollToThe(".inspector");
}

export function leavePanel(): void {
  if (before !== null && stacked()) scrollTo(0, before);
  before = null;
}
