import { defineConfig, type UserConfig } from "vite";

const jsx = { runtime: "automatic", importSource: "preact" } as const;

const client: UserConfig = {
  base: "./",
  publicDir: "static",
  oxc: { jsx },
  // SQLite's loader asks for these only when it runs on Node.
  worker: { format: "es", rolldownOptions: { external: ["node:fs", "node:crypto"] } },
  build: {
    outDir: "dist/client",
    manifest: true,
    chunkSizeWarningLimit: 800,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: { mount: "islands/mount.tsx", offline: "islands/offline-worker.ts" },
      output: {
        // A service worker looks after only the folder that it lies in.
        entryFileNames: ({ name }) => name === "offline" ? "offline.js" : "assets/[name]-[hash].js",
      },
    },
  },
};

/** The server and the command line with all their dependencies, for the npm package. */
const server: UserConfig = {
  publicDir: false,
  oxc: { jsx },
  ssr: { noExternal: true },
  // Its Node build imports "module" without the prefix that Deno needs.
  resolve: { alias: { fflate: "fflate/browser" } },
  build: {
    outDir: "dist",
    rolldownOptions: {
      input: { main: "cli/main.ts", listen: "routes/listen.ts", worker: "cli/worker.ts" },
      output: { entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js" },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => isSsrBuild ? server : client);
