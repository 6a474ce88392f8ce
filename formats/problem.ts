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
