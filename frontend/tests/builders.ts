// Invented inputs that hold only the fields which the logic reads.

export function cell(benchmark, value, changes = {}) {
  return {
    benchmark,
    curve: "c",
    contest: "variable time",
    leads: false,
    value,
    low: null,
    high: null,
    unit: "cycles",
    status: "ok",
    published: false,
    provisional: false,
    rank: 1,
    tied_with: [],
    ratio: null,
    figure: null,
    setting: "here",
    ...changes,
  };
}

export const contended = (benchmark, value) =>
  cell(benchmark, value, { provisional: true, rank: null });

export function printed(benchmark, value, id = `figure ${value}`) {
  const figure = { id, value, processor: "Old core" };
  return cell(benchmark, value, { published: true, rank: null, setting: id, figure });
}

/** Takes each row's cells. */
export function table(...rows) {
  return {
    row_axis: "implementation",
    column_axis: "processor",
    columns: [],
    baseline: null,
    leads: [],
    runs: [],
    other_figures: [],
    settings: [{ id: "here", processor: { id: "A-1", name: "Core A" }, toolchain: "gcc" }],
    rows: rows.map((cells) => ({ label: cells[0].benchmark, contest: cells[0].contest, cells })),
  };
}

export function figure(row, column, benchmark, changes = {}) {
  return {
    section: null,
    row,
    column,
    benchmark,
    unit: "cycles",
    platform: "x86-64",
    multiple: 1,
    ...changes,
  };
}
