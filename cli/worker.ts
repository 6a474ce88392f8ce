// The package's bundler needs an entry of its own for the workers of the command line.
import "../editor/worker/main.ts";
