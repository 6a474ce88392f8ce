import { Flag } from "lucide-preact";
import type { JSX } from "preact";
import type { Kart } from "../../../sim/kart/kart.ts";
import { TyreBadge } from "./Gauges.tsx";
import type { PaneProps } from "./pane.ts";

/** Beyond this many karts it shows the leaders and the player's neighbours. */
const MOST_ROWS = 10;
const LEADERS = 3;

function shownOf(order: readonly Kart[], own: Kart): readonly Kart[] {
  const others = MOST_ROWS - LEADERS;
  const from = Math.max(
    LEADERS,
    Math.min(own.position - Math.ceil(others / 2), order.length - others),
  );
  return [...order.slice(0, LEADERS), ...order.slice(from, from + others)];
}

export function Leaderboard(
  { session, seat, onFollow }: PaneProps & { onFollow: (kart: Kart) => void },
): JSX.Element {
  const nameOf = (kart: Kart): string =>
    kart === session.race.eliminations?.leader ? `${kart.name}, leader` : kart.name;
  return (
    <ol class="hud-plate hud-leaderboard" aria-label="Leaderboard">
      {shownOf(session.race.order, seat.kart).map((kart, row) => (
        <li
          key={kart.index}
          aria-current={kart === seat.kart}
          data-after-gap={row === LEADERS && kart.position > LEADERS + 1}
          style={{ "--kart": session.colours[kart.index] }}
        >
          <span>{kart.position}</span>
          {session.setup.watch
            ? (
              <button type="button" title="Follow this kart" onClick={() => onFollow(kart)}>
                {nameOf(kart)}
              </button>
            )
            : <span>{nameOf(kart)}</span>}
          {kart.finished
            ? <Flag size={14} role="img" aria-label="Finished" aria-hidden={false} />
            : session.hasTyres && <TyreBadge compound={kart.tyres.compound} inPit={kart.limited} />}
        </li>
      ))}
    </ol>
  );
}
