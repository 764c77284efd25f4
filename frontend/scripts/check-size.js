// Fails the build if the scripts that index.html loads outgrow their budget. The browser tests
// check that the overview loads no others, and count the bytes that it receives.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const BUDGET_KB = 300;
// The weakest, which the server uses to save time.
const LEVEL = 1;
const built = (path) => readFileSync(new URL(`../dist${path}`, import.meta.url));

const scripts = built("/index.html")
  .toString()
  .match(/\/assets\/[^"]+\.js/g);
const size =
  scripts.reduce((sum, path) => sum + gzipSync(built(path), { level: LEVEL }).length, 0) / 1000;

console.log(`First page: ${size.toFixed(0)} kB of gzipped JavaScript, of ${BUDGET_KB} kB allowed.`);
if (size >= BUDGET_KB) process.exit(1);
