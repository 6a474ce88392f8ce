import assert from "node:assert/strict";
import { join } from "node:path";
import { readReplay } from "../../formats/replay.ts";
import { decodeText } from "../../lib/encoding.ts";
import { GAME, testWith } from "../support/needs.ts";
import { replayText } from "./samples.ts";

const read = (text) => readReplay(text, "lap.replay");

Deno.test("versions 3, 4 and 5 give the same motion and effects", () => {
  for (const version of [3, 4, 5]) {
    const replay = read(replayText(version));
    assert.deepEqual(
      [replay.version, replay.track, replay.reverse, replay.laps, replay.time],
      [version, "demo", false, 1, 2.5],
    );
    const { ident, driver, frames: [first, second] } = replay.karts[0];
    assert.deepEqual([ident, driver], ["tux", "Zoë B"]);
    assert.deepEqual([second.time, second.position, second.speed], [2.5, [1, 0.3, 50], 20]);
    assert.deepEqual([first.sparkLevel, first.nitroFlame], [0, false]);
    assert.deepEqual([second.sparkLevel, second.nitroFlame, second.zipperFlame], [2, true, false]);
  }
});

Deno.test("version 5 carries tyres, or leaves them out", () => {
  const tyresOf = (text) => read(text).karts[0].frames[1].tyres;
  assert.deepEqual(tyresOf(replayText(5)), { turning: 900, traction: 800, compound: 2 });
  assert.equal(tyresOf(replayText(5).replaceAll(" 900 800 100 2", "")), undefined);
});

Deno.test("a quarter turn about y faces the kart along +x", () => {
  const turned = replayText(4).replace("0 0 0 1  0 0", `0 ${Math.SQRT1_2} 0 ${Math.SQRT1_2}  0 0`);
  const { forward, up } = read(turned).karts[0].frames[0];
  assert.deepEqual([...forward, ...up].map((part) => Math.round(part) + 0), [1, 0, 0, 0, 1, 0]);
});

Deno.test("CRLF, blank lines and decimal commas change nothing", () => {
  const text = replayText(4);
  assert.deepEqual(read(text.replaceAll("\n", " \r\n\r\n").replaceAll(".", ",")), read(text));
});

Deno.test("an old track ident is read as the add-on that replaced it", () => {
  assert.equal(read(replayText(3).replace("demo", "mansion")).track, "addon_blackhill-mansion");
});

Deno.test("a broken replay is refused with its line and the cause", () => {
  const text = replayText(4);
  const cases = [
    ["<scene/>", /lap.replay:1: .*version/],
    [text.replace("version: 4", "version: 6"), /:1: .*versions 3 to 5/],
    [text.replace("size: 2", "size: 2000000000"), /ends before row 3/],
    [text.replace("0.3 50", "0.3 nan"), /:15: “nan” is not a number/],
    [text.replace("0.3 50", "0.3"), /:15: This row has 25 numbers and needs 26/],
    [text.replace("\n2.5 ", "\n-1 "), /:15: Time runs backwards/],
  ];
  for (const [broken, message] of cases) assert.throws(() => read(broken), message);
});

testWith(["game"], "every replay that the game ships is read to its finish", () => {
  for (const { name } of Deno.readDirSync(join(GAME, "replay"))) {
    const replay = read(decodeText(Deno.readFileSync(join(GAME, "replay", name))));
    assert.ok(replay.karts[0].frames.at(-1).time > replay.time - 1, name);
  }
});
