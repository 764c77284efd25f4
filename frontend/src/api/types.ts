import type { components, operations } from "./schema";

type Schemas = components["schemas"];

export type Benchmark = Schemas["Benchmark-Output"];
export type Curve = Schemas["Curve"];
export type Figure = Schemas["Figure"];
export type Host = Schemas["HostSummary"];
export type HostDetail = Schemas["HostDetail"];
export type Job = Schemas["Job"];
export type JobRequest = Schemas["JobRequest"];
export type LogLine = Schemas["LogLine"];
export type Paper = Schemas["Paper"];
export type ResultSummary = Schemas["ResultSummary"];
export type Soundness = Schemas["Soundness"];
export type Step = Schemas["Step"];
export type Difference = Schemas["Difference"];
export type RunSummary = Schemas["RunSummary"];
export type Run = Schemas["StoredRunHeader"];
export type Setup = Schemas["Setup"];

export type Result = Schemas["StoredRun"]["results"][number];
export type Environment = Run["environment"];

export type Claim = Schemas["ClaimVerdict"];
export type ClaimRatio = Schemas["RatioVerdict"];

export type RegressionCheck = Schemas["RegressionCheck"];
export type ResultCheck = Schemas["ResultCheck"];

export type ProjectHistory = Schemas["ProjectHistory"];
export type ProjectCommit = Schemas["ProjectCommit"];
export type ProjectSetting = Schemas["ProjectSetting"];
export type ProjectPoint = Schemas["ProjectPoint"];

export type Comparison = Schemas["Comparison"];
export type Cell = Schemas["Cell"];
export type Lead = Schemas["Lead"];
export type Row = Schemas["Row"];
export type Setting = Schemas["Setting"];
export type TableQuery = NonNullable<operations["get_table"]["parameters"]["query"]>;
