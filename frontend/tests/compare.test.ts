import { expect, test } from "vitest";
import { rowsIn, sortRows, unitsOf } from "../src/compare/cells";
import { layOut } from "../src/compare/layout";
import { parseView, toQuery } from "../src/compare/view";
import { leadersOf } from "../src/overview/fastest";
import { cell, contended, printed, table } from "./builders";

test("an address with nonsense in it falls back to the defaults", () => {
  const view = parseView({ rows: "planets", threads: -1, page: "x", toolchain: 12, curve: {} });
  expect(toQuery(view)).toEqual({ operation: ["scalarmult"], toolchain: ["12"] });
});

test("variable time is a filter, and patterns lift the default operation", () => {
  expect(toQuery({ timing: "variable", benchmark: "a.*, b.*" })).toEqual({
    constant_time: false,
    benchmark: ["a.*", "b.*"],
  });
});

test("sorting keeps operations apart, and provisional results last in both directions", () => {
  const { rows } = table(
    [contended("c.scalarmult.busy", 1)],
    [cell("c.mul.small", 2)],
    [cell("c.scalarmult.slow", 900)],
    [cell("d.scalarmult.fast", 100)],
  );
  const order = (descending) =>
    sortRows(rows, 0, descending, false).map((row) => row.cells[0].value);
  expect(order(false)).toEqual([100, 900, 1, 2]);
  expect(order(true)).toEqual([900, 100, 1, 2]);
});

test("each unit has rows of its own, and core cycles come first", () => {
  const mixed = table(
    [cell("c.scalarmult.rtl", 5, { unit: "fpga-cycles" })],
    [cell("c.scalarmult.a", 7)],
  );
  expect(unitsOf(mixed)).toEqual(["cycles", "fpga-cycles"]);
  expect(rowsIn("cycles", mixed).map(({ label }) => label)).toEqual(["c.scalarmult.a"]);
});

test("a failure gets no bar, and a row's lowest published figure is marked as published", () => {
  const id = "c.scalarmult.a";
  const one = table([cell(id, null, { status: "wrong" }), printed(id, 3000), printed(id, 2000)]);
  const { bars, diamonds, captions } = layOut(one, one.rows, true);
  expect(bars).toEqual([]);
  expect(diamonds.map(({ value }) => value)).toEqual([2000]);
  expect(captions.map(({ text }) => text)).toEqual([
    "wrong · Core A, gcc",
    "2,000 published · Old core · lowest of 2",
  ]);
});

const leader = (...rows) => leadersOf(table(...rows), "single").kinds[0].standings[0];

test("where nothing ranks, the overview does not pick the lowest", () => {
  const { cell } = leader([contended("c.scalarmult.b", 1)], [contended("c.scalarmult.a", 9)]);
  expect(cell.benchmark).toBe("c.scalarmult.a");
});

test("a provisional result is not counted among those that the leader beat", () => {
  const standing = leader([contended("c.scalarmult.a", 1)], [cell("c.scalarmult.b", 9)]);
  expect(standing).toMatchObject({ cell: { value: 9 }, ranked: 1, unranked: 1 });
});

test("a figure that twin kernels share is listed once", () => {
  const twin = (id) => [cell(id, 5), printed(id, 8)];
  expect(leader(twin("c.scalarmult.a"), twin("c.scalarmult.b")).published).toHaveLength(1);
});
