import { type ComponentType, render } from "preact";
import { App } from "../components/shell/App.tsx";
import { acceptDrops } from "../components/shell/drop.ts";
import { followLinks } from "../components/shell/navigation.ts";
import { onDemand } from "../components/ui/on-demand.tsx";
import { workspace } from "../components/workspace.ts";
import "../components/ui/tokens.css";
import "../components/ui/base.css";
import "../components/ui/controls.css";
import "../components/ui/surfaces.css";
import "../components/shell/shell.css";

const islands = new Map(
  Object.entries(import.meta.glob<{ default: ComponentType }>("./[A-Z]*.tsx"))
    .map(([path, load]) => [path.slice("./".length, -".tsx".length), onDemand(load)]),
);

const { offlineBuild } = document.documentElement.dataset;
if (offlineBuild) {
  navigator.serviceWorker?.register(`offline.js?${offlineBuild}`).catch(console.warn);
}

followLinks();
acceptDrops();
addEventListener("beforeunload", (event) => {
  if (!workspace.drafts.leave()) event.preventDefault();
});
// Phones close a page without asking it first.
addEventListener("pagehide", () => workspace.drafts.leave());
// An opened server config follows the event on every page, but few events have one.
workspace.documents.server.subscribe((config) => {
  if (config) import("../editor/season/server.ts").then(({ serverOf }) => serverOf(workspace));
});
workspace.start().then(() => {
  document.body.replaceChildren();
  render(<App islands={islands} />, document.body);
});
