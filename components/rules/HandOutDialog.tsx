import { useSignal } from "@preact/signals";
import { Download, Link, Printer } from "lucide-preact";
import type { JSX } from "preact";
import { handOutOf, type PackPart } from "../../editor/hand-out.ts";
import { KINDS } from "../../editor/kinds.ts";
import { policyOf } from "../../editor/rules/policy.ts";
import { SHEET_FILE } from "../../event/briefing.ts";
import { EventName } from "../shell/EventName.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Callout, FindingList } from "../ui/Feedback.tsx";
import { Toggle } from "../ui/Field.tsx";
import { Panel } from "../ui/Layout.tsx";
import { useLoaded } from "../ui/use-loaded.ts";
import { copyText, download, isLocal, notifyError, workspace } from "../workspace.ts";

const { fixPolicy, policyErrors } = policyOf(workspace);
const { currentPackZip, currentRulesSheet, linkFragment, packChoices, unfitParts } = handOutOf(
  workspace,
);

function PackPanel({ blocked }: { blocked: boolean }): JSX.Element {
  const { value: choices } = useLoaded(packChoices, []);
  const ticked = useSignal<Partial<Record<PackPart, boolean>>>({});
  const parts = new Set(
    choices?.filter(({ part, changed }) => ticked.value[part] ?? changed).map(({ part }) => part),
  );
  const { value: unfit, error } = useLoaded(unfitParts, []);
  const held = error ? [] : unfit?.filter((part) => parts.has(part));
  const downloadPack = (): Promise<void> =>
    currentPackZip(parts).then((zip) => download(`${workspace.contents.peek().name}.zip`, zip))
      .catch(notifyError);
  return (
    <Panel
      title="Event pack"
      about="One zip with the rules, a note on where each file goes and what to type, and a rules sheet for players. Dropping it on Pitwall restores the event."
    >
      {choices?.map(({ part, changed }) => (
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
          disabled={blocked || held?.length !== 0 || !choices}
          onClick={downloadPack}
        >
          Download the pack
        </Button>
        <Button
          icon={Printer}
          disabled={blocked}
          onClick={() => download(SHEET_FILE, currentRulesSheet())}
        >
          Rules sheet only
        </Button>
      </div>
    </Panel>
  );
}

function LinkPanel(): JSX.Element {
  const link = new URL(`rules${linkFragment()}`, document.baseURI).href;
  return (
    <Panel
      title="Share link"
      about="It carries the rules and race settings itself, so no server stores them. It opens as a new event."
    >
      <div class="row rules-link">
        <div class="field-box">
          <input
            readOnly
            aria-label="Share link"
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
        </div>
        <Button icon={Link} onClick={() => copyText(link, "the link")}>Copy the link</Button>
      </div>
      {isLocal && (
        <small>
          This address is your own machine's. Others put their Pitwall's address in front of /rules.
        </small>
      )}
    </Panel>
  );
}

export default function HandOutDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const errors = policyErrors.value;
  return (
    <Dialog title="Hand out the event" onClose={onClose}>
      <EventName label="Name of the event" />
      {errors.length > 0 && <p>The game would not run these rules as written. Mend them first.</p>}
      <FindingList findings={errors} onFix={fixPolicy} />
      <PackPanel blocked={errors.length > 0} />
      {errors.length === 0 && <LinkPanel />}
    </Dialog>
  );
}
