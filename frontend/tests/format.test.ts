import { expect, test } from "vitest";
import { formatExact, formatInterval, readAmount } from "../src/format/numbers";
import { formatDuration, formatMoment } from "../src/format/time";

test("a published value keeps every digit", () => {
  expect(formatExact(1234.56789)).toBe("1,234.56789");
});

test("a missing interval is not shown as zero", () => {
  expect(formatInterval(null, null)).toBeNull();
  expect(formatInterval(1000, 1002)).toBe("1,000 to 1,002");
});

test("times are shown in UTC", () => {
  expect(formatMoment("2026-10-25T02:30:00+02:00")).toBe("2026-10-25 00:30:00 UTC");
  expect(formatDuration("2026-10-25T02:30:00+02:00", "2026-10-25T00:31:05Z")).toBe("1 min 5 s");
});

test.each([
  ["1200", 1200],
  [" 1,200 ", 1200],
  ["1,200.5", 1200.5],
  [".5", 0.5],
  ["0", 0],
  ...["1,2", "0,200", "1.200,5", "1 200", "-1", "1e3", "5s", ".", ""].map((typed) => [
    typed,
    undefined,
  ]),
])("the typed amount %j is %s", (typed, amount) => {
  expect(readAmount(typed)).toBe(amount);
});
