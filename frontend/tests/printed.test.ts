import { expect, test } from "vitest";
import { armsOf, gridsOf, standsBeside } from "../src/papers/printed";
import { processorLabels } from "../src/papers/processors";
import { figure } from "./builders";

test("a column that the first row leaves empty keeps its printed place", () => {
  const [grid] = gridsOf([figure("1", "B"), figure("1", "C"), figure("2", "A"), figure("2", "B")]);
  expect(grid.columns).toEqual(["A", "B", "C"]);
});

test("a section with other columns starts another grid", () => {
  const inSection = (section, column) => figure("row", column, null, { section });
  const grids = gridsOf([inSection("x", "A"), inSection("y", "A"), inSection("z", "B")]);
  expect(grids.map(({ rows }) => rows.length)).toEqual([2, 1]);
});

test("columns that time the same benchmark share one column of ours", () => {
  const [grid] = gridsOf([
    figure("Sum", "Atom, lazy", "f.add.lazy"),
    figure("Sum", "Atom, full", "f.add.full"),
    figure("Sum", "Opteron, lazy", "f.add.lazy"),
    figure("Sum", "Opteron, full", "f.add.full"),
    figure("Sum", "LUTs", "f.add.full", { unit: "luts" }),
  ]);
  expect(armsOf(grid).map(({ label, figures }) => [label, figures[0].benchmark])).toEqual([
    ["lazy", "f.add.lazy"],
    ["full", "f.add.full"],
  ]);
});

test.each([
  ["cycles", "x86-64", true],
  ["tsc-ticks", "x86-64", false],
  ["fpga-cycles", "x86-64", false],
  ["fpga-cycles", "fpga", true],
  ["cycles", "fpga", false],
  ["cycles", "other", false],
])("a result in %s beside a %s figure: %s", (unit, platform, beside) => {
  const result = {
    benchmark: "c.mul.twin",
    status: "ok",
    unit,
    entry: { published_as: "c.mul.a" },
  };
  expect(standsBeside(result, figure("r", "c", "c.mul.a", { platform }))).toBe(beside);
});

const on = (row, column, processor, measured_by_authors = true) =>
  figure(row, column, null, { processor, measured_by_authors });

test("a table of one processor names it once", () => {
  const [grid] = gridsOf([on("1", "GCC", "Intel Old"), on("1", "ICC", "Intel Old")]);
  expect(processorLabels(grid)).toEqual({ grid: "Intel Old" });
});

test("a row of one processor names it, unless its label does", () => {
  const [grid] = gridsOf([on("Ours, Big", "Cycles", "Big FPGA"), on("Theirs", "Cycles", null)]);
  expect(grid.rows.map(processorLabels(grid).row)).toEqual([undefined, "processor not stated"]);
});

test("a quoted figure names its processor where that is not its column's", () => {
  const figures = [
    on("Theirs", "Core 7", "Intel Core 5", false),
    on("Ours", "Core 7", "Intel Core 7"),
    on("Ours", "Newer", "Intel Core 9"),
  ];
  const { column, cell } = processorLabels(gridsOf(figures)[0]);
  expect(["Core 7", "Newer"].map(column)).toEqual([undefined, "Intel Core 9"]);
  expect(figures.map(cell)).toEqual(["Intel Core 5", undefined, undefined]);
});
