import { FileUp } from "lucide-preact";
import type { JSX } from "preact";
import { strategyOf } from "../../editor/strategy.ts";
import { studyOf } from "../../editor/study.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { readRunLog, type Run } from "../../formats/run-log.ts";
import { isSameTrack } from "../../formats/track/ident.ts";
import { decodeText } from "../../lib/encoding.ts";
import { readPickedFile } from "../../lib/files.ts";
import { counted } from "../../lib/words.ts";
import type { RunFit } from "../../sim/strategy/fit-run.ts";
import type { Outlook } from "../../sim/strategy/outlook.ts";
import { Button, FileButton } from "../ui/Button.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { SelectField } from "../ui/Field.tsx";
import { Panel } from "../ui/Layout.tsx";
import Plot from "../ui/Plot.tsx";
import { useLoaded } from "../ui/use-loaded.ts";
import { workspace } from "../workspace.ts";
import { LAP_AXIS } from "./PlanPlots.tsx";

const { trackIdent } = trackOf(workspace);
const { askStrategist, plannedFor } = strategyOf(workspace);
const { changeStudy, study } = studyOf(workspace);

function doubtsAbout({ track, repeats, laps }: Run): string[] {
  return [
    !isSameTrack(track, trackIdent.value) &&
    `The log is from ${track}, which is not the open track. Open that track for a fit that means something.`,
    repeats > 0 &&
    `${counted(repeats, "repeated lap was", "repeated laps were")} left out, as online rewinds.`,
    laps.some(({ change }) => change?.compound === null) &&
    "This build of the game did not log which tyres were fitted, so those stints are left out.",
  ].filter((doubt) => typeof doubt === "string");
}

function Fit({ run, fit }: { run: Run; fit: RunFit }): JSX.Element {
  const { factors, errorBefore, errorAfter, incidents } = fit;
  const logged = (aside: boolean): (number | null)[] =>
    run.laps.map(({ time }, lap) => incidents.includes(lap + 1) === aside ? time : null);
  const use = factors && (
    <Button
      small
      onClick={() =>
        changeStudy(`Plan for ${run.driver}`, { fitted: { ...factors, name: run.driver } })}
    >
      Plan for this driver
    </Button>
  );
  return (
    <>
      <Plot
        label="Logged and predicted lap times"
        x={run.laps.map((_, lap) => lap + 1)}
        xAxis={LAP_AXIS}
        yAxis={{ label: "Time", unit: "s", decimals: 1 }}
        series={[
          {
            label: "Logged",
            colour: "--text",
            shape: "points",
            values: logged(false),
          },
          ...incidents.length === 0 ? [] : [
            {
              label: "Set aside",
              colour: "--error",
              shape: "points",
              values: logged(true),
            } as const,
          ],
          { label: "Predicted", colour: "--text-muted", dashed: true, values: fit.predicted },
          { label: "Fitted", colour: "--accent", values: fit.fitted },
        ]}
      />
      {incidents.length > 0 && (
        <Callout>
          Set aside as {incidents.length > 1 ? "incidents" : "an incident"}:{" "}
          {incidents.map((lap) => `lap ${lap} (${run.laps[lap - 1].time.toFixed(1)} s)`).join(
            ", ",
          )}.
        </Callout>
      )}
      {factors
        ? (
          <Callout tone="good" actions={use}>
            Lap times × {factors.pace.toFixed(3)} and wear × {factors.wear.toFixed(2)}{" "}
            fit best. The error that remains is {errorAfter.toFixed(2)} s a lap, from{" "}
            {errorBefore.toFixed(2)} s. The start and the laps around stops are left out.
          </Callout>
        )
        : (
          <Callout tone="warning">
            A fit needs three laps away from the start and the stops, on this event's compounds.
          </Callout>
        )}
    </>
  );
}

export function RunLog({ outlook }: { outlook: Outlook }): JSX.Element {
  const { runs, shownRun } = study.value;
  const run: Run | undefined = runs[shownRun];
  const { value: fitted } = useLoaded(
    async () => run && { run, fit: await askStrategist("fit", { ...plannedFor.peek(), run }) },
    [run, outlook],
  );
  const open = async ([file]: File[]): Promise<void> => {
    const runs = readRunLog(decodeText((await readPickedFile(file)).bytes), file.name);
    changeStudy(`Import ${file.name}`, { runs, shownRun: 0 });
  };
  return (
    <Panel
      title="A real driver"
      about="Lay a .tmerun file, or the game's own log, over the prediction, and fit pace and wear to it."
      actions={<FileButton small icon={FileUp} onFiles={open}>Import a log</FileButton>}
    >
      {runs.length > 1 && (
        <div class="fields">
          <SelectField
            label="Driver"
            options={runs.map(({ driver, track, laps }, value) => ({
              value,
              label: `${driver}, ${track}, ${counted(laps.length, "lap")}`,
            }))}
            value={shownRun}
            onChange={(to) => changeStudy("Show another driver", { shownRun: to })}
          />
        </div>
      )}
      {run &&
        doubtsAbout(run).map((doubt) => <Callout key={doubt} tone="warning">{doubt}</Callout>)}
      {run && fitted && <Fit {...fitted} />}
    </Panel>
  );
}
