import { readReplay } from "../../formats/replay.ts";
import { decodeText } from "../../lib/encoding.ts";
import { replayText } from "../replay/samples.ts";
import { mutationTest } from "../support/mutation.ts";

mutationTest(
  "the replay reader",
  () => [3, 4, 5].map((version) => replayText(version)),
  (bytes) => readReplay(decodeText(bytes), "lap.replay"),
);
