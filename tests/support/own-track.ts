import { demoTrackFiles } from "../../demo/demo-track.ts";

/** The demo's files by path, as a track of the user's own. `edit` may change an XML file's text. */
export async function ownTrack(prefix = "", edit = (_path, text) => text) {
  const { folder } = demoTrackFiles();
  const files = {};
  for (const path of folder.paths) {
    const bytes = await folder.read(path);
    files[prefix + path] = path.endsWith(".xml")
      ? new TextEncoder().encode(edit(path, new TextDecoder().decode(bytes)))
      : bytes;
  }
  return files;
}
