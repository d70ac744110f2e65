import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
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
        {value === "1" ? label.replace(/s\b/, "") : label}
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
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing gives the focus back to whatever opened it, which mere removal does not.
    return () => element?.close();
  }, []);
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
