// Proofs and suggestions take seconds of driving, so they run off the page's thread.
import { expose } from "comlink";
import type { TrackCheck } from "../../checks/track/check-track.ts";
import { suggestPits } from "../../checks/track/suggest-pits.ts";
import type { Track } from "../../formats/track/track.ts";
import { type Difficulty, readTuning } from "../../formats/tuning/tuning.ts";
import type { NamedText } from "../../lib/text.ts";
import type { OnProgress } from "../../sim/on-progress.ts";
import { type PitProof, provePits } from "../../sim/pits/proof.ts";
import type { Suggestions } from "../../sim/pits/suggest.ts";
import type { RaceItem } from "../../sim/race/pickup.ts";

export interface ProofInput {
  track: Track;
  items: RaceItem[];
  tuning: NamedText;
  difficulty: Difficulty;
}

type SuggestInput = Omit<TrackCheck, "tuning"> & { tuning: NamedText };

const assistant = {
  prove(
    { track, items, tuning: { text, file }, difficulty }: ProofInput,
    onProgress: OnProgress,
  ): PitProof[] {
    return provePits(track, items, { tuning: readTuning(text, file), difficulty }, onProgress);
  },

  suggest({ tuning: { text, file }, ...input }: SuggestInput, onProgress: OnProgress): Suggestions {
    return suggestPits({ ...input, tuning: readTuning(text, file) }, { onProgress });
  },
};

export type Assistant = typeof assistant;

expose(assistant);
