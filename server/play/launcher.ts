// The local server may run no program. It asks this, on the main thread, for the one that was found
// at start-up.
import process from "node:process";
import type { PlayReport, PlayRequest } from "../../event/play.ts";
import { type Bytes, memorySource, withFiles } from "../../lib/files.ts";
import { InputError } from "../../lib/problem.ts";
import { folderSource, gameSource } from "../disk-source.ts";
import { installedTracks } from "../find-game.ts";
import { type Player, playEvent } from "./play-event.ts";

export interface Launch extends PlayRequest {
  /** Names it for `cancel`. */
  id: string;
  ident: string;
  /** If so, `files` go over those of the installed track. Otherwise they are all of it. */
  installed: boolean;
  files: Map<string, Bytes>;
}

/** Aborts when Pitwall is told to end, so that the game ends too and its scratch folder goes. */
export function endSignal(): AbortSignal & Disposable {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const signals = ["SIGINT", ...process.platform === "win32" ? [] : ["SIGTERM", "SIGHUP"]];
  for (const name of signals) process.on(name, abort);
  return Object.assign(controller.signal, {
    [Symbol.dispose]: () => signals.forEach((name) => process.off(name, abort)),
  });
}

/** One game at a time: a new one ends the one before. */
export class Launcher {
  #latest?: { id: string; controller: AbortController; ended: Promise<unknown> };

  constructor(private readonly player: Player) {}

  launch(launch: Launch, onStart: (leftOut: string[]) => void): Promise<PlayReport> {
    const controller = new AbortController();
    this.#latest?.controller.abort();
    const report = Promise.resolve(this.#latest?.ended)
      .then(() => this.#play(launch, controller.signal, onStart));
    this.#latest = { id: launch.id, controller, ended: report.catch(() => {}) };
    return report;
  }

  cancel(id: string): void {
    if (this.#latest?.id === id) this.#latest.controller.abort();
  }

  async #play(
    { ident, installed, files, ...request }: Launch,
    cancelled: AbortSignal,
    onStart: (leftOut: string[]) => void,
  ): Promise<PlayReport> {
    const { game } = this.player;
    const own = installed ? installedTracks(game).get(ident) : undefined;
    if (installed && !own) throw new InputError({ file: ident, message: "It is not installed." });
    const folder = withFiles(own ? folderSource(own) : memorySource(new Map()), files);
    using ending = endSignal();
    try {
      const track = { ident, folder, game: gameSource(game.roots) };
      const signal = AbortSignal.any([cancelled, ending]);
      return await playEvent(this.player, track, request, { signal, onStart });
    } finally {
      if (ending.aborted) process.exit();
    }
  }
}
