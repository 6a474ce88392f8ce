import { decodeText } from "../../formats/encoding.ts";
import { LIMITS } from "../../formats/limits.ts";
import { InputError } from "../../formats/problem.ts";
import { readReplay, type Replay } from "../../formats/replay.ts";
import { trackIdent } from "../track/loaded-track.ts";
import { readPickedFile } from "../user-files.ts";
import { raceCourse } from "./open-session.ts";

/** An add-on has its folder's name while it is being made, and a prefix once it is installed. */
function plainIdent(ident: string): string {
  return ident.toLowerCase().replace(/^addon_/, "");
}

/** Refuses a replay that would not follow the road of the open event. */
export async function openReplay(file: File): Promise<Replay> {
  const { name, bytes } = await readPickedFile(file, LIMITS.replayCharacters);
  const replay = readReplay(decodeText(bytes), name);
  const refusal = (message: string): InputError => new InputError({ file: name, message });
  if (plainIdent(replay.track) !== plainIdent(trackIdent.peek())) {
    throw refusal(`It was driven on “${replay.track}”. Open that track first.`);
  }
  if (replay.reverse !== raceCourse.peek()?.reverse) {
    throw refusal("It was driven the other way round. Change the direction first.");
  }
  return replay;
}
