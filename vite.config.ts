import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  publicDir: "static",
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  worker: { format: "es" },
  build: {
    outDir: "dist/client",
    manifest: true,
    chunkSizeWarningLimit: 800,
    modulePreload: { polyfill: false },
    rolldownOptions: { input: "islands/mount.tsx" },
  },
});
