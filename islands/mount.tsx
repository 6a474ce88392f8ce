import "../components/ui/tokens.css";
import "../components/ui/base.css";
import "../components/ui/controls.css";
import "../components/ui/surfaces.css";
import "../components/shell/shell.css";
import { type ComponentType, render } from "preact";
import { App } from "../components/shell/App.tsx";
import { acceptDrops } from "../components/shell/drop.ts";
import { followLinks } from "../components/shell/navigation.ts";
import { onDemand } from "../components/ui/on-demand.tsx";
import { resumeDraft } from "../editor/drafts.ts";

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
resumeDraft().then(() => {
  document.body.replaceChildren();
  render(<App islands={islands} />, document.body);
});
