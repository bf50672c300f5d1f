// Bundles the service workers. Each is one classic script at the site's root, under a name that never changes.

import { build, type Plugin, type Rolldown } from "vite";
import type { Build } from "./src/install/build.ts";

/** Lazy parts without which the inbox or a chat is not whole. */
const ESSENTIAL_MODULES = /\/src\/(chat\/ChatPage\.vue|palette\/PaletteSheet\.vue|install\/background\.ts)$/;
const ESSENTIAL_FILES = /\/(worker-|regy_pipe_)|-latin-wght-normal-|\.(css|svg)$/;
const KEPT_ONCE_USED = /\/grammar-|(?<!-latin)-wght-/;

function describe(bundle: Rolldown.OutputBundle): Build {
  const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
  const entry = chunks.find((chunk) => chunk.isEntry)!;
  const roots = chunks.filter((chunk) => chunk.moduleIds.some((id) => ESSENTIAL_MODULES.test(id)));
  const needed = new Set([entry, ...roots].map((chunk) => chunk.fileName));
  for (const name of needed)
    for (const imported of chunks.find((chunk) => chunk.fileName === name)!.imports) needed.add(imported);

  const paths = Object.keys(bundle)
    .filter((name) => name.startsWith("assets/"))
    .map((name) => `/${name}`)
    .sort();
  const isEssential = (path: string): boolean => needed.has(path.slice(1)) || ESSENTIAL_FILES.test(path);
  return {
    entry: `/${entry.fileName}`,
    chat: `/${chunks.find((chunk) => chunk.name === "chat")!.fileName}`,
    essential: paths.filter(isEssential),
    rest: paths.filter((path) => !isEssential(path) && !KEPT_ONCE_USED.test(path)),
  };
}

export function serviceWorkers(names: string[]): Plugin {
  return {
    name: "service-workers",
    apply: "build",
    async writeBundle({ dir }, bundle) {
      for (const name of names) {
        await build({
          configFile: false,
          root: import.meta.dirname,
          publicDir: false,
          logLevel: "warn",
          resolve: { alias: { "@": `${import.meta.dirname}/src` } },
          define: { BUILD: JSON.stringify(describe(bundle)) },
          build: {
            outDir: dir,
            emptyOutDir: false,
            lib: { entry: `workers/${name}.ts`, name, formats: ["iife"], fileName: () => `${name}.js` },
          },
        });
      }
    },
  };
}
