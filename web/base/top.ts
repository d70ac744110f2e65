/** The `count` items of highest score among `from` up to `to`, best first. Minus infinity excludes one. Ties go by `order`, or else to the first. */
export function topBy(
  from: number,
  to: number,
  count: number,
  score: (item: number) => number,
  order?: (a: number, b: number) => number,
): number[] {
  const items: number[] = [];
  const scores: number[] = [];
  for (let item = from; item < to; item++) {
    const value = score(item);
    if (!(value > Number.NEGATIVE_INFINITY)) continue;
    let place = items.length;
    while (
      place > 0 &&
      (scores[place - 1] < value ||
        (order && scores[place - 1] === value && order(item, items[place - 1]) < 0))
    )
      place--;
    if (place >= count) continue;
    items.splice(place, 0, item);
    scores.splice(place, 0, value);
    if (items.length > count) items.length = scores.length = count;
  }
  return items;
}
