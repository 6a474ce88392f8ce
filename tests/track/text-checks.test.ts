import assert from "node:assert/strict";
import { checkOverlay, checkSceneAlone } from "../../checks/track/check-texts.ts";
import { checkXmlSyntax } from "../../checks/xml-syntax.ts";
import { NEUTRAL_SECTION } from "../../formats/policy/policy.ts";
import { RULE } from "../../formats/policy/vocabulary.ts";
import { DEFAULT_RACE_SETTINGS } from "../../formats/race-settings.ts";
import { builtInTuningText } from "../../formats/tuning/built-in.ts";
import { readTuning } from "../../formats/tuning/tuning.ts";
import { applyChanges } from "../../lib/text.ts";
import { changer, scene } from "./yard.ts";

const SOFT = changer([-15, 0.3, 50]);
const soft = (from, to) => SOFT.replace(from, to);
const telling = ({ findings }) => findings.filter(({ rule }) => rule !== "pits-incomplete");
const inScene = (text, choices) => telling(checkSceneAlone({ file: "scene.xml", text }, choices));
const inOverlay = (text) =>
  telling(checkOverlay({ file: "overlay.xml", text }, { installed: ["hacienda", "addon_Bay"] }));
const rulesOf = (findings) => findings.map(({ rule }) => rule);

/** Each is a line of a scene, the one rule that it breaks, and the line after the fix, if any. */
const MISTAKES = [
  [soft("tyre-change", "tyre-changer"), "item-misspelt", SOFT],
  [soft("tyre-change", "pitstop"), "item-misspelt", SOFT],
  ['<Big_Nitro x="1" y="1" z="1"/>', "item-misspelt", '<big-nitro x="1" y="1" z="1"/>'],
  [soft("/>", ">"), "xml-left-open", SOFT],
  [
    '<object type="billboard"></billboard>',
    "xml-wrong-closing-tag",
    '<object type="billboard"></object>',
  ],
  [`${SOFT}</tyre-change>`, "xml-surplus-closing-tag", SOFT],
  [`<!-- a < b -->`, "xml-comment", "<!-- a &lt; b -->"],
  [`<!-- a > <sun/> -->`, "xml-comment", "<!-- a &gt; &lt;sun/&gt; -->"],
  [soft(' x="', ' x="3" x="'), "xml-repeated-attribute", SOFT],
  [soft('compound="2"', 'id=a compound="2"'), "xml-unquoted", soft("compound", 'id="a" compound')],
  [soft('"2"', '"SOFT"'), "pit-compound", SOFT],
  [soft('"2"', '"2.0"'), "pit-compound", SOFT],
  [soft('"2"', '"-1"'), "pit-compound", SOFT],
  [soft("compound", "Compound"), "pit-compound", SOFT],
  [soft('"2"', '"0"'), "pit-compound-none"],
  [soft('"2"', '"5"'), "pit-compound-no-curves"],
  [soft('"2"', '"15"'), "pit-compound-no-curves"],
  [soft('"2"', '"12"'), "pit-compound-wraps", SOFT],
  [soft('"2"', '"1"'), "pit-compound-hidden"],
  [soft('"2"', '"130"'), "pit-kart-swap"],
  [soft('"2"', '"300"'), "pit-value-too-large"],
  [soft('"10"', '"300"'), "pit-value-too-large", soft('"10"', '"255"')],
  [soft('"10"', '"9,6"'), "pit-stop-time", SOFT],
  [soft('"10"', '"10 "'), "pit-stop-time", SOFT],
  [soft("stop-time", "stop_time"), "pit-stop-time", SOFT],
  [soft('"10"', '"0"'), "pit-stop-free", SOFT],
  [soft('"2" stop-time="10"', '"123" stop-time="1"'), "pit-stop-adjusted"],
  [soft("/>", ' ctf="y"/>'), "pit-ctf", soft("/>", ' ctf="false"/>')],
  [soft("-15", "2,667"), "decimal-comma", soft("-15", "2.667")],
  ['<water model="a" xyz="1,5 2 3,5"/>', "decimal-comma", '<water model="a" xyz="1.5 2 3.5"/>'],
  ['<light id="1,2" energy="2,667"/>', "decimal-comma", '<light id="1,2" energy="2.667"/>'],
  ['<sun fog-max="0,5" ambient="9,9,9"/>', "decimal-comma", '<sun fog-max="0.5" ambient="9,9,9"/>'],
  [soft('"-15"', '"1,5" h="0,5"'), "decimal-comma", soft('"-15"', '"1.5" h="0,5"')],
  [soft("-15", "-15 "), "item-position", SOFT],
  [soft(' z="50"', ""), "item-position"],
  [soft('x="-15" y="0.3" z="50"', 'xyz="-15 0.3 50"'), "item-position", SOFT],
  [soft(' y="0.3"', ""), "item-height"],
  ['<sun/><object type="animation" model=""/>', "object-left-out", "<sun/>"],
];

for (const [line, rule, mended] of MISTAKES) {
  Deno.test(`${line} is reported as ${rule} alone`, () => {
    const text = scene([line]);
    const findings = inScene(text);
    assert.deepEqual(findings.map((finding) => [finding.rule, finding.line]), [[rule, 3]]);
    const fixed = findings[0].fix && applyChanges(text, findings[0].fix.changes);
    assert.equal(fixed, mended && scene([mended]));
  });
}

Deno.test("what the game reads as meant is not reported", () => {
  const lines = [
    ...["<!-- a > b -- c -->", `<!-- ${SOFT} -->`, soft("/>", ' id="1,2" h="0,5"></tyre-change>')],
    changer([-19, 0.3, 50], 2, ' id="1,2"'),
  ];
  assert.deepEqual(inScene(scene(lines)), []);
});

Deno.test("an item in the wrong place is moved to where the game creates it", () => {
  for (
    const [text, rule] of [
      [scene([`<library name="a">\n    ${SOFT}\n  </library>`]), "item-misplaced"],
      [`${scene()}${SOFT}\n`, "xml-after-root"],
    ]
  ) {
    const findings = inScene(text);
    assert.deepEqual(rulesOf(findings), [rule]);
    const fixed = applyChanges(text, findings[0].fix.changes);
    assert.deepEqual(inScene(fixed), []);
    assert.match(fixed, /<tyre-change [^>]*\/>\n<\/scene>/);
  }
});

Deno.test("a file that is cut short, empty or of another kind says so", () => {
  const found = (text) => rulesOf(checkXmlSyntax(text, "a.xml", "scene"));
  assert.deepEqual(['<scene><item x="1', "", "<quads/>", "<\0s\0", "<scene><sun/>"].map(found), [
    ["xml-cut-short"],
    ["xml-wrong-root"],
    ["xml-wrong-root"],
    ["xml-cut-short"],
    ["xml-left-open-last"],
  ]);
});

Deno.test("a misspelt item, and one with a decimal comma, can be shown on the track", () => {
  const findings = inScene(scene([soft("tyre-change", "tyre-changer"), soft("-15", "2,667")]));
  assert.deepEqual(findings.map(({ position }) => position), [[-15, 0.3, 50], [0, 0.3, 50]]);
});

Deno.test("a changer that is written twice is reported", () => {
  const [{ rule, line, message }] = inScene(scene([SOFT, SOFT]));
  assert.deepEqual([rule, line], ["pits-too-close", 4]);
  assert.match(message, /soft changer is 0 m from another/);
});

Deno.test("different pit items that one kart can touch together are moved apart", () => {
  const text = scene([SOFT, changer([-16.4, 0.3, 50], 3)]);
  const [finding] = inScene(text);
  assert.match(finding.message, /soft changer and the medium changer are 1\.4 m apart/);
  assert.equal(applyChanges(text, finding.fix.changes), text.replace("-16.4", "-18"));
});

Deno.test("the tuning, the policy and the race settings decide what is a fault", () => {
  const race = (changes) => ({ settings: { ...DEFAULT_RACE_SETTINGS, ...changes } });
  const found = (line, choices) => rulesOf(inScene(scene([line]), choices));
  const tuning = readTuning(
    builtInTuningText().replace(/(pit-time-multiplier\s*=\s*)"[^"]*"/, '$1"0.75"'),
  );
  assert.deepEqual(found(SOFT, { tuning }), ["pit-stop-adjusted"]);
  const policy = { sections: [{ ...NEUTRAL_SECTION, rules: RULE.pitTime, pitTime: 5 }] };
  assert.deepEqual(found(soft('"10"', '"0"'), { policy }), []);
  assert.deepEqual(found(soft('"2"', '"124"'), { karts: ["kiki"] }), []);
  assert.deepEqual(found(soft('"2"', '"124"'), { karts: ["tux"] }), ["pit-kart-swap"]);
  assert.deepEqual(found(SOFT, race({ allocation: [1, 2, 0] })), ["pits-lack-allocated"]);
  assert.deepEqual(found(SOFT, race({ allocation: [0, 0, 0, 0] })), ["allocation-empty"]);
  assert.deepEqual(found(SOFT, race({ allocation: [1], wildcards: 1 })), ["allocation-wildcard"]);
});

Deno.test("overlay entries that the game never uses are reported", () => {
  const entry = (name, content = SOFT) => `<${name}>${content}</${name}>`;
  const cases = [
    [entry("hacienda") + entry("addon_hacienda") + entry("addon_unknown"), []],
    [entry("Hacienda"), ["overlay-key"], "hacienda"],
    [entry("bay"), ["overlay-key"], "addon_Bay"],
    [entry("Addon-x"), ["overlay-key"], "addon_x"],
    [entry("x"), ["overlay-unknown-track"], "addon_x"],
    [entry("addon_x") + entry("addon_x"), ["overlay-repeated"]],
    [entry("addon_x", '<dt time="1"/>'), ["overlay-no-pits"]],
    [SOFT, ["item-misplaced"]],
    [entry("addon_x", soft("/>", ">")) + entry("addon_y"), ["xml-left-open"]],
  ];
  for (const [entries, rules, renamed] of cases) {
    const text = `<overlay>${entries}</overlay>`;
    const findings = inOverlay(text);
    assert.deepEqual(rulesOf(findings), rules, entries);
    if (renamed) {
      assert.equal(
        applyChanges(text, findings[0].fix.changes),
        `<overlay>${entry(renamed)}</overlay>`,
      );
    }
  }
  assert.deepEqual(rulesOf(inOverlay(`<overlay></overlay>${entry("addon_x")}`)), [
    "xml-after-root",
  ]);
});

Deno.test("a scene or overlay alone says which checks it left out", () => {
  assert.match(
    checkSceneAlone({ file: "a", text: scene() }).leftOut[0],
    /no meshes.*where items land/,
  );
  assert.match(
    checkOverlay({ file: "a", text: "<overlay/>" }).leftOut.join(),
    /no meshes.*No game was found/,
  );
});
