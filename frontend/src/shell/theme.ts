import { type CSSVariablesResolver, createTheme } from "@mantine/core";

export const theme = createTheme({
  primaryShade: 8,
  defaultRadius: "md",
  respectReducedMotion: true,
  headings: {
    fontWeight: "650",
    sizes: { h1: { fontSize: "1.75rem" }, h2: { fontSize: "1.15rem" }, h3: { fontSize: "1rem" } },
  },
});

/** Text in each colour of a tag, readable on the page's own background. */
const inks = (ink: (color: string) => string) =>
  Object.fromEntries(
    ["teal", "blue", "yellow", "violet", "red", "gray"].map((color) => [
      `--ink-${color}`,
      ink(color),
    ]),
  );

export const cssVariables: CSSVariablesResolver = ({ colors }) => ({
  variables: {},
  light: {
    ...inks((color) => `var(--mantine-color-${color}-light-color)`),
    // Mantine's own dimmed, yellow, orange and teal text falls short of a contrast of 4.5.
    "--mantine-color-dimmed": "#5c636a",
    "--mantine-color-yellow-light-color": "#7a4d00",
    "--mantine-color-orange-light-color": "#a83508",
    "--mantine-color-teal-light-color": "#066649",
    "--page": colors.gray[0],
    "--measured": colors.blue[5],
    "--published": "#b8480a",
  },
  dark: {
    ...inks((color) => `var(--mantine-color-${color}-4)`),
    "--mantine-color-dimmed": colors.dark[1],
    "--page": colors.dark[8],
    "--measured": colors.blue[7],
    "--published": colors.orange[4],
  },
});
