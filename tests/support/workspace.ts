// A workspace with no browser: storage and the game's folders are in memory.
import { effect, signal } from "@preact/signals";
import { GameFiles, SaveConflict } from "../../editor/game-files.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { runJob } from "../../editor/worker/jobs.ts";
import { createWorkspace } from "../../editor/workspace.ts";
import { decodeText, encodeText } from "../../lib/encoding.ts";
import { sameBytes } from "../../lib/files.ts";
import { InputError } from "../../lib/problem.ts";
import { changesBetween } from "../../lib/text.ts";

/** One browser's database. Each `tab()` is a `DraftStorage` on it. */
export class MemoryBrowser {
  drafts = new Map();
  tracks = new Map();
  listeners = new Map();
  leftovers = new Map();
  writes = 0;
  full = false;
  /** While it is a list, other tabs hear of changes only when `deliver` is called. */
  held = null;

  tab(view = signal(null)) {
    const copy = (draft) => draft && structuredClone(draft);
    const put = (draft, over) => {
      if (this.full) throw new Error("Storage is full");
      const present = this.drafts.get(draft.id);
      if (present && "revision" in present && present.revision !== over) return copy(present);
      this.drafts.set(draft.id, copy(draft));
      this.writes++;
      for (const [other, listener] of this.listeners) {
        if (other === view) continue;
        if (this.held) this.held.push(() => listener(draft.id));
        else listener(draft.id);
      }
    };
    const later = (work) => (...given) => Promise.resolve().then(() => work(...given));
    return {
      view,
      all: later(() => [...this.drafts.values()].map(copy)),
      get: later((id) => copy(this.drafts.get(id))),
      put: later(put),
      delete: later((id) => void this.drafts.delete(id)),
      getTrack: later((key) => this.tracks.get(key)),
      addTrack: later((key, track) => void this.tracks.set(key, track)),
      leave: (leftover) => {
        if (leftover) this.leftovers.set(view, copy(leftover));
        else this.leftovers.delete(view);
        return true;
      },
      recover: async (take) => {
        for (const [owner, leftover] of this.leftovers) {
          await take(leftover);
          this.leftovers.delete(owner);
        }
      },
      listen: (listener) => this.listeners.set(view, listener),
    };
  }

  deliver() {
    const held = this.held ?? [];
    this.held = null;
    for (const tell of held) tell();
  }
}

/** `files` are by `place/path`, such as `track:hill/scene.xml` and `rules/cup.xml`. */
export class MemoryGame extends GameFiles {
  failing = false;
  /** Every version that a save replaced. */
  backups = [];

  constructor(files = {}) {
    super("http://pitwall.invalid/");
    this.disk = new Map();
    for (const [path, content] of Object.entries(files)) this.set(path, content);
  }

  set(path, content) {
    this.disk.set(path, typeof content === "string" ? encodeText(content) : content);
  }

  text(path) {
    return this.disk.has(path) ? decodeText(this.disk.get(path)) : undefined;
  }

  async installation() {
    return { roots: ["game"], dataFiles: (await this.folder("data")).paths };
  }

  folder(place) {
    const paths = [...this.disk.keys()].filter((path) => path.startsWith(`${place}/`))
      .map((path) => path.slice(place.length + 1));
    return Promise.resolve({ paths, read: (path) => this.read({ place, path }) });
  }

  read({ place, path }) {
    const bytes = this.disk.get(`${place}/${path}`);
    const missing = Object.assign(new InputError({ file: path, message: "Missing" }), {
      cause: 404,
    });
    return bytes ? Promise.resolve(bytes) : Promise.reject(missing);
  }

  lastSave() {
    return Promise.resolve({ saved: null, base: null });
  }

  async write(files) {
    const present = await Promise.all(files.map(({ address }) => this.present(address)));
    if (this.failing) throw new InputError({ file: "Pitwall", message: "The disk is full." });
    for (const [at, { address, bytes, replaces }] of files.entries()) {
      const fits = [replaces, bytes ?? replaces].some((one) => sameBytes(one, present[at]));
      if (present[at].length > 0 && !fits) {
        throw new SaveConflict({
          file: `${address.place}/${address.path}`,
          message: "It has changed.",
        });
      }
    }
    this.backups.push(...present);
    for (const { address: { place, path }, bytes } of files) {
      if (bytes) this.set(`${place}/${path}`, bytes);
      else this.disk.delete(`${place}/${path}`);
    }
  }
}

const IN_PLACE = {
  run: async (name, input, { onProgress = () => {} } = {}) => await runJob(name, input, onProgress),
};

export async function openTab(
  { browser = new MemoryBrowser(), files = null, view, workers = IN_PLACE } = {},
) {
  const workspace = createWorkspace({ storage: browser.tab(view), files, workers });
  await workspace.start();
  return workspace;
}

/** Ends a tab at once, as a browser does: no write that it has yet to begin gets through. */
export function close({ drafts }, browser) {
  const isSafe = drafts.leave();
  Object.assign(drafts.storage, { put: () => new Promise(() => {}), leave: () => true });
  browser.listeners.delete(drafts.storage.view);
  return isSafe;
}

/** What the tab is after a reload. A user who is warned of a loss waits. */
export async function reloaded(workspace, browser) {
  if (!workspace.drafts.leave()) await workspace.drafts.stored();
  close(workspace, browser);
  return openTab({
    browser,
    files: workspace.files,
    view: signal(workspace.drafts.storage.view.peek()),
  });
}

/** Resolves with the first truthy value of `read`, which is watched meanwhile. */
export function when(read) {
  const { promise, resolve } = Promise.withResolvers();
  const stop = effect(() => {
    const value = read();
    if (value) resolve(value);
  });
  return promise.finally(stop);
}

/** Shows an installed track, or without an ident stays where it is, and waits for it to load. */
export async function showTrack(workspace, ident) {
  if (ident) workspace.showTrack({ key: `installed:${ident}`, name: ident });
  const { trackStatus } = trackOf(workspace);
  const status = await when(() => trackStatus.value.state !== "loading" && trackStatus.value);
  if (status.state === "failed") throw new Error(status.message);
}

export function retype(workspace, kind, pattern, replacement, gesture) {
  const { text } = workspace.documents[kind].value;
  const changes = { [kind]: changesBetween(text, text.replace(pattern, replacement)) };
  workspace.dispatch({ label: `Type ${replacement}`, changes, gesture });
}

/** Texts or bytes by path, as a drop gives them. */
export function picked(files) {
  return new Map(Object.entries(files).map(([path, content]) => [path, new File([content], path)]));
}
