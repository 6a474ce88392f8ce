// These use the committed state of the checkout, as a user who clones it would.
import assert from "node:assert/strict";
import { join } from "node:path";
import { copyOfTracks, temporaryFolder } from "./support/cli.ts";
import { GAME, REPO, testWith } from "./support/needs.ts";

const decode = (bytes) => new TextDecoder().decode(bytes);

async function run(cwd, command, ...args) {
  const { code, stdout, stderr } = await new Deno.Command(command, { args, cwd }).output();
  assert.equal(code, 0, `${command} ${args.join(" ")}\n${decode(stderr)}`);
  return decode(stdout);
}

async function assertServesTheApp(pitwall, cwd) {
  const child = new Deno.Command(pitwall, { args: ["--json", "--port", "0"], cwd, stdout: "piped" })
    .spawn();
  const output = child.stdout.getReader();
  try {
    const { url } = JSON.parse(decode((await output.read()).value));
    const script = /<script type="module" src="([^"]+)"/.exec(await (await fetch(url)).text())[1];
    assert.match(await (await fetch(url + script)).text(), /import/);
    assert.match(await (await fetch(`${url}api/tracks`)).text(), /"ident":"hacienda"/);
  } finally {
    child.kill();
    await Promise.all([child.status, output.cancel()]);
  }
}

async function assertInstallsAndWorks(source) {
  using prefix = temporaryFolder();
  using game = copyOfTracks("hacienda");
  await run(
    prefix.path,
    "npm",
    "install",
    "--global",
    "--install-links",
    "--prefix",
    prefix.path,
    source,
  );
  const pitwall = prefix.join("bin", "pitwall");
  const place = "place hacienda --compound 2 --stop-time 10 --at=-14.5,1,27.4 --json".split(" ");
  const placed = await run(
    prefix.path,
    pitwall,
    ...place,
    "--game",
    game.path,
    "--game",
    GAME,
    "--out",
    "scene.xml",
  );
  assert.equal(JSON.parse(placed).added[0].compound, 2);
  assert.match(
    Deno.readTextFileSync(prefix.join("scene.xml")),
    /<tyre-change compound="2" stop-time="10"/,
  );
  const database = join(REPO, "tests/fixtures/winter-cup/winter_cup.db");
  const { races } = JSON.parse(await run(prefix.path, pitwall, "results", database, "--json"));
  assert.equal(races[0].results[0].name, "Bot 1");
  await assertServesTheApp(pitwall, prefix.path);
}

testWith(
  ["game", "npm"],
  "installed from a git URL, pitwall places a pit and starts the app",
  async () => {
    await assertInstallsAndWorks(`git+file://${REPO}`);
  },
);

testWith(
  ["game", "npm"],
  "a clone still runs after npm install, and makes a package that works",
  async () => {
    using folder = temporaryFolder();
    await run(folder.path, "git", "clone", "--quiet", REPO, "clone");
    const clone = folder.join("clone");
    await run(clone, "npm", "install");
    assert.match(
      await run(clone, "npx", "--yes", "deno@2.9.6", "task", "start", "--help"),
      /Usage: pitwall/,
    );
    const packed = (await run(clone, "npm", "pack", "--silent")).trim().split("\n").at(-1);
    await assertInstallsAndWorks(join(clone, packed));
  },
);
