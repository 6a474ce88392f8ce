import { Copy } from "lucide-preact";
import type { JSX } from "preact";
import { copyText } from "../../editor/clipboard.ts";
import { selectSection } from "../../editor/rules/composer.ts";
import { policy, policyFileName } from "../../editor/rules/policy.ts";
import { fixPolicy, policyFaults, policyFindings } from "../../editor/rules/policy-findings.ts";
import { raceSettings } from "../../editor/rules/settings.ts";
import * as write from "../../formats/policy/write.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, FindingList } from "../ui/Feedback.tsx";
import { Fold, Panel } from "../ui/Layout.tsx";

function LengthMeter({ length }: { length: number }): JSX.Element {
  const over = length > write.ONLINE_LIMIT;
  const tone = !over ? "good" : raceSettings.value.online ? "error" : "warning";
  return (
    <div class="rules-length" data-tone={tone}>
      <i style={{ "--share": `${100 * length / write.ONLINE_LIMIT}%` }} />
      <span class="number">
        <b>{length}</b> of the {write.ONLINE_LIMIT} characters that can be sent online
      </span>
    </div>
  );
}

function Commands(): JSX.Element {
  const string = write.writePolicy(policy.value);
  const faulty = policyFaults.value.some(({ section }) => section !== undefined);
  const unsendable = faulty || string.length > write.ONLINE_LIMIT;
  const copyButton = (
    label: string,
    text: string,
    what: string,
    disabled: boolean,
  ): JSX.Element => (
    <Button
      small
      icon={Copy}
      disabled={disabled}
      onClick={() => copyText(text, what)}
    >
      <span class="visually-hidden">Copy</span> {label}
    </Button>
  );
  return (
    <Panel title="For the game" about="Type either command in a server's lobby, or save the file.">
      <LengthMeter length={string.length} />
      <div class="row">
        {copyButton("/itempolicy", write.policyCommand(policy.value), "the command", unsendable)}
        {copyButton(
          "/itempolicypreset",
          write.presetCommand(policyFileName.value),
          "the command, which needs the saved file",
          unsendable,
        )}
        {copyButton("String", string, "the string", faulty)}
      </div>
      <Fold title="Show the string">
        <code class="rules-string">{string}</code>
      </Fold>
    </Panel>
  );
}

function Problems(): JSX.Element {
  const findings = policyFindings.value;
  const ofSections = findings.filter(({ section }) => section !== undefined);
  const ofWhole = findings.filter(({ section }) => section === undefined);
  const serious = (list: typeof findings): typeof findings =>
    list.filter(({ severity }) => severity !== "note");
  return (
    <Panel title="Checks">
      {serious(findings).length === 0 && (
        <Callout tone="good">The game will run these rules as they are shown.</Callout>
      )}
      <FindingList findings={serious(ofWhole)} onFix={fixPolicy} />
      <FindingList
        findings={ofSections}
        onShow={({ section }) => selectSection(section!)}
        onFix={fixPolicy}
      />
      <FindingList findings={ofWhole.filter(({ severity }) => severity === "note")} />
    </Panel>
  );
}

export function GamePanel(): JSX.Element {
  return (
    <div class="stack">
      <Commands />
      <Problems />
    </div>
  );
}
