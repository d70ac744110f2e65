import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { navigate, place } from "../state/url.ts";
import { Icon } from "./icon.tsx";
import { Hint } from "./popover.tsx";

export function Stat({
  label,
  value,
  children,
}: {
  label: string;
  value: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="stat">
      <b>{value}</b>
      <span>
        {label}
        {children && <Hint about={label}>{children}</Hint>}
      </span>
    </div>
  );
}

export function Note({
  warning,
  children,
}: {
  warning?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class={warning ? "note warning" : "note"}>
      <Icon name={warning ? "warning" : "info"} />
      <div>{children}</div>
    </div>
  );
}

export function Empty({
  title,
  children,
}: {
  title: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="empty">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export function Progress({
  label,
  fraction,
}: {
  label: string;
  fraction: number | null;
}): JSX.Element {
  return fraction === null ? (
    <progress key="unknown" aria-label={label} />
  ) : (
    <progress key="known" aria-label={label} max={1} value={fraction} />
  );
}

export function Swatch({ colour }: { colour: string }): JSX.Element {
  return <i class="swatch" style={{ background: colour }} />;
}

export function Meter({ share, colour }: { share: number; colour?: string }): JSX.Element {
  return (
    <i class="meter">
      <i style={{ width: `${100 * Math.max(0, Math.min(1, share))}%`, background: colour }} />
    </i>
  );
}

/** The key of the view that the URL names, or else the first. */
export function currentView<Key extends string>(views: Partial<Record<Key, unknown>>): Key {
  const keys = Object.keys(views) as Key[];
  return keys.find((key) => key === place.value.get("view")) ?? keys[0];
}

export function Tabs({ views }: { views: Record<string, { label: string }> }): JSX.Element {
  const current = currentView(views);
  return (
    <nav class="tabs" aria-label="Views">
      {Object.entries(views).map(([view, { label }]) => (
        <button
          key={view}
          type="button"
          aria-current={view === current ? "page" : undefined}
          onClick={() => navigate({ view })}
        >
          {label}
        </button>
      ))}
    </nav>
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <button
          type="button"
          class="button quiet"
          aria-label="Close"
          onClick={() => dialog.current?.close()}
        >
          <Icon name="close" />
        </button>
      </header>
      {children}
    </dialog>
  );
}
