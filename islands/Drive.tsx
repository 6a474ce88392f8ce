import type { JSX } from "preact";
import { DriveScreen } from "../components/drive/DriveScreen.tsx";
import { onDemand } from "../components/ui/on-demand.tsx";

const FreePlay = onDemand(() => import("../free-play/FreePlay.tsx"));

export default function Drive(): JSX.Element {
  return (
    <>
      <h1 class="visually-hidden">Drive</h1>
      <DriveScreen FreePlay={FreePlay} />
    </>
  );
}
