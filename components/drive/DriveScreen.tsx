import { useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { DriveState } from "../../drive/drive-state.ts";
import { driveOf } from "../../drive/open-session.ts";
import type { DriveRequest } from "../../drive/request.ts";
import type { DriveSession } from "../../drive/session.ts";
import { canPlaceIn } from "../../drive/setup.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { messageOf } from "../../lib/problem.ts";
import type { RaceView } from "../../view/kart/race-view.ts";
import { createStage } from "../../view/stage.ts";
import { onDemand } from "../ui/on-demand.tsx";
import { gameAssets, workspace } from "../workspace.ts";
import { Cockpit } from "./cockpit.ts";
import { DriveBar } from "./DriveBar.tsx";
import { Hud } from "./hud/Hud.tsx";
import { KeysPanel } from "./KeysPanel.tsx";
import { SetupPanel } from "./SetupPanel.tsx";
import { StatusCard } from "./StatusCard.tsx";
import { TouchControls } from "./TouchControls.tsx";
import { useDriveKeys } from "./use-drive-keys.ts";
import "./drive.css";

const { eventVersion, ghostLaps, ghostReplay, openSession } = driveOf(workspace);
const { scenery, trackFiles } = trackOf(workspace);
const { raceItems } = itemsOf(workspace);

const Debrief = onDemand(() => import("./debrief/Debrief.tsx"));

/** What a mode with rules of its own is given to work with. */
export interface AddOnProps {
  state: DriveState;
  session: DriveSession;
  view: RaceView;
}

interface DriveScreenProps {
  request?: DriveRequest;
  /** Returns to the page under the embedded drive. */
  onLeave?: () => void;
  /** Without it, free play is not offered. */
  FreePlay?: ComponentType<AddOnProps>;
}

/** Starts a new session whenever the set-up or the event changes. Returns why it could not. */
function useSessions(state: DriveState, cockpit: Cockpit | null): string | null {
  const failure = useSignal<string | null>(null);
  const [setup, attempt, version] = [state.setup.value, state.attempt.value, eventVersion.value];
  const fixedItems = canPlaceIn(setup) ? null : raceItems.value;
  useEffect(() => {
    state.begin(null);
    failure.value = null;
    if (!cockpit || !version) return;
    const opening = new AbortController();
    const onProgress = (share: number): unknown => state.planning.value = share;
    const opened = openSession(setup, attempt, { signal: opening.signal, onProgress })
      .finally(() => state.planning.value = null);
    Promise.all([opened, gameAssets()]).then(([session, game]) => {
      if (opening.signal.aborted) return;
      // The demo track needs nothing of the game, but the karts on it do.
      cockpit.show(session, scenery.peek()!, { ...trackFiles.peek()!, game });
      state.begin(session);
    }).catch((error) => opening.signal.aborted || (failure.value = messageOf(error)));
    return () => opening.abort();
  }, [cockpit, setup, attempt, version, fixedItems]);
  return failure.value;
}

export function DriveScreen({ request = {}, onLeave, FreePlay }: DriveScreenProps): JSX.Element {
  const state = useMemo(() => new DriveState(workspace, request), []);
  const host = useRef<HTMLDivElement>(null);
  const cockpit = useSignal<Cockpit | null>(null);
  const trouble = useSignal<string | null>(null);
  const failure = useSessions(state, cockpit.value);
  useDriveKeys(state, onLeave);

  useLayoutEffect(() => {
    const stage = createStage(host.current!, (message) => trouble.value = message);
    cockpit.value = stage && new Cockpit(stage, state);
    return () => cockpit.peek()?.dispose();
  }, []);
  useSignalEffect(() => {
    const [session, now] = [state.session.peek(), raceItems.value];
    if (session && canPlaceIn(session.setup)) session.race.setItems(now);
    cockpit.peek()?.draw(0);
  });
  useSignalEffect(() => {
    const session = state.session.value;
    if (session && !session.setup.watch) session.setReplay(ghostReplay.value, ghostLaps.value);
  });
  useSignalEffect(() => {
    if (state.running) return;
    // No frames are drawn now, so each change has to ask for its own.
    void state.pulse.value;
    cockpit.peek()?.silence();
    cockpit.peek()?.draw(0);
  });
  const focusView = (): void => host.current!.focus({ preventScroll: true });
  const [session, view, panel] = [
    state.session.value,
    cockpit.value?.view.value,
    state.panel.value,
  ];
  useEffect(() => void (panel === null && focusView()), [panel]);

  return (
    <div class="drive">
      <DriveBar state={state} offersFreePlay={!!FreePlay} onLeave={onLeave} onUsed={focusView} />
      <div class="drive-body">
        <div
          class="drive-view"
          ref={host}
          tabindex={0}
          role="application"
          aria-label="Driving view"
        >
          {FreePlay && view && session?.setup.mode === "free" && !session.setup.watch
            ? <FreePlay state={state} session={session} view={view} />
            : session && <Hud state={state} session={session} />}
          {session && !session.setup.watch && <TouchControls state={state} />}
          <StatusCard state={state} failure={trouble.value ?? failure} onUsed={focusView} />
        </div>
        {panel === "setup" && <SetupPanel state={state} />}
        {panel === "keys" && <KeysPanel state={state} />}
      </div>
      {panel === "laps" && session && <Debrief state={state} session={session} />}
    </div>
  );
}
