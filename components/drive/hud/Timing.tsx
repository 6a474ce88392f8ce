import type { JSX } from "preact";
import { formatGap, formatTime } from "../../../lib/numbers.ts";
import type { PaneProps } from "./pane.ts";

export function Timing({ session: { race, setup }, seat }: PaneProps): JSX.Element {
  const { kart, gap } = seat;
  const endless = setup.mode !== "race" && !setup.plan && !setup.watch;
  const onGrid = kart.body.laps.completed < 0;
  const lap = kart.lap + 1 + Number(onGrid) - Number(kart.finished);
  const times = { Last: kart.log.laps.at(-1), Best: seat.best.trace?.record };
  return (
    <div class="hud-plate hud-timing">
      <div class="hud-line">
        <span>
          Lap <b>{lap}</b>
          {!endless && `/${race.settings.laps}`}
        </span>
        {race.karts.length > 1 && (
          <span class="hud-position">
            P<b>{kart.position}</b>/{race.karts.length}
          </span>
        )}
      </div>
      <div class="hud-line">
        <span class="hud-clock">{formatTime(kart.finishTime ?? seat.lapTime, 2)}</span>
        {gap !== null && <span data-ahead={gap < 0} class="hud-gap">{formatGap(gap)}</span>}
      </div>
      {Object.entries(times).map(([label, record]) => (
        <div key={label} class="hud-line hud-small">
          <span>{label}</span>
          <span>{record ? formatTime(record.time) : "–"}</span>
        </div>
      ))}
    </div>
  );
}
