import type { JSX } from "preact";
import type { DriveState } from "../../../drive/drive-state.ts";
import type { DriveSession } from "../../../drive/session.ts";
import { Announcements, Countdown } from "./Announcements.tsx";
import { Gauges } from "./Gauges.tsx";
import { HeldItem } from "./HeldItem.tsx";
import { Leaderboard } from "./Leaderboard.tsx";
import { RaceMap } from "./RaceMap.tsx";
import { Timing } from "./Timing.tsx";
import { Variables } from "./Variables.tsx";
import "./hud.css";

interface HudProps {
  state: DriveState;
  session: DriveSession;
  /** More for a player's right-hand column. */
  aside?: (player: number) => JSX.Element;
}

/** The figures over the picture: one set for each player, in that player's colour. */
export function Hud({ state, session, aside }: HudProps): JSX.Element {
  const pulse = state.pulse.value;
  return (
    <div class="hud">
      {session.seats.map((seat, player) => {
        const pane = { session, seat, pulse };
        return (
          <div
            key={player}
            class="hud-pane"
            role="group"
            aria-label={`HUD: ${seat.kart.name}`}
            style={{ "--player": session.colours[seat.kart.index] }}
          >
            <div class="hud-left">
              <Timing {...pane} />
              {session.race.karts.length > 1 && (
                <Leaderboard
                  {...pane}
                  onFollow={(kart) => (session.follow(kart), state.pulse.value++)}
                />
              )}
            </div>
            <div class="hud-centre">
              <Announcements {...pane} />
              {state.running && <Countdown {...pane} />}
            </div>
            <div class="hud-right">
              <HeldItem {...pane} />
              {state.showsVariables.value && <Variables {...pane} />}
              {aside?.(player)}
            </div>
            <RaceMap {...pane} />
            <Gauges {...pane} />
          </div>
        );
      })}
    </div>
  );
}
