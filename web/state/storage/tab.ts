/** A value that belongs to this tab and outlives a reload. Where storage is forbidden, it lasts as long as the page. */
export function remembered<Value>(
  name: string,
  initial: Value,
): { get(): Value; set(value: Value): void } {
  // Pages from files may all share one storage.
  const key = (): string => `espalier-${name} ${location.pathname}`;
  let held = initial;
  try {
    held = JSON.parse(sessionStorage.getItem(key()) ?? "null") ?? initial;
  } catch {}
  return {
    get: () => held,
    set(value) {
      held = value;
      try {
        sessionStorage.setItem(key(), JSON.stringify(value));
      } catch {}
    },
  };
}
