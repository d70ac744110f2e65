import { effect, signal } from "@preact/signals";

const system = matchMedia("(prefers-color-scheme: dark)");

function remembered(): string | null {
  try {
    return localStorage.getItem("espalier-look");
  } catch {
    return null;
  }
}

const current = (): string => remembered() ?? (system.matches ? "dark" : "light");

/** "light" or "dark": the system's, until the user chooses. */
export const look = signal(current());

system.addEventListener("change", () => {
  look.value = current();
});

effect(() => {
  document.documentElement.dataset.look = look.value;
});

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
