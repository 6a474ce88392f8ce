// How the game spells names in a server's config and in its replays.

const LAST_CODE_POINT = 0x10ffff;

/** The server writes its config back without escaping, so only this spelling survives a start. */
export function encodeName(name: string): string {
  return name.replace(/[^ -~]|["&'<>]/gu, (one) => `&#x${one.codePointAt(0)!.toString(16)};`);
}

export function decodeName(text: string): string {
  return text.replace(
    /&#(x[\da-f]{1,6}|\d{1,7});/gi,
    (_, digits) => String.fromCodePoint(Math.min(Number(`0${digits}`), LAST_CODE_POINT)),
  );
}

/** The config's name without its folder and extension. It names the log and the tables. */
export function serverId(file: string): string {
  return file.replace(/^.*[\\/]/s, "").replace(/\.[^.]*$/, "");
}

/** The server puts the id into SQL without quotes, and we put it into a shell command. */
export function safeServerId(name: string): string {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.replace(/\W+/g, "_").slice(0, 40).replace(/^_+|_+$/g, "") || "event";
}
