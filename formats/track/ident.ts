// The game calls a track by its folder's name, with a prefix once it is installed as an add-on.

export const ADDON_PREFIX = "addon_";

export function folderNameOf(ident: string): string {
  return ident.startsWith(ADDON_PREFIX) ? ident.slice(ADDON_PREFIX.length) : ident;
}

/** Whether a replay or a log names this track, which may have been installed since. */
export function isSameTrack(one: string, other: string): boolean {
  return folderNameOf(one.toLowerCase()) === folderNameOf(other.toLowerCase());
}
