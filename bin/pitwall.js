#!/usr/bin/env node
// Runs the built app on the Deno that was installed with it. The package depends on Deno's
// binaries and not on the `deno` package: in a checkout, `npx deno` would find that one and run it
// from the very node_modules that it manages, which makes Deno panic.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import process from "node:process";
import { fileURLToPath } from "node:url";

const { platform, arch } = process;
const denoPackage = `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}`;
const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));
const flags = ["--no-config", "--no-lock", "--no-npm", "--no-remote", "--unstable-worker-options"];
const permissions = ["read", "write", "env", "sys", "net", "run"].map((name) => `--allow-${name}`);

let deno;
try {
  const binary = platform === "win32" ? "deno.exe" : "deno";
  deno = createRequire(import.meta.url).resolve(`${denoPackage}/${binary}`);
} catch {
  console.error(`error: Pitwall needs ${denoPackage}. Install again, with optional dependencies.`);
  process.exit(2);
}

const child = spawn(deno, ["run", ...flags, ...permissions, main, ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { ...process.env, DENO_NO_UPDATE_CHECK: "1", DENO_NO_PACKAGE_JSON: "1" },
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code) => process.exit(code ?? 2));
