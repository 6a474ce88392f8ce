import { Play } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { openDrive } from "../../drive/request.ts";
import { eventOf } from "../../editor/event.ts";
import { composerOf } from "../../editor/rules/composer.ts";
import { policyOf } from "../../editor/rules/policy.ts";
import { describeLaps, describeSection } from "../../formats/policy/describe.ts";
import { withInputForbidden } from "../../formats/policy/section-edits.ts";
import { isInOrder, startRange } from "../../formats/policy/timeline-edits.ts";
import { forbids, hasRule, INPUT_NAMES, INPUT_TABLE } from "../../formats/policy/vocabulary.ts";
import { Button } from "../ui/Button.tsx";
import { NumberField, Toggle } from "../ui/Field.tsx";
import { Fold, Panel } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";
import { PaceCarDiagram } from "./PaceCarDiagram.tsx";
import { PoolEditor } from "./PoolEditor.tsx";
import { FieldFindings, RuleField, SectionNumber } from "./section-fields.tsx";

const { policy } = policyOf(workspace);
const { raceSettings } = eventOf(workspace);
const { changeSection, moveStart, selectedIndex, selectedSection } = composerOf(workspace);

const FOLLOWS = { own: "by each kart's lap", leader: "by the leader's lap" };

interface GroupProps {
  title: string;
  follows: keyof typeof FOLLOWS;
  children: ComponentChildren;
}

function Group({ title, follows, children }: GroupProps): JSX.Element {
  return (
    <div class="rules-group" role="group" aria-label={title}>
      <div class="row spread">
        <h3>{title}</h3>
        <small>{FOLLOWS[follows]}</small>
      </div>
      {children}
    </div>
  );
}

function ForbiddenControls(): JSX.Element {
  const section = selectedSection.value;
  return (
    <Group title="Forbidden controls" follows="own">
      <div class="rules-pairs">
        {INPUT_NAMES.map((input) => {
          const label = `No ${INPUT_TABLE[input].label.toLowerCase()}`;
          const change = (on: boolean): void =>
            changeSection(
              `Turn “${label}” ${on ? "on" : "off"}`,
              withInputForbidden(section, input, on),
            );
          return (
            <Toggle
              key={input}
              label={label}
              help={INPUT_TABLE[input].help}
              checked={forbids(section, input)}
              onChange={change}
            />
          );
        })}
      </div>
      <FieldFindings field="inputs" />
    </Group>
  );
}

function StartField({ index }: { index: number }): JSX.Element {
  const [least, most] = startRange(policy.value, index, raceSettings.value.laps);
  return (
    <NumberField
      label="First lap"
      hideLabel
      unit="is its first lap"
      whole
      min={least + 1}
      max={most + 1}
      value={selectedSection.value.startLap + 1}
      onChange={(lap) => moveStart(index, lap - 1)}
    />
  );
}

function ItemGroup(): JSX.Element {
  const section = selectedSection.value;
  const rare = ["clear", "cap", "redraw", "automaticWeights"] as const;
  return (
    <Group title="Items" follows="own">
      <RuleField rule="perLap" />
      <RuleField rule="lump" />
      <PoolEditor />
      <Fold title="More item rules" open={rare.some((rule) => hasRule(section, rule)) || undefined}>
        {rare.map((rule) => <RuleField key={rule} rule={rule} />)}
      </Fold>
      <FieldFindings field="other" />
    </Group>
  );
}

export function SectionForm(): JSX.Element {
  const [index, section] = [selectedIndex.value, selectedSection.value];
  const { laps } = raceSettings.value;
  const raced = section.startLap >= 0 && section.startLap < laps;
  const actions = (
    <>
      {index > 0 && isInOrder(policy.value) && <StartField index={index} />}
      <Button
        icon={Play}
        disabled={!raced}
        onClick={() => openDrive({ mode: "test", lap: section.startLap + 1 })}
      >
        Drive it
      </Button>
    </>
  );
  return (
    <Panel
      class="rules-section"
      title={`Section ${index + 1}: ${describeLaps(policy.value, index, laps).toLowerCase()}`}
      about={describeSection(section)}
      actions={actions}
    >
      <FieldFindings field="startLap" />
      <div class="rules-groups" key={index}>
        <div class="stack">
          <Group title={section.startLap === 0 ? "Rolling start" : "Restart"} follows="leader">
            <RuleField rule="paceCar">
              <PaceCarDiagram section={section} />
            </RuleField>
          </Group>
          <Group title="Tyres, fuel and pits" follows="own">
            <div class="rules-pairs">
              <div class="rules-rule">
                <SectionNumber name="wearMultiplier" />
              </div>
              <div class="rules-rule">
                <SectionNumber name="fuelMultiplier" />
              </div>
            </div>
            <RuleField rule="pitTime" />
            <RuleField rule="nitroRefill" />
          </Group>
          <ForbiddenControls />
        </div>
        <div class="stack">
          <ItemGroup />
          <Group title="On the track" follows="leader">
            {(["noBoxes", "boxOverride", "noBananas", "noNitro", "ghosts", "blueFlags"] as const)
              .map((rule) => <RuleField key={rule} rule={rule} />)}
          </Group>
        </div>
      </div>
    </Panel>
  );
}
