import { expose, type Remote } from "comlink";
import type { Launcher } from "../server/play/launcher.ts";
import { createApp, type ServerSettings } from "./app.ts";

export function listen(
  settings: ServerSettings,
  clientFolder: string,
  launcher?: Remote<Launcher>,
): string {
  const { hostname, port, base } = settings;
  const app = createApp(settings, clientFolder, launcher);
  try {
    const { addr } = Deno.serve({ hostname, port, onListen: () => {} }, app.fetch);
    return `http://${hostname.includes(":") ? `[${hostname}]` : hostname}:${addr.port}${base}`;
  } catch (error) {
    if (!(error instanceof Deno.errors.AddrInUse)) throw error;
    throw new Error(
      `Port ${port} is in use. Pitwall may be running there already; if not, pick another with --port.`,
    );
  }
}

expose(listen);
