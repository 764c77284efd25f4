import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Figure } from "../api/types";
import classes from "../results/numbers.module.css";
import type { SetupChoice } from "../setups/choice";

export function Diamond() {
  return <span role="img" aria-label="Published:" className={classes.diamond} />;
}

interface Props {
  figure: Pick<Figure, "id" | "paper">;
  children: ReactNode;
}

/** Makes a published number open its conditions, on its paper's page. */
export function FigureLink({ figure, children }: Props) {
  return (
    <Link
      to="/papers/$paperId"
      params={{ paperId: figure.paper }}
      search={({ processor, toolchain }: SetupChoice) => ({
        processor,
        toolchain,
        figure: figure.id,
      })}
      resetScroll={false}
      className={classes.published}
    >
      {children}
    </Link>
  );
}
