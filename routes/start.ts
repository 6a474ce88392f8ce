import { extname, join } from "node:path";
import { proxy, wrap } from "comlink";
import { Launcher } from "../server/play/launcher.ts";
import type { ServerSettings } from "./app.ts";
import type { listen } from "./listen.ts";

/** The built pages' scripts and styles. The packaged server sits at the same depth as this file. */
export const CLIENT_FOLDER = join(import.meta.dirname!, "..", "dist", "client");

function permissionsFor({ hostname, port, game }: ServerSettings): Deno.PermissionOptions {
  const folders = game ? [...game.roots, ...game.addons, game.rules, game.backups] : [];
  const host = hostname.includes(":") ? `[${hostname}]` : hostname;
  return {
    net: [`${host}:${port}`],
    read: [CLIENT_FOLDER, ...folders],
    write: folders.length > 0 ? folders : false,
    sys: "inherit",
    env: false,
    run: false,
    ffi: false,
    import: false,
  };
}

/**
 * Resolves with the app's address. The folders are known only once the game has been found, so
 * the server runs in a worker that Deno confines to them and to its one port. It can run nothing,
 * so the game is started from here.
 */
export async function startServer(settings: ServerSettings): Promise<string> {
  // This is TypeScript in a checkout, and JavaScript in the package.
  const script = new URL(`listen${extname(import.meta.url)}`, import.meta.url);
  const worker = new Worker(script, {
    type: "module",
    deno: { permissions: permissionsFor(settings) },
  } as WorkerOptions);
  const { game, program } = settings;
  const launcher = game && program ? proxy(new Launcher({ game, program })) : undefined;
  try {
    return await wrap<typeof listen>(worker)(settings, CLIENT_FOLDER, launcher as never);
  } catch (error) {
    worker.terminate();
    throw error;
  }
}
