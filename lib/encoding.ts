import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { latin1fromString, latin1toString } from "@exodus/bytes/single-byte.js";
import { utf16fromStringLoose } from "@exodus/bytes/utf16.js";
import type { Bytes } from "./files.ts";

export function decodeText(bytes: Bytes): string {
  return legacyHookDecode(bytes);
}

export function encodeText(text: string): Bytes {
  return new TextEncoder().encode(text);
}

/** The bytes of an edited text, with every byte that the edit left alone as it is in `original`. */
export function encodeLike(original: Bytes, text: string): Bytes {
  const originalText = decodeText(original);
  if (text === originalText) return original;
  const mark = getBOMEncoding(original);
  const marked = mark ? `\uFEFF${text}` : text;
  if (mark === "utf-16le") return utf16fromStringLoose(marked, "uint8-le");
  if (mark === "utf-16be") return utf16fromStringLoose(marked, "uint8-be");
  const bytes = encodeText(marked);
  return originalText.includes("\uFFFD") ? keepForeignBytes(original, bytes) : bytes;
}

/**
 * The game takes any byte, so real files hold ids and comments that are not UTF-8. Those show as
 * U+FFFD, and get their own bytes back here: line by line, then word by word on edited lines.
 */
function keepForeignBytes(original: Bytes, edited: Bytes): Bytes {
  let unused = latin1toString(original);
  let result = latin1toString(edited);
  for (const piece of [/[^\r\n]+/g, /[^ \t\r\n"'<>]+/g]) {
    const spellings = new Map<string, string[]>();
    for (const raw of unused.match(piece)?.reverse() ?? []) {
      const shown = latin1toString(encodeText(AS_SHOWN.decode(latin1fromString(raw))));
      if (shown !== raw) (spellings.get(shown) ?? spellings.set(shown, []).get(shown)!).push(raw);
    }
    result = result.replace(piece, (shown) => spellings.get(shown)?.pop() ?? shown);
    unused = [...spellings.values()].flat().reverse().join("\n");
  }
  return latin1fromString(result);
}

const AS_SHOWN = new TextDecoder("utf-8", { ignoreBOM: true });
