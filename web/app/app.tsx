import type { JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Arrive } from "../panels/start/arrive.tsx";
import { embedded, screen } from "../state/address/screen.ts";
import { goTo, place } from "../state/address/url.ts";
import { draft } from "../state/check/draft.ts";
import { atRisk } from "../state/check/draft-store.ts";
import { look, toggleLook } from "../state/look.ts";
import { opened } from "../state/project/project.ts";
import { running } from "../state/runs/runs.ts";
import { deleted, drafts, saving, unsaved } from "../state/storage/library.ts";
import { Icon } from "../ui/icon.tsx";
import { Empty } from "../ui/parts.tsx";
import { dragging } from "./input.ts";
import { later } from "./later.tsx";
import { Problem, Toasts } from "./messages.tsx";

const SCREENS = {
  arrive: Arrive,
  check: later(async () => (await import("../panels/start/check.tsx")).Check),
  learn: later(async () => (await import("../panels/start/learn.tsx")).Learn),
  explore: later(async () => (await import("../panels/explore/explore.tsx")).Explore),
  networks: later(async () => (await import("../panels/network/networks.tsx")).Networks),
  opening: () => <main class="page" />,
};

/** Whether what is on the screen would outlive a reload. */
function storedAs(): string | null {
  if (screen.value === "check") {
    if (saving.value > 0) return "Saving…";
    // Once it has been learned, the project stands for it.
    const kept = drafts.value.some(({ id }) => id === draft.value?.id);
    return kept ? "Draft kept here" : atRisk.value ? "Not stored" : null;
  }
  const id = place.value.project;
  if (!id || opened.value?.saved.id !== id) return null;
  if (deleted.value === id) return "Deleted";
  if (saving.value > 0) return "Saving…";
  return unsaved.value.has(id) ? "Not stored" : "Saved in this browser";
}

function Space({
  space,
  children,
}: {
  space: "topics" | "networks";
  children: string;
}): JSX.Element {
  return (
    <button
      type="button"
      disabled={running.value !== null}
      aria-current={(screen.value === "networks") === (space === "networks") ? "page" : undefined}
      onClick={() => goTo({ space })}
    >
      {children}
    </button>
  );
}

function Header(): JSX.Element {
  const stored = storedAs();
  return (
    <header class="top">
      <button
        type="button"
        class="brand"
        disabled={running.value !== null}
        onClick={() => goTo({ space: "topics" })}
      >
        <Icon name="logo" /> Espalier
      </button>
      <nav class="spaces" aria-label="Workspaces">
        <Space space="topics">Topic models</Space>
        <Space space="networks">Belief networks</Space>
      </nav>
      <span class="grow" />
      {stored && <small class="optional">{stored}</small>}
      <button
        type="button"
        class="button quiet small"
        aria-label={look.value === "dark" ? "Use light colours" : "Use dark colours"}
        onClick={toggleLook}
      >
        <Icon name={look.value === "dark" ? "sun" : "moon"} />
      </button>
    </header>
  );
}

function Body(): JSX.Element {
  const [error, retry] = useErrorBoundary((thrown) => console.error(thrown));
  const Screen = SCREENS[screen.value];
  if (!error) return <Screen />;
  return (
    <main class="page">
      <Empty title="This view could not be drawn">
        Nothing is lost.{" "}
        <button
          type="button"
          class="button"
          onClick={() => {
            goTo({ space: "topics" });
            retry();
          }}
        >
          Back to your projects
        </button>
      </Empty>
    </main>
  );
}

export function App(): JSX.Element {
  return (
    <>
      {!embedded.value && <Header />}
      <Problem />
      <Body />
      <Toasts />
      {dragging.value && <div class="veil">Drop to open</div>}
    </>
  );
}
