import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import * as fc from "fast-check";
import { checkServerConfig } from "../../checks/server/check-config.ts";
import { NORMAL_POLICY } from "../../formats/policy/policy.ts";
import { readPolicy } from "../../formats/policy/read.ts";
import {
  allowsCheat,
  DEFAULT_RACE_SETTINGS,
  readRaceSettings,
} from "../../formats/race-settings.ts";
import { readServerConfig } from "../../formats/server/config.ts";
import { decodeName } from "../../formats/server/names.ts";
import {
  changeRace,
  configuredPolicy,
  configuredSettings,
  configuredTracks,
} from "../../formats/server/race.ts";
import { listCompounds } from "../../formats/tuning/compounds.ts";
import { encodeText } from "../../lib/encoding.ts";
import { applyChanges } from "../../lib/text.ts";
import { newServerConfig, serverFiles } from "../../season/server-files.ts";
import { ENDURANCE } from "../policy/samples.ts";
import { runCli, runCliAt, temporaryFolder } from "../support/cli.ts";

const compounds = listCompounds();
const race = (settings = {}, more = {}) => ({
  ident: "hacienda",
  settings: { ...DEFAULT_RACE_SETTINGS, ...settings },
  policy: NORMAL_POLICY,
  compounds,
  ...more,
});
const valuesOf = ({ text, file }) => readServerConfig(text, file).values;
const config = (lines, file = "cup.xml") => ({
  file,
  text: `<?xml version="1.0"?>\r\n<server-config version="6" >\r\n${lines}\r\n</server-config>\r\n`,
});
const raceIn = (source) => {
  const values = valuesOf(source);
  const [ident] = configuredTracks(values);
  return {
    ident,
    settings: configuredSettings(values),
    policy: configuredPolicy(values),
    compounds,
  };
};
const rulesOf = (source, context) => checkServerConfig(source, context).map(({ rule }) => rule);

Deno.test("a new config is safe, has no findings, and has passwords of its own", () => {
  const [one, other] = [1, 2].map(() => newServerConfig("Cup", [race()], crypto));
  assert.deepEqual(checkServerConfig(one), []);
  const values = valuesOf(one);
  assert.deepEqual(
    ["ban-cheat-tyre", "use-anti-troll-system", "gp-track-count", "store-results", "wan-server"]
      .map((name) => values[name]),
    [true, false, 0, true, false],
  );
  const passwords = [values, valuesOf(other)]
    .flatMap((each) => [each["power-password"], each["power-password-level-2"]]);
  assert.equal(new Set(passwords).size, 4);
  assert.match(passwords.join(""), /^[a-z2-9]{48}$/);
});

Deno.test("any race comes back from its config", () => {
  const settings = fc.record({
    laps: fc.integer({ min: 1, max: 255 }),
    reverse: fc.boolean(),
    difficulty: fc.constantFrom("easy", "casual", "medium", "hard", "best"),
    fuelMode: fc.constantFrom("off", "weightless", "on"),
    allocation: fc.array(fc.integer({ min: -1, max: 9 }), { minLength: 3, maxLength: 3 })
      .map((sets) => [...sets, 0]),
    wildcards: fc.nat(3),
    globalPowerups: fc.boolean(),
    mode: fc.constantFrom("normal", "time-trial"),
  });
  const property = fc.property(settings, fc.string({ unit: "binary" }), (chosen, name) => {
    const wanted = race(chosen, { policy: readPolicy(ENDURANCE) });
    const made = newServerConfig(name, [wanted], crypto);
    assert.deepEqual(raceIn(made), wanted);
    assert.match(made.file, /^\w+\.xml$/);
    assert.doesNotMatch(valuesOf(made)["server-name"], /["<]/);
    assert.equal(decodeName(valuesOf(made)["server-name"]), name);
  });
  fc.assert(property, { seed: 15 });
});

Deno.test("editing a config changes only the settings that the edit is about", () => {
  const { text, file } = config(
    "\t<!-- ours -->\r\n\t<fuel-mode value='2' />\r\n\t<tyre-alloc value=\"2  1 -1\"/>\r\n" +
      '\t<item-policy value="tt"/>',
  );
  const before = raceIn({ text, file });
  assert.deepEqual(changeRace(text, before, before), []);
  const after = { ...before, settings: { ...before.settings, fuelMode: "weightless", laps: 20 } };
  assert.equal(
    applyChanges(text, changeRace(text, before, after)),
    text.replace("'2'", "'1'").replace("</server", '\t<fixed-lap-count value="20"/>\r\n</server'),
  );
});

Deno.test("the game's defaults are reported, and the fixes clear them", () => {
  let source = config('<use-anti-troll-system value="true"/>\r\n<item-preview value="Yes"/>');
  const context = { freshPassword: () => "fresh" };
  assert.deepEqual(
    new Set(rulesOf(source)),
    new Set([
      ...["known-password", "misread-value", "anti-troll", "grand-prix", "no-results"],
      ...["cheat-allowed", "left-to-vote"],
    ].map((name) => `server-${name}`)),
  );
  for (let fixable; (fixable = checkServerConfig(source, context).find(({ fix }) => fix));) {
    source = { ...source, text: applyChanges(source.text, fixable.fix.changes) };
  }
  assert.deepEqual(new Set(rulesOf(source)), new Set(["server-left-to-vote"]));
  assert.equal(valuesOf(source)["item-preview"], true);
});

Deno.test("laps, a policy, an allocation and a track that a server gets wrong are found", () => {
  const found = (settings, more, context) =>
    rulesOf(newServerConfig("Cup", [race(settings, more)], crypto), context);
  assert.deepEqual(found({ laps: 255 }), []);
  assert.deepEqual(found({ laps: 256 }), ["server-too-many-laps"]);
  const [section] = NORMAL_POLICY.sections;
  const sections = [0, 1, 2, 3, 4].map((startLap) => ({ ...section, startLap }));
  assert.ok(found({}, { policy: { sections } }).includes("policy-too-long-for-january"));
  assert.deepEqual(found({}, {}, { pits: new Map([["hacienda", 0]]) }), ["server-no-pits"]);
  const allocated = (text) =>
    rulesOf(config(`<tyre-alloc value="${text}"/>`)).includes("server-allocation");
  assert.deepEqual(
    ["2 1 -1 0; 1", "2 1 -1", "2 1", "2 1 1 1 1;0", "2,1,-1", "two 1 1"].map(allocated),
    [false, false, true, true, true, true],
  );
  const stored = '<sql-management value="true"/><store-results value="true"/>';
  assert.ok(rulesOf(config(stored, "my-cup.xml")).includes("server-file-name"));
  assert.deepEqual(rulesOf(config('<external-config value="base.xml"/>')), [
    "server-external-config",
  ]);
});

Deno.test("a policy in a layout that the server misreads is converted in place", () => {
  const source = config('<item-policy value="1 0 100 0 1 0 0 1 zipper 1"/>');
  const { severity, fix } = checkServerConfig(source).find(({ rule }) => rule.startsWith("policy"));
  const mended = { ...source, text: applyChanges(source.text, fix.changes) };
  assert.equal(severity, "error");
  assert.match(valuesOf(mended)["item-policy"], /^1 0 \d+( [\d.]+){9} zipper 1$/);
});

Deno.test("rounds get their own commands, and the tuning its own name", () => {
  const races = [race({ laps: 5 }), race({ reverse: true, fuelMode: "on" }, { ident: "addon_a" })];
  const made = newServerConfig("Coupe d'été", races, crypto);
  const { files, start, lobby } = serverFiles({ config: made, races, tuning: encodeText("<a/>") });
  assert.equal(
    start,
    "supertuxkart --server-config=coupe_d_ete.xml --char-file=coupe_d_ete_kart_characteristics.xml",
  );
  assert.ok(files.has("data/coupe_d_ete_kart_characteristics.xml"));
  assert.equal(files.get("coupe_d_ete.db").length, 0);
  assert.deepEqual(lobby[1].slice(0, 5), [
    '/config normal supertux fuel_on item_preview_off "alloc:-1 -1 -1 0;0"',
    "/queue clear",
    "/queue push addon_a",
    "/length = 10",
    "/direction 1",
  ]);
  assert.equal(valuesOf(made)["server-configurable"], true);
  assert.ok(!lobby.join().includes(valuesOf(made)["power-password"]));
});

Deno.test("a new event bans CHEAT, and settings of version 1 mean what they did", () => {
  const { banCheat: _, ...old } = DEFAULT_RACE_SETTINGS;
  const stored = (more) => readRaceSettings(JSON.stringify({ version: 1, ...old, ...more }));
  assert.deepEqual(
    [DEFAULT_RACE_SETTINGS, stored(), stored({ allocation: [-1, -1, -1, 0] })]
      .map((settings) => allowsCheat(settings, compounds)),
    [false, true, false],
  );
});

Deno.test("`server` writes the files, and a second run keeps passwords and results", async () => {
  using folder = temporaryFolder();
  const run = (...args) => runCli("server", "demo", "--out", folder.path, "--json", ...args);
  const refused = await run("--laps", "300");
  assert.deepEqual([refused.code, refused.json.findings[0].rule], [1, "server-too-many-laps"]);
  const { code, json } = await run("--laps", "12", "--fuel", "on", "--sets", "2,1,-1");
  const read = () => valuesOf({ file: "", text: readFileSync(json.config, "utf8") });
  const first = read();
  assert.deepEqual(
    [code, first["fixed-lap-count"], first["fuel-mode"], first["tyre-alloc"]],
    [0, 12, 2, "2 1 -1 0; 0"],
  );
  assert.ok(json.files.every(existsSync) && json.commands.includes("/length = 12"));
  assert.ok(json.files.includes(folder.join("addons/tracks/pitwall_demo/scene.xml")));
  assert.equal(statSync(json.config).mode & 0o077, 0);
  writeFileSync(folder.join(first["database-file"]), "results");
  using home = temporaryFolder();
  const before = readFileSync(json.config, "utf8");
  await runCliAt(home.path, "server", "demo", "--out", folder.path, "--laps", "7");
  const kept = readdirSync(home.path, { recursive: true }).filter((path) => path.endsWith(".xml"));
  assert.ok(kept.some((path) => readFileSync(home.join(path), "utf8") === before));
  assert.deepEqual([read()["fixed-lap-count"], read()["power-password"]], [
    7,
    first["power-password"],
  ]);
  assert.equal(readFileSync(folder.join(first["database-file"]), "utf8"), "results");
});
