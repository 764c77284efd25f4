import { Button, Group } from "@mantine/core";
import { createQuerySerializer } from "openapi-fetch";
import type { MouseEvent } from "react";
import type { Cell, TableQuery } from "../api/types";
import { Problem } from "../components/Problem";
import { linkTo } from "../format/save";
import { offersExport } from "../site/contents";
import { useSaveTable } from "./queries";

const FORMATS = [
  ["csv", "CSV", "csv"],
  ["markdown", "Markdown", "md"],
  ["json", "JSON", "json"],
  ["latex", "LaTeX", "tex"],
  ["bibtex", "BibTeX", "bib"],
  ["bencher", "Bencher", "bmf.json"],
] as const;

const serialize = createQuerySerializer();

interface Props {
  query: TableQuery;
  ofKernels: boolean;
  cells: Cell[];
}

export function Exports({ query, ofKernels, cells }: Props) {
  const isCited = cells.some(({ figure, imported }) => figure ?? imported?.citation);
  // Bencher's format lists every benchmark, and a table of curves does not.
  const unfit = [!ofKernels && "bencher", !isCited && "bibtex"];
  const formats = FORMATS.filter(([format]) => !unfit.includes(format));
  const offered = formats.filter(([format]) => offersExport(query, format));
  const save = useSaveTable();
  return (
    <>
      <Group gap={6} role="group" aria-label="Export" fz="sm">
        Export
        {offered.map(([format, label, extension]) => (
          <Button
            key={format}
            size="compact-sm"
            variant="default"
            {...linkTo(`/api/v1/table?${serialize({ ...query, format })}`)}
            onClick={(event: MouseEvent) => {
              event.preventDefault();
              save.mutate({ query: { ...query, format }, name: `comparison.${extension}` });
            }}
          >
            {label}
          </Button>
        ))}
      </Group>
      {save.error && <Problem title="The export failed" error={save.error} />}
    </>
  );
}
