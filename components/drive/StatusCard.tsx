import { Flag, Play, RotateCcw } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { DriveState } from "../../drive/drive-state.ts";
import { type KartAction, keySetOf } from "../../drive/input/actions.ts";
import { keyFor } from "../../drive/preferences.ts";
import type { DriveSession } from "../../drive/session.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, Progress } from "../ui/Feedback.tsx";
import { trackName, workspace } from "../workspace.ts";

const { reloadTrack, trackStatus } = trackOf(workspace);

const HINTS: [label: string, actions: KartAction[]][] = [
  ["Drive", ["throttle", "left", "brake", "right"]],
  ["Skid", ["skid"]],
  ["Nitro", ["nitro"]],
  ["Item", ["fire"]],
  ["Rescue", ["rescue"]],
];

interface Props {
  state: DriveState;
  session: DriveSession;
}

function KeyHints({ session }: Props): JSX.Element {
  return (
    <div class="drive-hints">
      {session.seats.map(({ kart }, player) => (
        <p key={player} class="row">
          {session.seats.length > 1 && <strong>{kart.name}</strong>}
          {HINTS.map(([label, actions]) => (
            <span key={label}>
              {actions.map((action) => (
                <kbd key={action}>{keyFor(action, keySetOf(player, session.seats.length))}</kbd>
              ))} {label}
            </span>
          ))}
        </p>
      ))}
    </div>
  );
}

function Waiting({ state, session }: Props): JSX.Element {
  const { race, setup } = session;
  const { length } = race.karts;
  const countsDown = race.tick < 0;
  return (
    <>
      <h2>{countsDown ? "On the grid" : "Accelerate to start"}</h2>
      {setup.mode === "race" && (
        <p class="muted">
          {length} kart{length > 1 && "s"}, {race.settings.laps} lap{race.settings.laps > 1 && "s"}
        </p>
      )}
      {!race.course.driveline && (
        <Callout tone="warning">
          This track has no driveline, so there are no laps or computer drivers.
        </Callout>
      )}
      <KeyHints state={state} session={session} />
      <p class="drive-touch-hint muted">Touch the arrows, and the kart accelerates by itself.</p>
      {countsDown && (
        <div class="row">
          <Button variant="primary" icon={Flag} onClick={() => state.resume()}>
            Start <kbd class="wide-only">{keyFor("fire")}</kbd>
          </Button>
          <Button onClick={() => state.toggle("setup")}>Change the set-up</Button>
        </div>
      )}
    </>
  );
}

function Stopped({ state }: Props): JSX.Element {
  const paused = state.phase.value === "paused";
  return (
    <>
      <h2>{paused ? "Paused" : "Finished"}</h2>
      <div class="row">
        {paused && (
          <Button variant="primary" icon={Play} onClick={() => state.resume()}>Resume</Button>
        )}
        <Button icon={RotateCcw} onClick={() => state.run("restart")}>Restart</Button>
        <Button onClick={() => state.toggle("laps")}>{paused ? "Laps" : "Results"}</Button>
      </div>
    </>
  );
}

function contentOf(state: DriveState, failure: string | null): ComponentChildren {
  const [status, session] = [trackStatus.value, state.session.value];
  if (failure) return <Callout tone="error">{failure}</Callout>;
  if (status.state === "failed") {
    const retry = <Button small onClick={reloadTrack}>Try again</Button>;
    return <Callout tone="error" actions={retry}>{status.message}</Callout>;
  }
  if (state.planning.value !== null) {
    return <Progress label="The others are planning their stops" fraction={state.planning.value} />;
  }
  if (!session) {
    return status.state === "loading"
      ? <Progress label={`Loading ${trackName.value}`} fraction={status.fraction} />
      : <Progress label="Getting the karts ready" />;
  }
  if (state.panel.value !== null) return null;
  if (state.phase.value === "waiting") return <Waiting state={state} session={session} />;
  if (!state.running) return <Stopped state={state} session={session} />;
  void state.pulse.value;
  if (session.seekingTo === null) return null;
  return session.setup.watch
    ? (
      <Progress
        label="Running up to that moment"
        fraction={session.race.clock / session.seekingTo || 0}
      />
    )
    : <Progress label="The others are finishing" />;
}

/** Says why the kart is not moving, and what to do about it. */
export function StatusCard(
  { state, failure, onUsed }: { state: DriveState; failure: string | null; onUsed: () => void },
): JSX.Element | null {
  const content = contentOf(state, failure);
  return content ? <div class="drive-card" role="status" onClick={onUsed}>{content}</div> : null;
}
