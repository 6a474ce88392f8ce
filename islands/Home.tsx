import type { JSX } from "preact";

export default function Home(): JSX.Element {
  return <h1>Pitwall</h1>;
}
