import { Group } from "@mantine/core";
import type { Figure, Paper } from "../api/types";
import { Note } from "../components/Note";
import { Tag } from "../components/Tag";
import { joined } from "../format/names";
import { plural } from "../format/numbers";
import type { SetupChoice } from "../setups/choice";
import { attribution, citation, figureValue } from "./describe";
import { Diamond, FigureLink } from "./FigureLink";

interface Props {
  figure: Figure;
  papers: Paper[];
  /** Name the paper's row, where the figure may be of another method than the number beside it. */
  withRow?: boolean;
  setup?: SetupChoice;
}

export function PublishedFigure({ figure, papers, withRow, setup }: Props) {
  const { compiler, threads, doubts } = figure;
  return (
    <div data-published>
      <Group gap="0 0.5rem" fz="sm">
        <FigureLink figure={figure} setup={setup}>
          <Diamond />
          {figureValue(figure)}
        </FigureLink>
        {figure.processor ?? "Processor not stated"}
        {!figure.own && <Tag term={attribution(figure)} />}
        {doubts.length > 0 && (
          <Tag
            term={{
              label: plural(doubts.length, "doubt"),
              color: "yellow",
              meaning: doubts.join(" "),
            }}
          />
        )}
      </Group>
      <Note size="xs">
        {joined([
          citation(figure, papers),
          withRow && figure.row,
          compiler,
          (threads ?? 1) > 1 && `${threads} threads`,
        ])}
      </Note>
    </div>
  );
}
