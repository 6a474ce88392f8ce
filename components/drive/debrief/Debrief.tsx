import { useSignal } from "@preact/signals";
import { Download, RotateCcw, Timer } from "lucide-preact";
import type { JSX } from "preact";
import type { DriveState } from "../../../drive/drive-state.ts";
import { exportName, lapsCsv, samplesCsv } from "../../../drive/lap-export.ts";
import type { Seat } from "../../../drive/seat.ts";
import type { DriveSession } from "../../../drive/session.ts";
import { SoundInputs } from "../../shell/SoundInputs.tsx";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Callout, EmptyState } from "../../ui/Feedback.tsx";
import { Tabs } from "../../ui/Layout.tsx";
import { download } from "../../workspace.ts";
import { LapPlots } from "./LapPlots.tsx";
import { LapTable } from "./LapTable.tsx";
import { Results } from "./Results.tsx";
import "./debrief.css";

const RESULTS_TAB = "results";

interface SeatProps {
  session: DriveSession;
  seat: Seat;
}

/** A player who has just finished still has the keys in hand, and Space would scroll the results. */
function swallowSpace(event: KeyboardEvent): void {
  if (event.code === "Space" && event.target === event.currentTarget) event.preventDefault();
}

function Laps({ session, seat }: SeatProps): JSX.Element {
  const traces = seat.recorder.traces.filter(({ samples }) => samples.length > 1);
  const chosen = useSignal(traces.findLast(({ record }) => record) ?? traces.at(-1));
  if (!chosen.value) {
    return (
      <EmptyState icon={Timer} title="Nothing has been driven yet">
        Drive a lap, and its times and plots will be here.
      </EmptyState>
    );
  }
  return (
    <>
      <LapTable
        kart={seat.kart}
        hasTyres={session.hasTyres}
        traces={traces}
        chosen={chosen.value}
        onChoose={(trace) => chosen.value = trace}
      />
      <LapPlots session={session} seat={seat} trace={chosen.value} />
    </>
  );
}

function Exports({ session, seat }: SeatProps): JSX.Element {
  const { kart, recorder, race } = seat;
  const name = exportName(session, seat);
  return (
    <>
      <Button
        icon={Download}
        disabled={kart.log.laps.length === 0}
        onClick={() => download(`${name}-laps.csv`, lapsCsv(kart))}
      >
        Laps as CSV
      </Button>
      <Button
        icon={Download}
        disabled={race.tick <= 0}
        onClick={() => download(`${name}-telemetry.csv`, samplesCsv(recorder.traces))}
      >
        Telemetry as CSV
      </Button>
    </>
  );
}

/** The results of a race, and each player's laps. */
export default function Debrief(
  { state, session }: { state: DriveState; session: DriveSession },
): JSX.Element {
  const { race, seats, setup } = session;
  const isFreePlay = setup.mode === "free";
  const hasResults = !isFreePlay && (race.karts.length > 1 || session.finished);
  const tab = useSignal(hasResults ? RESULTS_TAB : "0");
  const seat: Seat | undefined = seats[Number(tab.value)];
  const tabs = [
    ...hasResults ? [{ id: RESULTS_TAB, label: session.finished ? "Results" : "Standings" }] : [],
    ...seats.map(({ kart }, player) => ({ id: `${player}`, label: `Laps: ${kart.name}` })),
  ];
  const close = (): void => {
    state.panel.value = null;
  };
  const footer = (
    <>
      {seat && !isFreePlay && session.hasTyres && <Exports session={session} seat={seat} />}
      <Button icon={RotateCcw} onClick={() => (close(), state.run("restart"))}>Restart</Button>
      {!session.finished && (
        <Button variant="primary" onClick={() => state.resume()}>Carry on</Button>
      )}
    </>
  );
  return (
    <Dialog
      title={session.finished ? "The race is over" : "So far"}
      wide
      onClose={close}
      footer={footer}
    >
      <SoundInputs />
      <div class="stack debrief" tabindex={-1} autofocus onKeyDown={swallowSpace}>
        {isFreePlay && (
          <Callout tone="warning">
            These laps were not driven by the mod's rules, so they cannot be exported.
          </Callout>
        )}
        {tabs.length > 1 && (
          <Tabs
            label="Results and laps"
            tabs={tabs}
            value={tab.value}
            onChange={(id) => tab.value = id}
          />
        )}
        <div class="stack" role={tabs.length > 1 ? "tabpanel" : undefined}>
          {seat
            ? <Laps key={tab.value} session={session} seat={seat} />
            : <Results session={session} />}
        </div>
      </div>
    </Dialog>
  );
}
