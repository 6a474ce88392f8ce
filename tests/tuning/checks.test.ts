import assert from "node:assert/strict";
import { checkTuning, checkTuningFile } from "../../checks/tuning/check-tuning.ts";
import { TUNING_RULES } from "../../checks/tuning/rules.ts";
import { builtInTuningText } from "../../formats/tuning/built-in.ts";
import { applyChanges } from "../../lib/text.ts";
import { testWith } from "../support/needs.ts";
import { packedTuning, sample, SAMPLES } from "./support.ts";

const NO_FIX = { fixed: false };
const LIGHT = '<characteristic name="light">';
const SOFT_SPEED = "SOFT, 0:0.4 50:0.45 60:0.75 80:0.87 90:1.05 100:1.2;";
const second = (name, value) => [new RegExp(`(?<= ${name}="\\S+ )\\S+`), value];
const inLight = (groups) => [LIGHT, LIGHT + groups];

// The rule, the one change to the built-in text that trips it, and what is expected of its fix.
const CASES = [
  ["no-base", ['name="base"', 'name="basis"'], NO_FIX],
  ["stock-file", [/<tyres[^>]*>/g, ""], NO_FIX],
  ["lost-tyres", ["<tyres", "<tires"], NO_FIX],
  ["lost-tyres", ["<tyres", "<!-- life < 50 -->$&"], { ...NO_FIX, alone: false }],
  ["missing-section", [/<difficulties>.*<\/difficulties>/s, ""]],
  ["missing-section", [/(?<=<kart-types>).*(?=<\/kart-types>)/s, ""]],
  ["missing-layer", [/<characteristic name="handicap-7.5">.*?<\/characteristic>/s, ""]],
  ["missing-class", ['name="heavy"', 'name="weighty"']],
  ["unset", ['stop-rate="0.1"', ""]],
  ["unset", [/response-curve-turning="[^"]*"/, ""]],
  ["repeated", ["</kart-types>", '<characteristic name="light"/>$&']],
  ["repeated", ['<mass value="350"/>', '$&<mass value="1"/>']],
  ["unknown-name", inLight('<anvil Speed_Factor="1"/>')],
  ["unknown-name", inLight('<nitro-hack duration="1"/>')],
  ["never-read", inLight('<camera distance="1"/>'), NO_FIX],
  ["not-a-boolean", ['enabled="true"', 'enabled="True"']],
  ["not-a-number", ['power="*0.8"', 'power="x*0.8"']],
  ["not-a-number", ['stop-rate="0.1"', 'stop-rate="1e-3"']],
  ["nothing-before", ['power="975"', 'power="*2"']],
  ["trailing-text", ['max-speed="27.75"', 'max-speed="27,75"']],
  ["subtracts", inLight('<anvil weight="-5"/>')],
  ["not-finite", inLight('<anvil weight="/0"/>')],
  ["empty-item", ['"1360 1360', '"1360  1360']],
  ["relative-length", ['"*0.8 *0.8 *0.8"', '"*0.8"']],
  ["short-array", ['"1360 1360', '"1360']],
  ["long-array", ['offroad-factor="', "$&1 "]],
  ["no-slots", ['compound-number="10"', 'compound-number="0"']],
  ["slot-count", ['compound-number="10"', 'compound-number="9"'], { ...NO_FIX, alone: false }],
  ["name-count", ["SOFT MEDIUM", "SOFT  MEDIUM"]],
  ["bad-name", ["COMPOUND6", "6TH"], NO_FIX],
  ["missing-curve", [SOFT_SPEED, ""]],
  ["missing-curve", ["SOFT, 0:0.4", "soft, 0:0.4"]],
  ["malformed-curve", ["50:0.45 60:0.75", "50:0,45 60:0.75"]],
  ["malformed-curve", [SOFT_SPEED, SOFT_SPEED.slice(0, -1)]],
  ["malformed-curve", ["50:0.45 60:0.75", "50:0.45\u00A060:0.75"]],
  ["empty-curve", [SOFT_SPEED, "SOFT, ;"]],
  ["unused-curve", [SOFT_SPEED, "$& WET, 0:1 100:1;"]],
  ["curve-order", ["50:0.45 60:0.75", "60:0.75 50:0.45"]],
  ["curve-order", ["5:3.6 12:7.5", "12:7.5 4:3.6"]],
  ["curve-ends", ["SOFT, 0:0.4 ", "SOFT, "]],
  ["relative-point", ["5:3.6", "5:*1.1"]],
  ["patched-step", [
    '<characteristic name="hard">',
    '$&<turn time-full-steer="0:1 0.3:1 0.3:2 0.6:2 0.6:3 1:3"/>',
  ]],
  ["no-compound", ['"-1 1 12 63', '"-1 -1 -1 -1']],
  ["no-life", second("max-life-turning", "0")],
  ["bar-never-fills", second("min-life-turning-gui", "750")],
  ["pits-every-lap", second("min-life-traction", "2000")],
  ["brake-threshold", second("brake-threshold", "0")],
  ["pulls-aside", second("initial-bonus-add-turning", "0.1")],
  ["improves-with-wear", second("do-substractive-topspeed", "1"), NO_FIX],
  ["undrivable", ["SOFT, 0:0.4 ", "SOFT, 0:0.1 "], NO_FIX],
  ["misnamed-effect", second("usage-multiplier-traction", "0.2")],
  ["negative-wear", second("crash-penalty", "-1")],
  ["tiny-tank", ['capacity="*0.97"', 'capacity="*0.001"']],
  ["weightless-penalty", [/mass-real="1"\s+mass-virtual="0.5"/, 'mass-real="0" mass-virtual="0"']],
  ["free-stops", ['pit-time-multiplier="1"', 'pit-time-multiplier="0"']],
  ["mass-without-wear", ['<virtualmass value="*0.6"/>', ""]],
  ["base-only", inLight('<tyres change-kart-map="tux"/>')],
  ["uneven-lists", ["1.56 1.28 1", "1.56 1.28"]],
  ["skid-mode", ['"Modern"', '"Realistic"']],
  ["zero-radius", ["5:3.6", "5:0"]],
  ["own-handicap", ['power="*0.995"', 'power="*0.9"']],
  ["newer-attribute", ["<friction", '$& drag-exponent="2"'], { ...NO_FIX, packed: true }],
  ["curve-ends", [" 202:0.5 ", " "], { packed: true }],
  ["trailing-text", [" 202:0.5 ", " 202:0,5 "], { packed: true }],
];

function findingsBeyond(clean, text) {
  const known = new Set(checkTuningFile(clean, "t.xml").map(({ message }) => message));
  return checkTuningFile(text, "t.xml").filter(({ message }) => !known.has(message));
}

for (const [name, [from, to], { fixed = true, alone = true, packed = false } = {}] of CASES) {
  Deno.test(`tuning-${name} is found${fixed ? " and fixed" : ""} after changing ${from}`, () => {
    const clean = packed ? packedTuning().text : builtInTuningText();
    const text = clean.replace(from, to);
    const findings = findingsBeyond(clean, text);
    const finding = findings.find(({ rule }) => rule === `tuning-${name}`);
    assert.ok(finding, JSON.stringify(findings));
    if (alone) assert.deepEqual(findings.filter(({ rule }) => rule !== finding.rule), []);
    assert.equal(finding.fix !== undefined, fixed);
    if (fixed) assert.deepEqual(findingsBeyond(clean, applyChanges(text, finding.fix.changes)), []);
  });
}

Deno.test("every rule has a case", () => {
  assert.deepEqual(
    new Set(CASES.map(([name]) => `tuning-${name}`)),
    new Set(Object.keys(TUNING_RULES)),
  );
});

Deno.test("a finding points at the very item", () => {
  const text = builtInTuningText().replace(...second("brake-threshold", "0.000"));
  const [{ range, line }] = checkTuningFile(text, "t.xml");
  assert.equal(text.slice(range.from, range.to), "0.000");
  assert.match(text.split("\n")[line - 1], /brake-threshold/);
});

Deno.test("a comment that swallows the file is named as the cause", () => {
  const text = builtInTuningText().replace("<characteristics>", "$&<!-- life < 50 -->");
  assert.ok(checkTuningFile(text, "t.xml").some(({ rule }) => rule.startsWith("xml-comment")));
});

Deno.test("the built-in tuning raises nothing above a note", () => {
  assert.deepEqual(
    checkTuningFile(builtInTuningText(), "t.xml").filter((f) => f.severity !== "note"),
    [],
  );
});

testWith(["shared"], "the mod's files raise only notes, but for the short list of 2025", () => {
  for (const name of SAMPLES) {
    const serious = checkTuning(sample(name)).filter(({ severity }) => severity !== "note");
    const expected = name.startsWith("2025") ? ["tuning-short-array tyres.min-life-turning"] : [];
    assert.deepEqual(serious.map(({ rule, field }) => `${rule} ${field}`), expected, name);
  }
});
Deno.test("one bad base value is one finding, however many layers build on it", () => {
  const clean = builtInTuningText();
  const rules = { "x*x": "not-a-number", "*2": "nothing-before", "5/0": "not-finite", "": "unset" };
  for (const [value, rule] of Object.entries(rules)) {
    const findings = findingsBeyond(clean, clean.replace('power="975"', `power="${value}"`));
    assert.deepEqual(findings.map((found) => found.rule), [`tuning-${rule}`]);
  }
});

Deno.test("a tuning in UTF-16 without a mark is refused for that, and not for lacking a base", () => {
  const findings = checkTuningFile([...builtInTuningText()].join("\0"), "t.xml");
  assert.ok(findings.length > 0 && findings.every(({ message }) => /as UTF-8/.test(message)));
});

Deno.test("a fix keeps the figures that were meant", () => {
  const clean = builtInTuningText();
  const slips = [
    ['capacity="100"', 'capacity="80 L"', 'capacity="80"'],
    ['"*0.8 *0.8 *0.8"', '"*0.7"', '"*0.7 *0.7 *0.7"'],
    ["SOFT, 0:0.4", "SOFT 0:0.41", "SOFT, 0:0.41"],
    ["SOFT, 0:0.4", "SOFT: 0:0.41", "SOFT, 0:0.41"],
  ];
  for (const [from, slip, meant] of slips) {
    const text = clean.replace(from, slip);
    const [{ fix }] = findingsBeyond(clean, text);
    assert.equal(applyChanges(text, fix.changes), clean.replace(from, meant));
  }
});

Deno.test("a bad base value that classes only scale is found and mended in the base", () => {
  const clean = builtInTuningText();
  const slips = { 'capacity="100"': "0.05", 'consumption="14"': "-1", 'power="975"': "0" };
  for (const [from, bad] of Object.entries(slips)) {
    const text = clean.replace(from, from.replace(/\d+/, bad));
    const findings = findingsBeyond(clean, text);
    assert.deepEqual(findings.map(({ range }) => text.slice(range.from, range.to)), [bad]);
    assert.equal(applyChanges(text, findings[0].fix.changes), clean);
  }
});

Deno.test("a handicap that stops the kart is found", () => {
  const text = builtInTuningText().replace('power="*0.995"', 'power="*0"');
  assert.match(checkTuningFile(text, "t.xml")[0].message, /^Handicap 0.5%: The engine force is 0/);
});
