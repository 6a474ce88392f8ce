import { readLane } from "../../lane/description.ts";
import { laneInstances } from "../../lane/track.ts";
import { decodeText } from "../../lib/encoding.ts";
import { fixture } from "../pack/samples.ts";
import { mutationTest } from "../support/mutation.ts";

mutationTest("a lane's description", () => [fixture("lane-v1.txt")], (bytes) => {
  laneInstances(readLane(decodeText(bytes)));
});
