/** The `count` items of highest score among `from` up to `to`, best first. Minus infinity excludes one. */
export function topBy(
  from: number,
  to: number,
  count: number,
  score: (item: number) => number,
): number[] {
  const items: number[] = [];
  const scores: number[] = [];
  for (let item = from; item < to; item++) {
    const value = score(item);
    if (!(value > (items.length < count ? Number.NEGATIVE_INFINITY : scores[count - 1]))) continue;
    let place = items.length;
    while (place > 0 && scores[place - 1] < value) place--;
    items.splice(place, 0, item);
    scores.splice(place, 0, value);
    if (items.length > count) items.length = scores.length = count;
  }
  return items;
}
