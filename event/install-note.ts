// The note for whoever installs a pack: where each file goes, and how the race is started.
import { DATA_FILES } from "../formats/installation.ts";
import type { Policy } from "../formats/policy/policy.ts";
import {
  ONLINE_LIMIT,
  policyCommand,
  presetCommand,
  writePolicy,
} from "../formats/policy/write.ts";
import {
  allocationText,
  DIFFICULTY_LABELS,
  FUEL_MODES,
  RACE_MODES,
} from "../formats/race-settings.ts";
import { DATA_FOLDER, type EventPack, RULES_FOLDER, trackFolder } from "./pack.ts";

export const NOTE_FILE = "README.txt";

function fileNotes({ policy, data, tracks }: EventPack): string[] {
  const gameData = "  Goes over the same path in the game's own folder, on every machine that " +
    "races. Keep a copy of the old file, and restart the game.";
  const addOns = [
    "  Goes in the game's add-ons folder, on every machine that races:",
    "    Linux    ~/.local/share/supertuxkart/addons/tracks/",
    "    Windows  %APPDATA%\\supertuxkart\\addons\\tracks\\",
    "    macOS    ~/Library/Application Support/SuperTuxKart/Addons/tracks/",
  ];
  return [
    RULES_FOLDER + policy.name,
    "  Goes in the rules folder of whoever starts the race:",
    "    Linux    ~/.config/supertuxkart/config-TME/rules/",
    "    Windows  %APPDATA%\\supertuxkart\\config-TME\\rules\\",
    "    macOS    ~/Library/Application Support/SuperTuxKart/config-TME/rules/",
    ...data.keys().flatMap((kind) => [DATA_FOLDER + DATA_FILES[kind], gameData]),
    ...tracks.filter(({ files }) => files.size > 0).map(trackFolder)
      .flatMap((folder) => [folder, ...folder.startsWith(DATA_FOLDER) ? [gameData] : addOns]),
  ];
}

function commandNotes(policy: Policy, fileName: string): string[] {
  const offline = `Offline, choose ${fileName} under Rules on the track screen.`;
  if (writePolicy(policy).length > ONLINE_LIMIT) return [offline, "It is too long to use online."];
  return [
    offline,
    "Online, get hammer rights with /power, then type this in the lobby before every race:",
    `  ${presetCommand(fileName)}`,
    "or, without the file:",
    `  ${policyCommand(policy)}`,
  ];
}

/** `offered` counts the compounds that players can choose. */
export function installNote(pack: EventPack, policy: Policy, offered: number): string {
  const { name, settings } = pack;
  return [
    name,
    "",
    "WHERE THE FILES GO",
    ...fileNotes(pack),
    "",
    "STARTING THE RACE",
    ...commandNotes(policy, pack.policy.name),
    "",
    "SET THESE IN THE GAME (a server has them in its config, which is in the server pack)",
    `  ${RACE_MODES[settings.mode]}, ${settings.laps} laps${
      settings.reverse ? " in reverse" : ""
    }, ${DIFFICULTY_LABELS[settings.difficulty]}`,
    `  Fuel: ${FUEL_MODES[settings.fuelMode].label}`,
    `  Global powerups: ${settings.globalPowerups ? "On" : "Off"}`,
    `  Tyre allocation as text: ${allocationText(settings, offered)}`,
    ...settings.allocationPenalties ? ['  In data/stk_config.xml: alloc-penalties="true"'] : [],
    "",
    "Drop this zip on Pitwall to open the event, and to learn which of your installed files differ.",
    "",
  ].join("\r\n");
}
