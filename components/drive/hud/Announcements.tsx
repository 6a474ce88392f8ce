import type { JSX } from "preact";
import { pitBoard } from "../../../drive/pit-calls.ts";
import type { Kart } from "../../../sim/kart/kart.ts";
import { SET_TICKS } from "../../../sim/race/start.ts";
import type { PaneProps } from "./pane.ts";

const GO_TICKS = SET_TICKS / 2;
const WRONG_WAY = { speed: 4, alignment: -0.5 };

export function Countdown({ session: { race, setup } }: PaneProps): JSX.Element | null {
  const counted = setup.mode === "race" || setup.countdown || setup.plan || setup.watch;
  if (!counted || race.tick > GO_TICKS) return null;
  const word = race.tick >= 0 ? "Go" : race.tick >= -SET_TICKS ? "Set" : "Ready";
  return <div class="hud-countdown" data-word={word}>{word}</div>;
}

function facesBackwards({ body: { place, forward }, speed }: Kart): boolean {
  if (!place?.onRoad || speed < WRONG_WAY.speed) return false;
  const [x, y, z] = place.node.forward;
  return forward.x * x + forward.y * y + forward.z * z < WRONG_WAY.alignment;
}

/** What holds until the driver does something about it. */
function standingCall({ session: { setup, sectors }, seat: { kart } }: PaneProps): string | null {
  if (kart.finished) return null;
  if (facesBackwards(kart)) return "Wrong way";
  if (!setup.watch && sectors.isMissedBy(kart)) return "Check line missed: this lap will not count";
  if (kart.rules.pace.limited) return "Behind the pace car";
  return kart.tank.mode !== "off" && kart.tank.empty && !setup.watch ? "Out of fuel" : null;
}

export function Announcements(props: PaneProps): JSX.Element {
  const { session: { setup: { plan } }, seat } = props;
  const board = plan && !seat.kart.finished && pitBoard(plan, seat.kart);
  const call = standingCall(props);
  return (
    <div class="hud-messages" aria-live="polite">
      {board && (
        <p class="hud-plate" data-tone={board.now ? "warning" : undefined}>
          <b>{board.text}</b>
        </p>
      )}
      {call && (
        <p class="hud-plate" data-tone="warning">
          <b>{call}</b>
        </p>
      )}
      {seat.messages.map(({ title, detail, tone, until }) => (
        <p key={`${until} ${title}`} class="hud-plate" data-tone={tone}>
          <b>{title}</b> {detail}
        </p>
      ))}
    </div>
  );
}
