import { expect, test } from "vitest";
import { secondsToWait } from "../src/api/pause";
import { allPages, isTransient, unwrap } from "../src/api/responses";

const answer = async (status, body) => ({ ...body, response: new Response(null, { status }) });

test("a refusal carries the server's words and is not retried", async () => {
  const error = await unwrap(answer(422, { error: { detail: "No suite." } })).catch((e) => e);
  expect([error.message, isTransient(error)]).toEqual(["No suite.", false]);
});

test.each([
  ["status 502", () => answer(502, { error: "<html>" })],
  ["did not answer", () => Promise.reject(new TypeError("Failed to fetch"))],
])("a failure that says %s is retried", async (words, request) => {
  const error = await unwrap(request()).catch((e) => e);
  expect(error.message).toContain(words);
  expect(isTransient(error)).toBe(true);
});

test("a list is read to its last page", async () => {
  const pages = { first: { items: [1, 2], next: "more" }, more: { items: [3], next: null } };
  const items = await allPages(({ cursor }) => answer(200, { data: pages[cursor ?? "first"] }));
  expect(items).toEqual([1, 2, 3]);
});

test("Retry-After may be seconds, a date or missing, and never means at once", () => {
  const past = "Wed, 21 Oct 2015 07:28:00 GMT";
  expect(["30", "0", past, null].map(secondsToWait)).toEqual([30, 1, 1, 5]);
});
