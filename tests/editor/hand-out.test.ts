import assert from "node:assert/strict";
import { eventOf } from "../../editor/event.ts";
import { handOutOf } from "../../editor/hand-out.ts";
import { openLink } from "../../editor/open-event.ts";
import { openFiles } from "../../editor/opening.ts";
import { seasonOf } from "../../editor/season/calendar.ts";
import { serverOf } from "../../editor/season/server.ts";
import { itemActionsOf } from "../../editor/track/item-actions.ts";
import { setPolicy } from "../../formats/policy/edit-file.ts";
import { readPolicy } from "../../formats/policy/read.ts";
import { builtInTuningText } from "../../formats/tuning/built-in.ts";
import { decodeText } from "../../lib/encoding.ts";
import { readZip } from "../../lib/zip.ts";
import { briefingPage, briefingText } from "../../season/briefing.ts";
import { ENDURANCE } from "../policy/samples.ts";
import { ownTrack } from "../support/own-track.ts";
import { MemoryGame, openTab, picked, retype, showTrack } from "../support/workspace.ts";

const ALL = new Set(["scene", "tuning", "odds", "overlay"]);
const messages = (workspace) => workspace.notices.value.map(({ message }) => message).join("\n");

async function organizer(files = null) {
  const workspace = await openTab({ files });
  const changes = {
    policy: setPolicy(workspace.documents.policy.value.text, readPolicy(ENDURANCE)),
  };
  workspace.dispatch({ label: "Rules", changes, contents: { name: "Fast & <Loose> @everyone" } });
  eventOf(workspace).changeSettings("Race", {
    laps: 25,
    fuelMode: "on",
    allocation: [2, 1],
    wildcards: 1,
  });
  return workspace;
}

Deno.test("the briefing has the map, each phase, the tyres and what to type, and a name stays text", async () => {
  const briefing = await handOutOf(await organizer()).briefing(ALL);
  const [page, text] = [briefingPage(briefing), briefingText(briefing)];
  assert.match(page, /<h1>Fast &amp; &lt;Loose&gt; @everyone<\/h1>/);
  assert.equal(page.match(/<circle/g).length, 4);
  assert.doesNotMatch(page, /10000000100|src=|href=/);
  assert.doesNotMatch(text, /@everyone/);
  const wanted = [
    /Laps 10–19: 1 zipper each lap; double tyre wear/,
    /Soft \(S\): 2 sets\. A stop takes \d+ s/,
    /Cheat.*Banned/i,
    /10 s more for a whole tank/,
    /\/tyre NAME: .*SOFT, MEDIUM or HARD/,
    /addons\/tracks\/pitwall_demo/,
  ];
  for (const pattern of wanted) assert.match(text, pattern);
});

Deno.test("a season's pack gives the receiver the same season, and holds no password", async () => {
  const sender = await organizer();
  await showTrack(sender);
  itemActionsOf(sender).placeItems([{ kind: "banana", position: [1, 2, 3] }]);
  seasonOf(sender).addRound();
  seasonOf(sender).addRound({ laps: 7, reverse: true });
  serverOf(sender).setUp();
  const zip = await handOutOf(sender).packZip(ALL);
  const files = await readZip(zip, "a.zip");
  const password = serverOf(sender).values.value["power-password"];
  assert.ok(![...files.values()].some((bytes) => decodeText(bytes).includes(password)));
  assert.match(
    decodeText(files.get("rules-sheet.html")),
    /Round 1: Pitwall Park.*Round 2: Pitwall Park, reverse/s,
  );

  const receiver = await openTab();
  await openFiles(receiver, picked({ "a.zip": zip }));
  await showTrack(receiver);
  for (const read of [(one) => eventOf(one).season.value, (one) => eventOf(one).spec.value]) {
    assert.deepEqual(read(receiver), read(sender));
  }
});

Deno.test("a player is told which installed files differ, whether or not they are in the pack", async () => {
  const track = Object.entries(await ownTrack("track:ring/"));
  const installed = () =>
    new MemoryGame({
      ...Object.fromEntries(track),
      "data/kart_characteristics.xml": builtInTuningText(),
    });
  // The briefing's job would ask a real server for the track.
  const workers = {
    run: () => Promise.resolve({ title: "", map: "", facts: [], chapters: [], tyres: [] }),
  };
  const sender = await openTab({
    files: Object.assign(installed(), { status: () => Promise.resolve({ backups: [] }) }),
    workers,
  });
  await showTrack(sender, "ring");
  retype(sender, "scene", "</scene>", "<banana/></scene>");
  const zip = await handOutOf(sender).packZip(new Set(["scene"]));
  assert.deepEqual(
    [...(await readZip(zip, "a.zip")).keys()].filter((path) => path.startsWith("data")),
    ["data/tracks/ring/scene.xml"],
  );

  const game = installed();
  game.set("data/kart_characteristics.xml", `${builtInTuningText()} `);
  game.set("track:ring/quads.xml", "<quads/>");
  const player = await openTab({ files: game });
  await openFiles(player, picked({ "a.zip": zip }));
  assert.match(
    messages(player),
    /others: kart_characteristics.xml, \S+(quads|scene).xml and \S+(quads|scene).xml\./,
  );
});

Deno.test("a link keeps the track and the policy's name, and both sides hear what it lacks", async () => {
  const sender = await organizer();
  await openFiles(sender, picked({ "mine.xml": builtInTuningText() }));
  const { link, packChoices } = handOutOf(sender);
  const { fragment, missing } = link(await packChoices());
  const receiver = await openTab();
  await openLink(receiver, fragment);
  assert.deepEqual([missing, receiver.documents.policy.value.name], [
    ["the tuning"],
    "my-rules.xml",
  ]);
  assert.match(messages(receiver), /The link lacks the tuning/);
});
