import { useSignal } from "@preact/signals";
import { FileUp } from "lucide-preact";
import type { JSX } from "preact";
import { openFile } from "../../editor/opening.ts";
import { oddsOf } from "../../editor/rules/odds-file.ts";
import { BUILT_IN_ODDS } from "../../formats/odds/odds.ts";
import { type ListName, readOddsFile, tablesOf, WEIGHT_LISTS } from "../../formats/odds/read.ts";
import { decodeText } from "../../lib/encoding.ts";
import { readPickedFile } from "../../lib/files.ts";
import { LIMITS } from "../../lib/limits.ts";
import { Button, FileButton } from "../ui/Button.tsx";
import { Callout, FindingList } from "../ui/Feedback.tsx";
import { NumberField, SelectField } from "../ui/Field.tsx";
import { Panel } from "../ui/Layout.tsx";
import { documents, workspace } from "../workspace.ts";
import { OddsByRank } from "./OddsByRank.tsx";
import { OddsRowEditor } from "./OddsRowEditor.tsx";
import "./odds.css";

const { editedOdds, fixOdds, oddsFile, oddsFindings } = oddsOf(workspace);

const USUAL_FIELD = 8;

async function openOddsFile([picked]: File[]): Promise<void> {
  const file = await readPickedFile(picked);
  readOddsFile(decodeText(file.bytes), file.name);
  openFile(workspace, "odds", file);
}

function Source(): JSX.Element {
  const open = documents.odds.value;
  const findings = oddsFindings.value;
  const isStockInstall = !!open?.address && !!oddsFile.value?.stockLayout;
  const actions = (
    <>
      {isStockInstall && (
        <Button
          small
          onClick={() => findings.filter(({ fix }) => fix).slice(0, 1).forEach(fixOdds)}
        >
          Convert a copy of it
        </Button>
      )}
      <FileButton small icon={FileUp} accept=".xml" onFiles={openOddsFile}>
        Open powerup.xml
      </FileButton>
    </>
  );
  return (
    <>
      <Callout actions={actions}>
        {!editedOdds.value.document.builtIn
          ? `Editing ${open!.name}. Saving changes only the weights that you change.`
          : "These are the mod's default odds. Change them here, and Save gives a whole powerup.xml."}
        {isStockInstall &&
          " The game installed here is the stock one, whose file the mod cannot load."}
      </Callout>
      {!isStockInstall && <FindingList findings={findings} onFix={fixOdds} located />}
    </>
  );
}

export default function OddsTab(): JSX.Element {
  const chosen = useSignal<ListName>("race-weight-list");
  const karts = useSignal(USUAL_FIELD);
  const lists = editedOdds.value.lists;
  const list = lists.find(({ name }) => name === chosen.value) ?? lists.at(0);
  const leaderApart = list?.name === "ftl-weight-list";
  const choices = (
    <>
      {list && (
        <SelectField
          label="Mode"
          hideLabel
          value={list.name}
          options={lists.map(({ name }) => ({ value: name, label: WEIGHT_LISTS[name] }))}
          onChange={(name) => chosen.value = name}
        />
      )}
      <NumberField
        label="Karts in the race"
        hideLabel
        unit="karts"
        whole
        min={1}
        max={LIMITS.karts}
        value={karts.value}
        onChange={(count) => karts.value = count}
      />
    </>
  );
  return (
    <>
      <Source />
      <div class={list ? "odds-columns" : "stack"}>
        <Panel title="What a box gives" about="The chance for each position." actions={choices}>
          <OddsByRank
            tables={list ? tablesOf(list) : BUILT_IN_ODDS.tables}
            karts={karts.value}
            leaderApart={leaderApart}
          />
        </Panel>
        {list && <OddsRowEditor key={list.name} list={list} karts={karts.value} />}
      </div>
    </>
  );
}
