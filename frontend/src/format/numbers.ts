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

const ratio = new Intl.NumberFormat("en-US", {
  minimumFractionDigits: 3,
  maximumFractionDigits: 3,
});

export const formatRatio = (value: number): string => ratio.format(value);

export function formatRatios({ low, high }: { low: number; high: number }): string {
  return [...new Set([low, high].map(formatRatio))].join(" to ");
}
