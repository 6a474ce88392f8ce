// A dedicated server's config: under the root, one element for each setting, with a `value`.
import type { TextChange } from "../../lib/text.ts";
import { appendChildren, setAttributes, writeEmptyElement } from "../xml/edit.ts";
import { readXmlRoot } from "../xml/scan.ts";
import { attributeText, firstChild, type XmlElement } from "../xml/tree.ts";
import { readInt } from "../xml/values.ts";

export const SERVER_ROOT = "server-config";
export const SERVER_VERSION = 6;

/** The settings that Pitwall reads or writes, with what the game takes when one is left out. */
export const SERVER_DEFAULTS = {
  "external-config": "",
  "server-name": "STK Server",
  "server-port": 0,
  "server-max-players": 8,
  "wan-server": true,
  "validating-player": true,
  "firewalled-server": true,
  "private-server-password": "",
  "power-password": "tme",
  "power-password-level-2": "tme2",
  "server-mode": 3,
  "server-difficulty": 0,
  "gp-track-count": 3,
  "fixed-lap-count": -1,
  "fixed-direction": -1,
  "fuel-mode": 0,
  "tyre-alloc": "-1 -1 -1 -1; 0",
  "ban-cheat-tyre": false,
  "item-preview": false,
  "item-policy": "normal",
  "tracks-queue": "",
  "cyclic-tracks-queue": "",
  "only-played-tracks": "",
  "official-tracks-needed": true,
  "track-voting": true,
  "server-configurable": false,
  "auto-end": false,
  "use-anti-troll-system": false,
  "preserve-on-reset": "",
  "sql-management": false,
  "database-file": "stkservers.db",
  "store-results": false,
  "records-table-name": "",
  "record-replays": false,
};

export type ServerValues = typeof SERVER_DEFAULTS;
export type ServerSetting = keyof ServerValues;

export interface ServerConfig {
  root: XmlElement;
  /** As the game reads them. */
  values: ServerValues;
  /** Those whose value the game cannot read, and so leaves at its default. */
  misread: ServerSetting[];
}

export const EMPTY_SERVER_CONFIG =
  `<?xml version="1.0"?>\n<${SERVER_ROOT} version="${SERVER_VERSION}">\n</${SERVER_ROOT}>\n`;

function readValue(text: string | undefined, like: unknown): unknown {
  if (typeof like === "number") return readInt(text);
  if (typeof like === "boolean") return text === "true" || (text === "false" ? false : undefined);
  return text;
}

/** `external` stands in for the file that a config is laid over, if it names one. */
export function readServerConfig(
  text: string,
  file: string,
  external: Partial<ServerValues> = {},
): ServerConfig {
  const root = readXmlRoot(text, file, SERVER_ROOT);
  const base = firstChild(root, "external-config");
  const values = { ...SERVER_DEFAULTS, ...base && attributeText(base, "value") ? external : {} };
  const misread: ServerSetting[] = [];
  for (const name of Object.keys(values) as ServerSetting[]) {
    const element = firstChild(root, name);
    if (!element) continue;
    const value = readValue(attributeText(element, "value"), values[name]);
    if (value === undefined) misread.push(name);
    else Object.assign(values, { [name]: value });
  }
  return { root, values, misread };
}

/** Rewrites the values that differ, and appends the settings that are missing. */
export function setServerValues(text: string, values: Partial<ServerValues>): TextChange[] {
  const root = readXmlRoot(text, "", SERVER_ROOT);
  const added: string[] = [];
  const changes = Object.entries(values).flatMap(([name, value]) => {
    const element = firstChild(root, name);
    if (!element) added.push(writeEmptyElement(name, { value: String(value) }));
    const isSame = !element || readValue(attributeText(element, "value"), value) === value;
    return isSame ? [] : setAttributes(element, { value: String(value) });
  });
  return added.length > 0 ? [...changes, appendChildren(text, root, added)] : changes;
}
