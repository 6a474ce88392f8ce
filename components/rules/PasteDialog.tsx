import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { composerOf } from "../../editor/rules/composer.ts";
import { policyOf } from "../../editor/rules/policy.ts";
import { chooseNumbering, type Numbering } from "../../formats/policy/read-string.ts";
import { findPolicyString, readPastedPolicy } from "../../formats/policy/read.ts";
import { attempt, InputError, readOr } from "../../lib/problem.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { workspace } from "../workspace.ts";
import { NumberingChoice, ReadingSummary } from "./ReadingSummary.tsx";
import { SectionSentences } from "./SectionSentences.tsx";

const { replacePolicy } = composerOf(workspace);
const { policyReading, policyText } = policyOf(workspace);

/** A string that cannot be read is offered for mending. */
function startingText(): string {
  if (policyReading.peek()) return "";
  return readOr(() => findPolicyString(policyText.peek(), "").attribute.value, "");
}

export default function PasteDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const id = useId();
  const text = useSignal(startingText());
  const numbering = useSignal<Numbering | undefined>(undefined);
  const result = text.value.trim() ? attempt(() => readPastedPolicy(text.value)) : null;
  const asRead = result instanceof InputError ? null : result;
  const reading = asRead && chooseNumbering(asRead, numbering.value);
  const use = (): void => {
    replacePolicy("Paste a policy", reading!.policy);
    onClose();
  };
  const footer = (
    <Button variant="primary" disabled={!reading || !!reading.otherReading} onClick={use}>
      Use this policy
    </Button>
  );
  return (
    <Dialog title="Paste a policy" footer={footer} onClose={onClose}>
      <div class="field">
        <label for={id} class="field-label">
          A policy string, an /itempolicy command or the text of a policy file
        </label>
        <textarea
          id={id}
          class="rules-paste"
          rows={4}
          autofocus
          spellcheck={false}
          value={text.value}
          onInput={(event) => text.value = event.currentTarget.value}
        />
      </div>
      <div class="stack" aria-live="polite">
        {result instanceof InputError && <Callout tone="error">{result.problem.message}</Callout>}
        {asRead?.otherReading && (
          <NumberingChoice
            reading={asRead}
            value={numbering.value}
            onChange={(to) => numbering.value = to}
          />
        )}
        {reading && !reading.otherReading && (
          <>
            <ReadingSummary reading={reading} />
            <SectionSentences policy={reading.policy} />
          </>
        )}
      </div>
    </Dialog>
  );
}
