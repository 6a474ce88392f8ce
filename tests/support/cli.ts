import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { GAME, REPO } from "./needs.ts";

/** `using folder = temporaryFolder()`, then `folder.path` or `folder.join("a", "b")`. */
export function temporaryFolder() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "pitwall-")));
  return {
    path,
    join: (...parts) => join(path, ...parts),
    [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true }),
  };
}

/** A writable game folder with copies of some of Debian's tracks. Pass it first, then `GAME`. */
export function copyOfTracks(...idents) {
  const folder = temporaryFolder();
  mkdirSync(folder.join("tracks"));
  for (const ident of idents) {
    cpSync(join(GAME, "tracks", ident), folder.join("tracks", ident), { recursive: true });
  }
  return folder;
}

/** Pitwall as a command, with `home` as the user's home so that the real one is left alone. */
function pitwallCommand(args, home, options = {}) {
  const folders = { HOME: home, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, APPDATA: home };
  return new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--config", join(REPO, "deno.json"), join(REPO, "cli/main.ts"), ...args],
    env: { ...folders, PATH: Deno.env.get("PATH"), DENO_DIR: denoCache(), NO_COLOR: "1" },
    stdout: "piped",
    ...options,
  });
}

let cache;

function denoCache() {
  const info = () => new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync();
  return cache ??= JSON.parse(new TextDecoder().decode(info().stdout)).denoDir;
}

async function outcomeOf(args, options, ownHome) {
  using home = temporaryFolder();
  const output = await pitwallCommand(args, ownHome ?? home.path, { stderr: "piped", ...options })
    .output();
  const [stdout, stderr] = [output.stdout, output.stderr].map((b) => new TextDecoder().decode(b));
  const json = args.includes("--json") && stdout ? JSON.parse(stdout) : undefined;
  return { code: output.code, stdout, stderr, json };
}

/** Runs a command to its end. `json` is the parsed output when `--json` is among the arguments. */
export function runCli(...args) {
  return outcomeOf(args);
}

/** The same in a `home` that outlasts the command, with its backups. */
export function runCliAt(home, ...args) {
  return outcomeOf(args, {}, home);
}

/** The same, typed as `deno task cli` in the folder `cwd`, outside any other task. */
export function runTask(cwd, ...args) {
  const task = ["task", "--config", join(REPO, "deno.json"), "cli", ...args];
  return outcomeOf(args, { cwd, args: task, clearEnv: true });
}

/** `await using server = await startPitwall("--game", dir)`. Policy files go to `server.rules`. */
export async function startPitwall(...args) {
  const home = temporaryFolder();
  const child = pitwallCommand(["--json", "--port", "0", ...args], home.path).spawn();
  const output = child.stdout.getReader();
  const { url } = JSON.parse(new TextDecoder().decode((await output.read()).value));
  let stopping;
  const stop = () =>
    stopping ??= (async () => {
      child.kill();
      await Promise.all([child.status, output.cancel()]);
      home[Symbol.dispose]();
    })();
  const rules = home.join("supertuxkart", "config-TME", "rules");
  return { url, home, rules, stop, [Symbol.asyncDispose]: stop };
}

/** Writes `{ "a/b.xml": textOrBytes }` under `folder`. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}
