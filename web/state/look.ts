import { effect, signal } from "@preact/signals";

function remembered(): string | null {
  try {
    return localStorage.getItem("espalier-look");
  } catch {
    return null;
  }
}

/** "light" or "dark": the system's, until the user chooses. */
export const look = signal("light");

export function followLook(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const read = (): void => {
    look.value = remembered() ?? (system.matches ? "dark" : "light");
  };
  read();
  system.addEventListener("change", read);
  effect(() => {
    document.documentElement.dataset.look = look.value;
  });
}

export function toggleLook(): void {
  look.value = look.value === "dark" ? "light" : "dark";
  try {
    localStorage.setItem("espalier-look", look.value);
  } catch {
    // The choice then lasts as long as the page.
  }
}

/** Runs something while the page has its light colours, as figures for paper need. */
export async function inLight<T>(work: () => T): Promise<T> {
  const before = look.value;
  if (before === "light") return work();
  look.value = "light";
  await new Promise((resolve) => setTimeout(resolve));
  try {
    return work();
  } finally {
    look.value = before;
  }
}
