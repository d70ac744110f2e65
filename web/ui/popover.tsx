import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { Icon } from "./icon.tsx";

interface Props {
  face: ComponentChildren;
  class: string;
  label?: string;
  /** A button inside closes it. */
  menu?: boolean;
  children: ComponentChildren;
}

/** A button, and a panel that opens beside it. The browser handles Escape and clicks outside. */
export function Popover({ face, label, menu, children, ...rest }: Props): JSX.Element {
  const id = useId();
  const panel = useRef<HTMLSpanElement>(null);
  const position = ({ currentTarget }: Event): void => {
    const { right, left, bottom, top } = (currentTarget as HTMLElement).getBoundingClientRect();
    const [above, rightward] = [bottom > innerHeight * 0.7, left < innerWidth / 2];
    Object.assign(panel.current?.style ?? {}, {
      top: above ? "auto" : `${bottom + 6}px`,
      bottom: above ? `${innerHeight - top + 6}px` : "auto",
      // A long menu scrolls, and does not run off the screen.
      maxHeight: `${(above ? top : innerHeight - bottom) - 14}px`,
      overflowY: "auto",
      left: rightward ? `${Math.max(8, Math.min(left, innerWidth - 300))}px` : "auto",
      right: rightward
        ? "auto"
        : `${Math.max(8, Math.min(innerWidth - right, innerWidth - 300))}px`,
    });
  };
  return (
    <>
      <button
        type="button"
        class={rest.class}
        aria-label={label}
        popovertarget={id}
        onClick={position}
      >
        {face}
      </button>
      <span
        id={id}
        ref={panel}
        popover="auto"
        class={menu ? "popover menu" : "popover"}
        onClickCapture={({ target }) =>
          menu && (target as Element).closest("button") && panel.current?.hidePopover()
        }
      >
        {children}
      </span>
    </>
  );
}

/** A short explanation, at hand beside a number. */
export function Hint({
  about,
  children,
}: {
  about: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <Popover class="hint" label={`About ${about}`} face={<Icon name="info" />}>
      {children}
    </Popover>
  );
}
