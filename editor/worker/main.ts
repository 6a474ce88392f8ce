import { expose } from "comlink";
import { runJob } from "./jobs.ts";

expose(runJob);
