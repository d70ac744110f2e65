import type { JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Arrive } from "../panels/start/arrive.tsx";
import { Brand, LookButton, Stored } from "../panels/top.tsx";
import { embedded, screen } from "../state/address/screen.ts";
import { goTo } from "../state/address/url.ts";
import { hasInline } from "../state/packaging.ts";
import { running } from "../state/runs/runs.ts";
import { Empty } from "../ui/parts.tsx";
import { dragging } from "./input.ts";
import { later } from "./later.tsx";
import { Problem, Toasts } from "./messages.tsx";

const SCREENS = {
  arrive: Arrive,
  check: later(async () => (await import("../panels/start/check.tsx")).Check),
  learn: later(async () => (await import("../panels/start/learn.tsx")).Learn),
  explore: later(async () => (await import("./exploring.ts")).startExploring()),
  networks: later(async () => (await import("../panels/network/networks.tsx")).Networks),
  opening: () => <main class="page" />,
};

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
  return (
    <header class="top">
      <Brand />
      <nav class="spaces" aria-label="Workspaces" hidden={hasInline("payload")}>
        <Space space="topics">Topic models</Space>
        <Space space="networks">Belief networks</Space>
      </nav>
      <span class="grow" />
      <Stored />
      <LookButton />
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
      {!embedded.value && screen.value !== "explore" && <Header />}
      <Problem />
      <Body />
      <Toasts />
      {dragging.value && <div class="veil">Drop to open</div>}
    </>
  );
}
