import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { builtInTuningText } from "../../formats/tuning/built-in.ts";
import { findProgram } from "../../server/play/program.ts";
import { copyOfTracks, runCli } from "../support/cli.ts";
import { GAME, testWith } from "../support/needs.ts";
import { standIn } from "./stand-in.ts";

testWith(
  ["game", "program"],
  "play --headless races the demo, and says what is left out",
  async () => {
    const { code, json } = await runCli(
      "play",
      "demo",
      "--headless",
      "--laps=2",
      "--game",
      GAME,
      "--json",
    );
    assert.deepEqual([code, json.finished, json.findings, json.build], [0, true, [], "stock"]);
    assert.equal(json.lapTimes.length, 2);
    assert.match(json.leftOut[0], /stock game.*4 changers and pumps/);
  },
);

testWith(
  ["game", "program"],
  "the game's log becomes located findings, with the cause",
  async () => {
    using game = copyOfTracks("olivermath");
    const scene = game.join("tracks/olivermath/scene.xml");
    const text = readFileSync(scene, "utf8");
    const lineOf = (part) => text.slice(0, text.indexOf(part)).split("\n").length;
    const findingsWith = async (ids) => {
      const edited = text.replace('other-ids="2"', ids).replace('<library name="', "$&gone");
      Deno.writeTextFileSync(scene, edited);
      const { code, json } = await runCli(
        "play",
        scene,
        "--headless",
        "--laps=1",
        "--game",
        GAME,
        "--json",
      );
      assert.deepEqual([code, json.finished, json.findings[0].file], [1, false, scene]);
      return json.findings.map(({ rule, line }) => [rule, line]);
    };
    const [check, library] = ['other-ids="2"', '<library name="'].map(lineOf);
    assert.deepEqual(await findingsWith('other-ids="1"'), [
      ["game-no-laps", check],
      ["lap-ring-broken", check],
      ["game-complains", library],
    ]);
    assert.equal((await findingsWith('other-ids="17000000"'))[0][0], "game-crashed");
  },
);

Deno.test("the mod gets the event's files in a scratch folder, offline, and the install is untouched", async () => {
  const tuning = builtInTuningText();
  using game = standIn("", {
    "data/kart_characteristics.xml": tuning,
    "edited.xml": `${tuning}\n\n`,
  });
  const { code, json } = await runCli(
    ...["play", "demo", "--program", game.join("bin/supertuxkart"), "--json"],
    ...["--characteristics", game.join("edited.xml"), "--policy=tt", "--laps=7", "--reverse"],
  );
  assert.deepEqual([code, json.finished, json.build], [0, true, "mod"]);
  assert.match(json.leftOut[0], /item policy only from its own race setup screen/);
  const given = game.read("arguments").split("\n");
  for (const wanted of ["--laps=7", "--reverse", "--difficulty=4"]) {
    assert.ok(given.includes(wanted));
  }
  const dataFile = (folder) => readFileSync(game.join(folder, "kart_characteristics.xml"), "utf8");
  assert.deepEqual([dataFile("seen/data"), dataFile("data")], [`${tuning}\n\n`, tuning]);
  assert.match(game.read("seen/config/config-TME/config.xml"), /<enable_internet value="2"/);
  assert.deepEqual(readdirSync(game.join("seen/config/config-TME/rules")), ["pitwall.xml"]);
  assert.equal(existsSync(game.read("home")), false);
});

Deno.test("at the time limit the game is ended, also behind a script that started it", async () => {
  using game = standIn('sleep 600 & echo $! > "$(dirname "$0")/child"; wait');
  const { code, json } = await runCli(
    "play",
    "demo",
    "--headless",
    "--time-limit=2",
    "--game",
    game.path,
    "--json",
  );
  assert.deepEqual([code, json.finished, json.findings[0].rule], [1, false, "game-time-limit"]);
  const state = `/proc/${game.read("bin/child")}/stat`;
  assert.ok(!existsSync(state) || /\) Z/.test(readFileSync(state, "utf8")));
});

Deno.test("a program is found beside its data before PATH, and a wrong name is refused", async () => {
  using game = standIn("");
  using other = standIn("");
  assert.equal(
    findProgram(undefined, [game.join("data")], other.join("bin")),
    game.join("bin/supertuxkart"),
  );
  assert.equal(
    findProgram(undefined, [game.join("a/b/c/d/e")], other.join("bin")),
    other.join("bin/supertuxkart"),
  );
  const { code, json } = await runCli(
    "play",
    "demo",
    "--program",
    game.join("data/stk_config.xml"),
    "--json",
  );
  assert.deepEqual([code, json.message], [2, "It is not a program that can be run."]);
});
