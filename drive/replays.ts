import { trackIdent } from "../editor/track/loaded-track.ts";
import { readPickedFile } from "../editor/user-files.ts";
import { readReplay, type Replay } from "../formats/replay.ts";
import { isSameTrack } from "../formats/track/ident.ts";
import { decodeText } from "../lib/encoding.ts";
import { LIMITS } from "../lib/limits.ts";
import { InputError } from "../lib/problem.ts";
import { raceCourse } from "./open-session.ts";

/** Refuses a replay that would not follow the road of the open event. */
export async function openReplay(file: File): Promise<Replay> {
  const { name, bytes } = await readPickedFile(file, LIMITS.replayCharacters);
  const replay = readReplay(decodeText(bytes), name);
  const refusal = (message: string): InputError => new InputError({ file: name, message });
  if (!isSameTrack(replay.track, trackIdent.peek())) {
    throw refusal(`It was driven on “${replay.track}”. Open that track first.`);
  }
  if (replay.reverse !== raceCourse.peek()?.reverse) {
    throw refusal("It was driven the other way round. Change the direction first.");
  }
  return replay;
}
