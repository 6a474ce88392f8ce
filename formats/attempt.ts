import { InputError } from "./problem.ts";

/** What a reader gives, or the `InputError` that it refuses with. Any other error is a bug. */
export function attempt<Result>(read: () => Result): Result | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** What a reader gives, or `fallback` when it refuses its input. */
export function readOr<Result, Fallback>(
  read: () => Result,
  fallback: Fallback,
): Result | Fallback {
  const result = attempt(read);
  return result instanceof InputError ? fallback : result;
}
