import type { JSX } from "preact";
import { DraftList } from "../components/home/DraftList.tsx";
import "../components/home/home.css";
import { TrackList } from "../components/home/TrackList.tsx";
import { Welcome } from "../components/home/Welcome.tsx";
import { HostsEntry } from "../components/hosts/HostsEntry.tsx";

export default function Home(): JSX.Element {
  return (
    <div class="page home">
      <Welcome />
      <DraftList />
      <HostsEntry />
      <TrackList />
    </div>
  );
}
