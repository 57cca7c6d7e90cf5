import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export default defineConfig({
  // Relative paths let the site work from any folder.
  base: "./",
  worker: { format: "es" },
  plugins: [
    VitePWA({
      manifest: false,
      injectRegister: "script-defer",
      workbox: {
        globPatterns: ["**/*.{html,js,css,svg,xz}"],
        maximumFileSizeToCacheInBytes: 4 << 20,
        inlineWorkboxRuntime: true,
        clientsClaim: true,
        // Other pages of the host may lie below this folder.
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
      },
    }),
  ],
});
