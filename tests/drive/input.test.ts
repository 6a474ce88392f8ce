import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ACTION_NAMES, keyLabel } from "../../drive/input/actions.ts";
import { PlayerInput } from "../../drive/input/player-input.ts";
import { DEFAULT_KEYS, readPreferences, rebind } from "../../drive/preferences.ts";
import { idleControls } from "../../sim/kart/controls.ts";

function setUp(players = 1) {
  const commands = [];
  const input = new PlayerInput((command) => commands.push(command));
  input.players = players;
  const controls = (player = 0) => {
    const result = idleControls();
    input.writeTo(player, result);
    return result;
  };
  return { input, commands, controls };
}

function pad(axes, pressed = []) {
  const button = (_, index) => ({
    pressed: pressed.includes(index),
    value: +pressed.includes(index),
  });
  return { axes, buttons: Array.from({ length: 16 }, button) };
}

Deno.test("the later steering key wins, and the earlier takes over on its release", () => {
  const { input, controls } = setUp();
  input.keyDown("ArrowLeft");
  input.keyDown("KeyD");
  assert.equal(controls().steer, 1);
  input.keyUp("KeyD");
  assert.equal(controls().steer, -1);
});

Deno.test("the brake leaves the throttle down, and the throttle lets go of the brake", () => {
  const { input, controls } = setUp();
  input.keyDown("ArrowUp");
  input.keyDown("ArrowDown");
  assert.deepEqual(controls(), { ...idleControls(), throttle: 1, brake: true });
  input.keyUp("ArrowUp");
  input.keyDown("ArrowUp");
  assert.equal(controls().brake, false);
});

Deno.test("a tap between two frames reaches the kart once", () => {
  const { input, controls } = setUp();
  input.keyDown("Space");
  input.keyUp("Space");
  assert.deepEqual([controls().fire, controls().fire], [true, false]);
});

Deno.test("two players get a key set and a gamepad each", () => {
  const { input, controls } = setUp(2);
  input.keyDown("ArrowUp");
  input.pollGamepads([null, pad([-1, 0.1]), pad([0.1, 0], [2])]);
  assert.deepEqual(controls(0), { ...idleControls(), steer: -1 });
  assert.deepEqual(controls(1), { ...idleControls(), throttle: 1, skid: true });
});

Deno.test("a held command key or pause button acts once", () => {
  const { input, commands } = setUp();
  input.keyDown("KeyT");
  input.keyDown("KeyT", true);
  input.pollGamepads([pad([], [9])]);
  input.pollGamepads([pad([], [9])]);
  assert.deepEqual(commands, ["camera", "pause"]);
});

Deno.test("however keys are rebound, no key does two things", async () => {
  const codes = Object.values(DEFAULT_KEYS).flat();
  const change = fc.tuple(fc.constantFrom(...ACTION_NAMES), fc.constantFrom("KeyJ", ...codes));
  await fc.assert(
    fc.property(fc.array(change), (changes) => {
      let keys = DEFAULT_KEYS;
      for (const [action, code] of changes) {
        keys = rebind(keys, action, 0, code);
        assert.equal(keys[action][0], code);
      }
      assert.equal(new Set(Object.values(keys).flat()).size, codes.length);
    }),
    { seed: 1 },
  );
});

Deno.test("stored preferences are read, and unreadable ones give the defaults", () => {
  const stored = '{"version":1,"keys":{"skid":["ControlRight","KeyC"]},"muted":true}';
  assert.deepEqual(readPreferences(JSON.parse(stored)), {
    keys: { ...DEFAULT_KEYS, skid: ["ControlRight", "KeyC"] },
    muted: true,
  });
  assert.deepEqual(readPreferences({ keys: 7 }), { keys: DEFAULT_KEYS, muted: false });
  assert.equal(keyLabel("ControlRight"), "Right Control");
});
