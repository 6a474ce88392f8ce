import { useSignal } from "@preact/signals";
import { Copy, Download, KeyRound, Server } from "lucide-preact";
import type { JSX } from "preact";
import { hasErrors } from "../../checks/finding.ts";
import { eventOf } from "../../editor/event.ts";
import { seasonOf } from "../../editor/season/calendar.ts";
import { serverOf } from "../../editor/season/server.ts";
import type { ServerValues } from "../../formats/server/config.ts";
import { decodeName, encodeName, serverId } from "../../formats/server/names.ts";
import { grandPrixValues } from "../../formats/server/race.ts";
import { counted, listInWords } from "../../lib/words.ts";
import { roundTitle } from "../../season/season.ts";
import {
  freshPassword,
  listingValues,
  PIT_SPEED_ADVICE,
  type ServerFiles,
} from "../../season/server-files.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Callout, EmptyState, FindingList } from "../ui/Feedback.tsx";
import { NumberField, SelectField, TextField, Toggle } from "../ui/Field.tsx";
import { Fold, Panel } from "../ui/Layout.tsx";
import { copyText, download, notifyError, workspace } from "../workspace.ts";
import { usePreviews } from "./use-previews.ts";
import "./season.css";

const { raceSettings, season } = eventOf(workspace);
const { shownTrack } = seasonOf(workspace);
const server = serverOf(workspace);

const MOST_PLAYERS = 64;
const LAST_PORT = 65_535;

/** `shown` stands in for a text that should not be read over a shoulder, or on a stream. */
function Command({ text, shown = text }: { text: string; shown?: string }): JSX.Element {
  return (
    <div class="server-command">
      <code>{shown}</code>
      <IconButton
        small
        icon={Copy}
        label={`Copy ${shown}`}
        onClick={() => copyText(text, "the command")}
      />
    </div>
  );
}

async function downloadAll(): Promise<void> {
  const { writeZip } = await import("../../lib/zip.ts");
  download(
    `${serverId(server.config.peek()!.file)}-server.zip`,
    await writeZip(await server.allFiles()),
  );
}

function Starting({ files, blocked }: { files: ServerFiles; blocked: boolean }): JSX.Element {
  const { file } = server.config.value!;
  const hasData = files.playerStart.includes(" ");
  return (
    <Panel
      title="Start the server"
      about="These files hold the admin passwords. Keep them from the players."
    >
      <div class="row">
        <Button
          icon={Download}
          variant="primary"
          disabled={blocked}
          onClick={() => downloadAll().catch(notifyError)}
        >
          Download the server's files
        </Button>
        {!server.isOpened.value && (
          <Button
            disabled={blocked}
            onClick={() => download(file, files.files.get(file)!)}
          >
            Only {file}
          </Button>
        )}
      </div>
      <p>
        Unpack them into a new folder, and copy any <code>data</code> and <code>addons</code>{" "}
        folders into the game's. Then run this there:
      </p>
      <Command text={files.start} />
      {hasData && (
        <>
          <p>Players need the same data files, and start their game with:</p>
          <Command text={files.playerStart} />
        </>
      )}
      <small>
        {!server.isOpened.value && `Once ${files.database} has results, replace only the config. `}
        {PIT_SPEED_ADVICE}
      </small>
    </Panel>
  );
}

function Lobby({ files }: { files: ServerFiles }): JSX.Element {
  const { rounds } = season.value;
  const picked = useSignal<number | undefined>(undefined);
  const next = workspace.contents.value.round ?? rounds.findIndex(({ race }) => race === undefined);
  const at = files.lobby[picked.value ?? next] ? picked.value ?? next : 0;
  return (
    <Panel title="In the lobby">
      <p>Once, to become admin:</p>
      <Command text={files.power} shown="/power ••••••••" />
      {rounds.length > 1
        ? (
          <SelectField
            label="Before each race of"
            value={at}
            options={rounds.map((_, value) => ({ value, label: roundTitle(season.value, value) }))}
            onChange={(to) => picked.value = to}
          />
        )
        : <p>Before each race:</p>}
      <div class="server-commands">
        {files.lobby[at].map((text) => <Command key={text} text={text} />)}
      </div>
    </Panel>
  );
}

function Options({ values }: { values: ServerValues }): JSX.Element {
  const number = (
    setting: "server-max-players" | "server-port",
    label: string,
  ): {
    label: string;
    value: number;
    onChange: (value: number) => void;
  } => ({
    label,
    value: values[setting],
    onChange: (value) => server.change(`Change “${label}”`, { [setting]: value }),
  });
  const renew = (): void =>
    server.change("Make new passwords", {
      "power-password": freshPassword(crypto),
      "power-password-level-2": freshPassword(crypto),
    });
  return (
    <>
      <div class="season-fields">
        <TextField
          label="Server name"
          value={decodeName(values["server-name"])}
          onChange={(name) =>
            server.change("Rename the server", { "server-name": encodeName(name.trim()) })}
        />
        <TextField
          label="Entry password"
          placeholder="None"
          value={values["private-server-password"]}
          validate={(typed) =>
            /^[!#-%(-;=?-~]*$/.test(typed.trim())
              ? undefined
              : "Use plain letters, digits and signs, without spaces or quotes."}
          onChange={(typed) =>
            server.change("Change the entry password", { "private-server-password": typed.trim() })}
        />
        <NumberField
          {...number("server-max-players", "Connections")}
          unit="with spectators"
          whole
          min={1}
          max={MOST_PLAYERS}
        />
      </div>
      <Toggle
        label="List it on the internet"
        help="The server's game must then be logged in to an online account."
        checked={values["wan-server"]}
        onChange={(on) => server.change("Change the listing", listingValues(on))}
      />
      <Fold title="More">
        <div class="season-fields">
          <NumberField
            {...number("server-port", "Port")}
            help="0 is the usual 2759."
            whole
            min={0}
            max={LAST_PORT}
          />
          <NumberField
            label="Grand prix"
            value={values["gp-track-count"]}
            onChange={(count) =>
              server.change(
                "Change the grand prix",
                grandPrixValues(count, server.races.peek()[0]),
              )}
            unit="races"
            help="0 holds single races."
            whole
            min={0}
            max={255}
          />
        </div>
        <div class="row">
          <Button icon={KeyRound} onClick={renew}>Make new admin passwords</Button>
        </div>
      </Fold>
    </>
  );
}

function RoundsOffer(): JSX.Element | null {
  const names = server.tracksWithoutRound.value.map(({ name }) => name);
  if (names.length === 0) return null;
  const label = `Add ${counted(names.length, "round")} to the season`;
  return (
    <Callout actions={<Button small onClick={server.addTracksAsRounds}>{label}</Button>}>
      The config races on{" "}
      {listInWords(names)}. As rounds, each gets its checks, plans and lobby commands.
    </Callout>
  );
}

function SetUp(): JSX.Element {
  const rounds = server.servedRounds.value;
  const { laps, reverse } = raceSettings.value;
  const previews = usePreviews(
    rounds.length > 0 ? rounds : [{ track: shownTrack.value, laps, reverse, overrides: {} }],
  );
  const findings = server.findingsWith(
    previews.map((one) => one && "pits" in one ? one.pits : undefined),
  );
  const [files, values, unmet] = [server.files.value, server.values.value, server.unmet.value];
  const about = server.isOpened.value
    ? "Your own file. A change to the event changes that one setting in it, and Save writes it."
    : `It follows the ${
      rounds.length > 0 ? "calendar" : "event"
    }, so download it again after a change.`;
  return (
    <div class="season-halves">
      <div class="stack">
        <Panel
          title={server.config.value!.file}
          about={about}
          actions={<Button small variant="quiet" onClick={server.close}>Close</Button>}
        >
          <RoundsOffer />
          {unmet.length > 0 && (
            <Callout
              tone="warning"
              actions={<Button small onClick={server.matchEvent}>Set it up for this</Button>}
            >
              The config does not match what is open here, in {listInWords(unmet)}.
            </Callout>
          )}
          {unmet.length === 0 && findings.every(({ severity }) => severity === "note") && (
            <Callout tone="good">The server will race this as it is shown.</Callout>
          )}
          <FindingList
            findings={findings}
            onFix={({ fix }) => server.edit(fix!.label, fix!.changes)}
          />
          {values && <Options values={values} />}
        </Panel>
        {files && <Starting files={files} blocked={hasErrors(findings)} />}
      </div>
      {files && <Lobby files={files} />}
    </div>
  );
}

/** Takes the open event, or the whole calendar, to a running server. */
export default function ServerPanel(): JSX.Element {
  if (server.config.value) return <SetUp />;
  return (
    <EmptyState icon={Server} title="No server yet">
      <p>
        Pitwall writes a dedicated server's files for this{" "}
        {season.value.rounds.length > 0 ? "season" : "event"}, with fresh passwords and results
        stored. If you have a server already, drop its config here.
      </p>
      <Button variant="primary" onClick={server.setUp}>Set up a server</Button>
    </EmptyState>
  );
}
