import { Copy } from "lucide-preact";
import type { JSX } from "preact";
import { composerOf } from "../../editor/rules/composer.ts";
import { policyOf } from "../../editor/rules/policy.ts";
import { policyNameProblem } from "../../formats/policy/edit-file.ts";
import * as write from "../../formats/policy/write.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, FindingList } from "../ui/Feedback.tsx";
import { Fold, Panel } from "../ui/Layout.tsx";
import { copyText, workspace } from "../workspace.ts";

const { selectSection } = composerOf(workspace);
const { fixEverywhere, foldedFindings, policy, policyErrors, policyFileName } = policyOf(workspace);

function Commands(): JSX.Element {
  const string = write.writePolicy(policy.value);
  const faulty = policyErrors.value.some(({ section }) => section !== undefined);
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
    <Panel title="For the game" about="Copy a command for a server's lobby.">
      <div class="row">
        {copyButton("/itempolicy", write.policyCommand(policy.value), "the command", unsendable)}
        {copyButton(
          "/itempolicypreset",
          write.presetCommand(policyFileName.value),
          "the command, which needs the saved file",
          unsendable || policyNameProblem(policyFileName.value) !== undefined,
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
  const findings = foldedFindings.value;
  const ofWhole = findings.filter(({ section }) => section === undefined);
  return (
    <Panel title="Checks">
      {findings.every(({ severity }) => severity === "note") && (
        <Callout tone="good">The game will run these rules as they are shown.</Callout>
      )}
      <FindingList
        findings={ofWhole.filter(({ severity }) => severity !== "note")}
        onFix={fixEverywhere}
      />
      <FindingList
        findings={findings.filter(({ section }) => section !== undefined)}
        onShow={({ section }) => selectSection(section!)}
        onFix={fixEverywhere}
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
