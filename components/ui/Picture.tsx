import type { JSX } from "preact";

/** `text` is that of a picture's document. The browser tells PNG from JPEG by the bytes. */
export function Picture({ text, alt }: { text: string; alt: string }): JSX.Element {
  return <img class="picture" alt={alt} src={`data:image/jpeg;base64,${btoa(text)}`} />;
}
