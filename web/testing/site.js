// Playwright's `test`, with the checkout served on a free loopback port as `baseURL`.
import { test as base } from "@playwright/test";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export { expect } from "@playwright/test";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Serves a folder until `close` is called. */
export async function serve(folder = root) {
  const setHeaders = (response) => response.setHeader("Access-Control-Allow-Origin", "*");
  const server = createServer(sirv(folder, { dev: true, setHeaders })).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  baseURL: async ({}, use) => {
    const site = await serve();
    await use(site.url);
    site.close();
  },
});
