import type { JSX } from "preact";
import { formatGap, formatTime } from "../../../lib/numbers.ts";
import type { PaneProps } from "./pane.ts";

function Gap({ seconds }: { seconds: number | null }): JSX.Element | null {
  return seconds === null
    ? null
    : <span data-ahead={seconds < 0} class="hud-gap">{formatGap(seconds)}</span>;
}

/** The sector finished last, against the best lap's. */
function LastSector({ session: { sectors }, seat }: PaneProps): JSX.Element | null {
  const timed = seat.recorder.traces.slice(-2).map((trace) => sectors.timesOf(trace));
  const times = timed.findLast(({ length }) => length > 0) ?? [];
  const time = times.at(-1);
  if (!time || sectors.ends.length < 2) return null;
  const best = seat.best.trace && sectors.timesOf(seat.best.trace)[times.length - 1];
  return (
    <div class="hud-line hud-small">
      <span>Sector {times.length}</span>
      <span>
        <Gap seconds={best && best !== time ? time - best : null} /> {time.toFixed(2)}
      </span>
    </div>
  );
}

export function Timing(props: PaneProps): JSX.Element {
  const { session, seat } = props;
  const { race, setup } = session;
  const { kart } = seat;
  const toReplay = session.gapToReplay(seat);
  const endless = setup.mode !== "race" && !setup.plan && !setup.watch;
  const onGrid = kart.body.laps.completed < 0;
  const lap = kart.lap + 1 + Number(onGrid) - Number(kart.lap >= race.finishLap);
  const times = { Last: kart.log.laps.at(-1), Best: seat.best.trace?.record };
  return (
    <div class="hud-plate hud-timing">
      <div class="hud-line">
        <span>
          Lap <b>{lap}</b>
          {!endless && !race.eliminations && `/${race.settings.laps}`}
        </span>
        {race.karts.length > 1 && (
          <span class="hud-position">
            P<b>{kart.position}</b>/{race.karts.length}
          </span>
        )}
      </div>
      <div class="hud-line">
        <span class="hud-clock">{formatTime(kart.finishTime ?? seat.lapTime, 2)}</span>
        <Gap seconds={seat.gap} />
      </div>
      {race.eliminations && !kart.finished && (
        <div class="hud-line">
          <span>{race.eliminations.atRisk === kart ? "You are out in" : "Next out in"}</span>
          <b>{Math.ceil(race.eliminations.secondsLeft)}</b>
        </div>
      )}
      {Object.entries(times).map(([label, record]) => (
        <div key={label} class="hud-line hud-small">
          <span>{label}</span>
          <span>{record ? formatTime(record.time) : "–"}</span>
        </div>
      ))}
      <LastSector {...props} />
      {toReplay !== null && (
        <div class="hud-line hud-small">
          <span>To the replay</span>
          <Gap seconds={toReplay} />
        </div>
      )}
    </div>
  );
}
