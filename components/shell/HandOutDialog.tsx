import { useSignal } from "@preact/signals";
import { Copy, Download, Link, Printer } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { eventOf } from "../../editor/event.ts";
import { handOutOf, type PackChoice, type PackPart } from "../../editor/hand-out.ts";
import { KINDS } from "../../editor/kinds.ts";
import { policyOf } from "../../editor/rules/policy.ts";
import { serverOf } from "../../editor/season/server.ts";
import { messageOf } from "../../lib/problem.ts";
import { listInWords } from "../../lib/words.ts";
import { BRIEFING_FILE, briefingPage, briefingText } from "../../season/briefing.ts";
import { RaceLengthOffer } from "../rules/LapsField.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Callout, FindingList } from "../ui/Feedback.tsx";
import { Segmented, Toggle } from "../ui/Field.tsx";
import { Panel, Tabs } from "../ui/Layout.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { useLoaded } from "../ui/use-loaded.ts";
import { copyText, download, isLocal, notifyError, workspace } from "../workspace.ts";
import { EventName } from "./EventName.tsx";
import "../rules/rules.css";

const { briefing, eventName, link, packChoices, packZip, unfitParts } = handOutOf(workspace);
const { fixPolicy, policyErrors } = policyOf(workspace);
const { onlyOpenEvent, servedRounds } = serverOf(workspace);
const { season } = eventOf(workspace);

const ServerPanel = onDemand(() => import("../season/ServerPanel.tsx"));

const TABS = [{ id: "players", label: "For the players" }, {
  id: "server",
  label: "For the server",
}] as const;

function ForPlayers(
  { choices, blocked }: { choices: readonly PackChoice[]; blocked: boolean },
): JSX.Element {
  const ticked = useSignal<Partial<Record<PackPart, boolean>>>({});
  const working = useSignal(false);
  const parts = new Set(
    choices.filter(({ part, changed }) => ticked.value[part] ?? changed).map(({ part }) => part),
  );
  const { value: unfit, error } = useLoaded(unfitParts, []);
  const held = error ? [] : unfit?.filter((part) => parts.has(part));
  const action = (work: () => Promise<void>): { disabled: boolean; onClick: () => void } => ({
    disabled: blocked || working.value,
    onClick(): void {
      working.value = true;
      work().catch(notifyError).finally(() => working.value = false);
    },
  });
  const pack = action(async () => download(`${eventName()}.zip`, await packZip(parts)));
  return (
    <>
      <Panel
        title="Briefing"
        about="The map, the rules in a driver's words, tyres, stop times, and what to install and type."
      >
        <div class="row">
          <Button
            icon={Printer}
            {...action(async () => download(BRIEFING_FILE, briefingPage(await briefing(parts))))}
          >
            Download as a page
          </Button>
          <Button
            icon={Copy}
            {...action(async () => copyText(briefingText(await briefing(parts)), "the briefing"))}
          >
            Copy for a chat
          </Button>
        </div>
      </Panel>
      <Panel
        title="Players' pack"
        about="One zip with the briefing, the files, and where each goes. Dropped on Pitwall, it opens the event and says which installed files differ."
      >
        {choices.map(({ part, changed }) => (
          <Toggle
            key={part}
            label={`${KINDS[part].title}${changed ? "" : " (unchanged)"}`}
            checked={parts.has(part)}
            onChange={(on) => ticked.value = { ...ticked.peek(), [part]: on }}
          />
        ))}
        {held?.map((part) => (
          <Callout key={part} tone="error">
            {KINDS[part].title}: the game would not take this file as written. Mend its errors, or
            leave it out.
          </Callout>
        ))}
        <div class="row">
          <Button
            icon={Download}
            variant="primary"
            {...pack}
            disabled={pack.disabled || held?.length !== 0}
          >
            Download the pack
          </Button>
        </div>
      </Panel>
    </>
  );
}

function LinkPanel({ choices }: { choices: readonly PackChoice[] }): JSX.Element {
  const { fragment, missing } = link(choices);
  const address = new URL(`rules${fragment}`, document.baseURI).href;
  return (
    <Panel
      title="Share link"
      about="It carries the rules, the race settings and the track's name itself, so no server stores them."
    >
      <div class="row rules-link">
        <div class="field-box">
          <input
            readOnly
            aria-label="Share link"
            value={address}
            onFocus={(event) => event.currentTarget.select()}
          />
        </div>
        <Button icon={Link} onClick={() => copyText(address, "the link")}>Copy the link</Button>
      </div>
      {missing.length > 0 && (
        <Callout tone="warning">
          A link cannot carry{" "}
          {listInWords(missing)}. Whoever opens it is told so. The pack has everything.
        </Callout>
      )}
      {isLocal && (
        <small>
          This address is your own machine's. Others put their Pitwall's address in front of /rules.
        </small>
      )}
    </Panel>
  );
}

export default function HandOutDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const tab = useSignal<typeof TABS[number]["id"]>("players");
  const { round } = workspace.contents.value;
  useLayoutEffect(() => {
    onlyOpenEvent.value = round !== undefined;
    return () => void (onlyOpenEvent.value = false);
  }, []);
  const isSeason = servedRounds.value.length > 0;
  const { value: choices, error } = useLoaded(packChoices, [isSeason]);
  const errors = policyErrors.value;
  const scopes = [
    { value: false, label: "The whole season" },
    { value: true, label: round === undefined ? "The open event" : `Round ${round + 1}` },
  ];
  return (
    <Dialog title="Hand out the event" wide onClose={onClose}>
      <div class="fields">
        {!isSeason && <EventName label="Name of the event" />}
        {season.value.rounds.length > 0 && (
          <Segmented
            label="Hand out"
            options={scopes}
            value={onlyOpenEvent.value}
            onChange={(to) => onlyOpenEvent.value = to}
          />
        )}
      </div>
      {errors.length > 0 && <p>The game would not run these rules as written. Mend them first.</p>}
      <FindingList findings={errors} onFix={fixPolicy} />
      {!isSeason && <RaceLengthOffer />}
      <Tabs label="For whom" tabs={TABS} value={tab.value} onChange={(to) => tab.value = to} />
      <div role="tabpanel" class="stack">
        {tab.value === "server" ? <ServerPanel /> : (
          <>
            {!!error && <Callout tone="error">{messageOf(error)}</Callout>}
            {choices && <ForPlayers choices={choices} blocked={errors.length > 0} />}
            {choices && !isSeason && errors.length === 0 && <LinkPanel choices={choices} />}
          </>
        )}
      </div>
    </Dialog>
  );
}
