const CHARACTERS: Record<string, string> = {
  "&amp;": "&",
  "&lt;": "<",
  "&gt;": ">",
  "&quot;": '"',
  "&apos;": "'",
};
const ENTITIES = Object.fromEntries(Object.entries(CHARACTERS).map(([name, is]) => [is, name]));

/** The game knows only the five named entities, and leaves any other as written. */
export function decodeEntities(raw: string): string {
  return raw.includes("&") ? raw.replace(/&(?:amp|lt|gt|quot|apos);/g, (e) => CHARACTERS[e]) : raw;
}

export function escapeXml(value: string): string {
  return value.replace(/[&<>"']/g, (character) => ENTITIES[character]);
}
