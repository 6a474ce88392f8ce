import { checkTuningFile } from "../../checks/tuning/check-tuning.ts";
import { builtInTuning, builtInTuningText } from "../../formats/tuning/built-in.ts";
import { carryTuning } from "../../formats/tuning/carry.ts";
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import { readKartLayer, readTuning } from "../../formats/tuning/tuning.ts";
import { typedResponseCurve } from "../../formats/tuning/typed-text.ts";
import { decodeText } from "../../lib/encoding.ts";
import { applyChanges } from "../../lib/text.ts";
import { mutationTest } from "../support/mutation.ts";
import { packedTuning } from "../tuning/support.ts";

/** One difficulty and one class, so that most corruptions land in the tyres. */
function shortened(text) {
  return text.replace(
    /<characteristic name="(?:casual|medium|hard|h\w+|mono\w+|handicap.*?)">.*?<\/characteristic>/gs,
    "",
  );
}

const tunings = () => [builtInTuningText(), packedTuning().text].map(shortened);

mutationTest("the tuning reader", tunings, (bytes) => {
  kartStats(readTuning(decodeText(bytes), "t.xml"));
}, 0.15);

mutationTest("the tuning's checks and their fixes", tunings, (bytes) => {
  const text = decodeText(bytes);
  for (const { fix } of checkTuningFile(text, "t.xml")) applyChanges(text, fix?.changes ?? []);
}, 0.02);

const clean = readTuning(shortened(builtInTuningText()));

mutationTest("carrying a tuning", tunings, (bytes) => {
  const tuning = readTuning(decodeText(bytes), "t.xml");
  const [source, target] = bytes.length % 2 ? [tuning, clean] : [clean, tuning];
  applyChanges(target.text, carryTuning(source, target, "compounds").changes);
}, 0.02);

mutationTest(
  "a kart's own layer",
  () => ['<kart><engine max-speed="*1.1"/><turn radius="0:2 9:4"/></kart>'],
  (bytes) =>
    kartStats(builtInTuning(), { extraLayers: [readKartLayer(decodeText(bytes), "kart.xml")] }),
  0.15,
);

mutationTest(
  "a pasted curve",
  () => ["Life\tFactor\n0\t0,4\n100\t1.2", "SOFT, 0:0.4 100:1.2;"],
  (bytes) => typedResponseCurve(decodeText(bytes)),
);
