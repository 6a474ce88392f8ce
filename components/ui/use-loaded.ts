import { useEffect, useState } from "preact/hooks";

interface Loaded<Value> {
  value?: Value;
  error?: unknown;
}

/** The outcome of `load`, run again when `inputs` change. The last value stays meanwhile. */
export function useLoaded<Value>(
  load: () => Promise<Value> | Value,
  inputs: readonly unknown[],
): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  useEffect(() => {
    let current = true;
    Promise.resolve().then(load).then(
      (value) => current && setLoaded({ value }),
      (error) => current && setLoaded({ error }),
    );
    return () => {
      current = false;
    };
  }, inputs);
  return loaded;
}
