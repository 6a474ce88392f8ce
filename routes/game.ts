// The local server's API over the game's folders. A hosted server has none of these routes.
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import type { FileAddress, FileStatus, Installation, Place } from "../formats/installation.ts";
import { LIMITS } from "../lib/limits.ts";
import { InputError, messageOf } from "../lib/problem.ts";
import { readWithinLimit } from "../server/disk-source.ts";
import type { GameFolders } from "../server/find-game.ts";
import { installedSwitches } from "../server/game-switches.ts";
import { Places } from "../server/places.ts";
import {
  ChangedOnDisk,
  isWritable,
  listBackups,
  readBackup,
  saveInPlace,
} from "../server/safe-save.ts";
import { trackCards } from "../server/track-cards.ts";

function addressOf(context: Context): FileAddress {
  const { place = "", path = "" } = context.req.query();
  return { place: place as Place, path };
}

function found<T>(value: T | null | undefined): T {
  if (value) return value;
  throw new HTTPException(404, { message: "There is no such file in the game's folders." });
}

/** Only pictures keep their type, so that no file of an add-on can be shown as a page. */
function contentType(path: string): string {
  if (/\.png$/i.test(path)) return "image/png";
  return /\.jpe?g$/i.test(path) ? "image/jpeg" : "application/octet-stream";
}

export function gameRoutes(game: GameFolders): Hono {
  const places = new Places(game);
  const routes = new Hono();

  routes.get("/installation", async (context) => {
    const installation: Installation = {
      roots: game.roots,
      dataFiles: [...places.list("data")!.paths],
      switches: await installedSwitches(game),
    };
    return context.json(installation);
  });

  routes.get("/tracks", async (context) => context.json(await trackCards(game)));

  routes.get(
    "/list",
    (context) => context.json(found(places.list(addressOf(context).place)).paths),
  );

  routes.get("/file", async (context) => {
    const address = addressOf(context);
    const bytes = await readWithinLimit(found(places.readable(address)), address.path);
    return context.body(bytes, 200, { "Content-Type": contentType(address.path) });
  });

  routes.put("/file", bodyLimit({ maxSize: LIMITS.xmlCharacters }), async (context) => {
    await saveInPlace({
      path: found(places.writable(addressOf(context))),
      bytes: new Uint8Array(await context.req.arrayBuffer()),
      expected: context.req.query("expected") ?? null,
      backups: game.backups,
    });
    return context.body(null, 204);
  });

  routes.get("/status", async (context) => {
    const pathOnDisk = found(places.writable(addressOf(context)));
    const status: FileStatus = {
      pathOnDisk,
      writable: await isWritable(pathOnDisk),
      backups: await listBackups(game.backups, pathOnDisk),
    };
    return context.json(status);
  });

  routes.get("/backup", async (context) => {
    const path = found(places.writable(addressOf(context)));
    const bytes = found(await readBackup(game.backups, path, context.req.query("id") ?? ""));
    return context.body(bytes, 200, { "Content-Type": contentType(path) });
  });

  routes.onError((error, context) => {
    if (error instanceof HTTPException) return error.getResponse();
    if (error instanceof ChangedOnDisk) return context.text(error.problem.message, 409);
    const isMissing = (error.cause ?? error) instanceof Deno.errors.NotFound;
    const message = error instanceof InputError ? error.problem.message : messageOf(error);
    return context.text(message, isMissing ? 404 : 500);
  });
  return routes;
}
