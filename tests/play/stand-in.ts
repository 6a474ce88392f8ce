import { chmodSync, readFileSync } from "node:fs";
import { temporaryFolder, writeFiles } from "../support/cli.ts";

/** A game's data folder, and a program that copies out its scratch folder and then runs `script`. */
export function standIn(script, data = {}) {
  const folder = temporaryFolder();
  writeFiles(folder.path, {
    "data/stk_config.xml": "<config/>",
    "data/kart_characteristics.xml": "<characteristics/>",
    ...data,
    "bin/supertuxkart": `#!/bin/sh
      printf '%s\\n' "$@" > "${folder.join("arguments")}"
      echo "$HOME" > "${folder.join("home")}"
      cp -R "$HOME" "${folder.join("seen")}"
      ${script}`,
  });
  chmodSync(folder.join("bin/supertuxkart"), 0o755);
  return { ...folder, read: (path) => readFileSync(folder.join(path), "utf8").trim() };
}
