/** Something wrong with an input, and where it is. Lines count from 1. */
export interface Problem {
  file: string;
  line?: number;
  message: string;
}

/** The only error that a reader may throw for bad input. */
export class InputError extends Error {
  override name = "InputError";

  constructor(readonly problem: Problem) {
    super(describeProblem(problem));
  }
}

export function describeProblem({ file, line, message }: Problem): string {
  return `${file}${line === undefined ? "" : `:${line}`}: ${message}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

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
