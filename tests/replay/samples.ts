/** A replay of two rows: at rest, then 50 m on with nitro and red sparks. */
export function replayText(version, track = "demo") {
  const since = (first, text) => version >= first ? [text] : [];
  const row = (motion, effects) =>
    [
      motion,
      "0.29 0.29 0.29 0.29",
      ...since(4, "0 0 0 0 0 0 0"),
      effects,
      ...since(5, "0"),
      "0",
      ...since(5, "900 800 100 2"),
    ].join(" ");
  return [
    `version: ${version}`,
    ...since(4, "stk_version: git"),
    "kart: tux Zo&#xEB; B",
    ...since(4, "kart_color: 0.5"),
    "kart_list_end",
    "reverse: 0",
    "difficulty: 3",
    ...since(4, "mode: time-trial"),
    `track: ${track}`,
    "laps: 1",
    "min_time: 2.5",
    ...since(4, "replay_uid: 2716151279532801694"),
    "size: 2",
    row("0  1 0.3 0  0 0 0 1  0 0", "0 0 0 0"),
    row("2.5  1 0.3 50  0 0 0 1  20 -1", "800 0 2000 1"),
    "",
  ].join("\n");
}
