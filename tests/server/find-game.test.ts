import assert from "node:assert/strict";
import { findGame, installedTracks } from "../../server/find-game.ts";
import { temporaryFolder, writeFiles } from "../support/cli.ts";

for (
  const [os, data, addons, rules] of [
    [
      "linux",
      ".local/share/supertuxkart/data",
      ".local/share/supertuxkart/addons",
      ".config/supertuxkart",
    ],
    [
      "windows",
      "Programs/SuperTuxKart TME/data",
      "AppData/Roaming/supertuxkart/addons",
      "AppData/Roaming/supertuxkart",
    ],
    [
      "darwin",
      "Applications/SuperTuxKart.app/Contents/Resources/data",
      "Library/Application Support/SuperTuxKart/Addons",
      "Library/Application Support/SuperTuxKart",
    ],
  ]
) {
  Deno.test(`the game, its add-ons and its rules are found in their usual places on ${os}`, () => {
    using home = temporaryFolder();
    writeFiles(home.path, {
      [`${data}/tracks/one/track.xml`]: "",
      [`${addons}/tracks/Two/track.xml`]: "",
    });
    const game = findGame([], { HOME: home.path, ProgramFiles: home.join("Programs") }, os);
    assert.deepEqual(game.roots, [home.join(data)]);
    assert.deepEqual([...installedTracks(game).keys()].sort(), ["addon_Two", "one"]);
    assert.equal(game.rules, home.join(rules, "config-TME/rules"));
  });
}

Deno.test("a source checkout has two data roots, named by option or by variable", () => {
  using folder = temporaryFolder();
  writeFiles(folder.path, {
    "stk-code/data/powerup.xml": "",
    "stk-assets/tracks/one/track.xml": "",
  });
  const roots = [folder.join("stk-code/data"), folder.join("stk-assets")];
  const env = { HOME: folder.path };
  assert.deepEqual(findGame([folder.join("stk-code")], env).roots, roots);
  assert.deepEqual(findGame(roots, env).roots, roots);
  assert.deepEqual(
    findGame([], { ...env, SUPERTUXKART_DATADIR: folder.join("stk-code") }).roots,
    roots,
  );
});

Deno.test("a named folder that is not the game's is refused, not passed over", () => {
  using folder = temporaryFolder();
  assert.throws(() => findGame([folder.path], {}), /not the game's data folder/);
  assert.throws(() => findGame([folder.join("gone")], {}), /no such folder/);
});
