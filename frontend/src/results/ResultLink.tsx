import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import classes from "./numbers.module.css";

/** What names one result. */
export interface ResultRef {
  run_id: string;
  benchmark: string;
  toolchain: string;
}

interface Props {
  result: ResultRef;
  provisional?: boolean;
  imported?: boolean;
  children: ReactNode;
}

/** Makes a number open the page of its evidence. */
export function ResultLink({ result, provisional, imported, children }: Props) {
  const { run_id: runId, benchmark, toolchain } = result;
  return (
    <Link
      to="/runs/$runId/result"
      params={{ runId }}
      search={{ benchmark, toolchain }}
      className={imported ? classes.published : classes.measured}
      data-provisional={provisional || undefined}
    >
      {imported && <span role="img" aria-label="Imported:" className={classes.diamond} />}
      {children}
    </Link>
  );
}
