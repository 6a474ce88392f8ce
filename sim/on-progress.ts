/** Told how much of a long job is done, from 0 to 1. */
export type OnProgress = (share: number) => void;
