// tests/contracts/numbers.json holds these to the server's exports.
// One locale for everyone: a cited figure must not turn from 1,234 into 1.234.
const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const fine = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 4 });
const asGiven = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 15 });
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 2 });

/** Whole cycles, except for short operations, where the fraction is a real part of the cost. */
export function formatCycles(cycles: number): string {
  return (cycles >= 1000 ? whole : fine).format(cycles);
}

export function formatInterval(low?: number | null, high?: number | null): string | null {
  return low == null || high == null ? null : `${formatCycles(low)} to ${formatCycles(high)}`;
}

export const formatExact = (value: number): string => asGiven.format(value);
export const formatTick = (value: number): string => compact.format(value);

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${whole.format(count)} ${count === 1 ? noun : nouns}`;
}

const digits = (count: number) =>
  new Intl.NumberFormat("en-US", {
    minimumSignificantDigits: count,
    maximumSignificantDigits: count,
  });
const [threeDigits, fourDigits] = [digits(3), digits(4)];

/** To a tenth of a percent or so. A small ratio never reads as 0. */
export function formatRatio(value: number): string {
  if (value >= 1000) return whole.format(value);
  // What rounds up to 1 is printed as 1 is.
  return value < 0.9995 ? threeDigits.format(value) : fourDigits.format(Math.max(value, 1));
}

const signed = new Intl.NumberFormat("en-US", {
  signDisplay: "exceptZero",
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
});

export const formatChange = (percent: number) => `${signed.format(percent)}%`;

export function formatRatios({ low, high }: { low: number; high: number }): string {
  return [...new Set([low, high].map(formatRatio))].join(" to ");
}

/** As these pages write numbers: a comma only ever stands between thousands. */
export function readAmount(typed: string): number | undefined {
  const isPlain = /^(?=.*\d)(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?$/.test(typed.trim());
  return isPlain ? Number(typed.replaceAll(",", "")) : undefined;
}
