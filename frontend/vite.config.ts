import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  build: {
    // scripts/check-size.js limits what counts: the gzipped size of the first page.
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licenses.txt" },
  },
  experimental: {
    // Only index.html says where the files are, so that a static site need change nothing else.
    renderBuiltUrl: (_, { hostType }) => (hostType === "html" ? undefined : { relative: true }),
  },
  server: { proxy: { "/api": process.env.CURVEBENCH_URL ?? "http://127.0.0.1:8000" } },
});
