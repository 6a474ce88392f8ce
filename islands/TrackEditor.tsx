import type { JSX } from "preact";
import { Drawer } from "../components/track/Drawer.tsx";
import { useEditingKeys } from "../components/track/editing-keys.ts";
import { Palette } from "../components/track/Palette.tsx";
import { SidePanel } from "../components/track/SidePanel.tsx";
import { TrackStage } from "../components/track/TrackStage.tsx";
import { trackName } from "../components/workspace.ts";
import "../components/track/track-page.css";
import "../components/track/track-stage.css";

export default function TrackEditor(): JSX.Element {
  useEditingKeys();
  return (
    <div class="track-page">
      <h1 class="visually-hidden">Place pits on {trackName.value}</h1>
      <Palette />
      <TrackStage />
      <SidePanel />
      <Drawer />
    </div>
  );
}
