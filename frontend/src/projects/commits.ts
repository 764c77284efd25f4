import type { ProjectCommit, ProjectPoint, ProjectSetting } from "../api/types";
import { best, joined } from "../format/names";

const MARKED = ["regression", "improvement", "broken"];

export const shortName = ({ tags, commit }: ProjectCommit) => tags[0] ?? commit.slice(0, 7);

export const describeCommit = (each: ProjectCommit) =>
  joined([each.commit.slice(0, 7), each.tags.join(", "), each.subject]);

export const isMarked = ({ step }: ProjectPoint) => step !== null && MARKED.includes(step.verdict);

export function measuredIn(setting: ProjectSetting, commits: ProjectCommit[]): ProjectCommit[] {
  const measured = new Set(setting.lines.flatMap(({ points }) => points.map((p) => p.commit)));
  return commits.filter(({ commit }) => measured.has(commit));
}

/** Runs that were measured in pairs if there are any, and else those that the charts show. */
export function runsToCompare(setting: ProjectSetting, baseline: string, candidate: string) {
  for (const pair of setting.pairs) {
    const [first, second] = [pair.baseline_run_id, pair.candidate_run_id];
    if (pair.baseline === baseline && pair.candidate === candidate)
      return { baseline: first, candidate: second };
    if (pair.baseline === candidate && pair.candidate === baseline)
      return { baseline: second, candidate: first };
  }
  const points = setting.lines.flatMap((line) => line.points);
  const [before, after] = [baseline, candidate].map((commit) => {
    const own = points.filter((point) => point.commit === commit).map(({ run_id }) => run_id);
    const shown = (id: string) => own.filter((each) => each === id).length;
    return best(own, shown);
  });
  return before && after ? { baseline: before, candidate: after } : undefined;
}
