import { effect } from "@preact/signals";
import { render } from "preact";
import { followAddress } from "../state/address/url.ts";
import { followRun } from "../state/begin.ts";
import { followDraft } from "../state/check/draft.ts";
import { followLook } from "../state/look.ts";
import { followPlace, wantedSource } from "../state/project/open.ts";
import { opened } from "../state/project/project.ts";
import { followStorage } from "../state/storage/library.ts";
import { App } from "./app.tsx";
import { listen } from "./input.ts";
import { goOffline } from "./offline.ts";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/start.css";
import "./styles/explore.css";
import "./styles/names.css";
import "./styles/report.css";
import "./styles/steer.css";
import "./styles/reading.css";
import "./styles/compare.css";
import "./styles/charts.css";
import "./styles/network.css";

followAddress();
followLook();
followStorage();
followRun();
followPlace();
followDraft();
listen();
goOffline();
effect(() => {
  document.title =
    wantedSource.value && opened.value ? `${opened.value.saved.name} · Espalier` : "Espalier";
});
document.getElementById("unopened")?.remove();
render(<App />, document.getElementById("app") as HTMLElement);
