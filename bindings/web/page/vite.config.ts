import { readFileSync } from "node:fs";
import { defineConfig, type Plugin, transformWithOxc } from "vite";

/** Writes the service worker, with the names of the files that it is to keep. */
function serviceWorker(): Plugin {
  return {
    name: "service-worker",
    enforce: "post",
    async generateBundle(_, bundle) {
      const path = `${import.meta.dirname}/service-worker/main.ts`;
      const { code } = await transformWithOxc(readFileSync(path, "utf8"), path);
      const files = ["icon.svg", ...Object.keys(bundle).filter((file) => file.startsWith("assets/"))];
      const source = `const FILES = ${JSON.stringify(files)};\n${code}`;
      this.emitFile({ type: "asset", fileName: "service-worker.js", source });
    },
  };
}

export default defineConfig({
  base: "./",
  plugins: [serviceWorker()],
  worker: { format: "es" },
  build: { outDir: "../site", emptyOutDir: true, assetsInlineLimit: 0, reportCompressedSize: false },
});
