/** Remembers a function's result for as long as its argument lives. */
export function memo<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** As `memo`, for a result that depends only on some parts of the argument. The first is an object. */
export function memoAll<Argument, Value>(
  partsOf: (argument: Argument) => (object | null)[],
  compute: (argument: Argument) => Value,
): (argument: Argument) => Value {
  const known = new WeakMap<object, { parts: (object | null)[]; value: Value }>();
  return (argument) => {
    const parts = partsOf(argument);
    const last = known.get(parts[0] as object);
    if (last?.parts.every((part, i) => part === parts[i])) return last.value;
    const value = compute(argument);
    known.set(parts[0] as object, { parts, value });
    return value;
  };
}
