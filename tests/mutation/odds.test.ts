import { checkOddsFile } from "../../checks/odds/check-odds.ts";
import { readOdds } from "../../formats/odds/read.ts";
import { emptySlot } from "../../formats/powerups.ts";
import { decodeText } from "../../lib/encoding.ts";
import { applyChanges } from "../../lib/text.ts";
import { Boxes } from "../../sim/policy/boxes.ts";
import { oddsFile } from "../odds/samples.ts";
import { mutationTest } from "../support/mutation.ts";

const STOCK = oddsFile().replaceAll("triple=", "multi=");

mutationTest("the odds reader", () => [oddsFile()], (bytes) => {
  new Boxes(readOdds(decodeText(bytes), "powerup.xml"), 4, () => 0.5).open(2, 3, 20, emptySlot());
});

mutationTest("the odds check", () => [oddsFile(), STOCK], (bytes) => {
  const text = decodeText(bytes);
  for (const { fix } of checkOddsFile(text, "powerup.xml")) applyChanges(text, fix?.changes ?? []);
});
