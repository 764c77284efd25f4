import {
  createHashHistory,
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent,
  type RouteComponent,
  redirect,
} from "@tanstack/react-router";
import { parseView } from "../compare/view";
import { Empty } from "../components/Empty";
import { Problem } from "../components/Problem";
import { TextLink } from "../components/TextLink";
import { OPERATIONS } from "../curves/names";
import { parseDraft } from "../jobs/draft";
import { OverviewPage } from "../overview/OverviewPage";
import { parseProcessorsView } from "../processors/view";
import { reportReaders } from "../regressions/view";
import { isSite } from "../site/contents";
import { NeedsServer } from "../site/NeedsServer";
import { keepProcessor, unlessSettled } from "./keepProcessor";
import { Shell } from "./Shell";
import { amount, flag, oneOf, searchParser, text, whole } from "./search";

const root = createRootRoute({
  component: Shell,
  validateSearch: searchParser({ processor: text }),
  search: { middlewares: [keepProcessor] },
});
const getParentRoute = () => root;
const setup = { processor: text, toolchain: text };
const resultsView = { find: text, page: whole };

const onServer = (page: RouteComponent) => (isSite ? NeedsServer : page);

const routeTree = root.addChildren([
  createRoute({
    getParentRoute,
    path: "/",
    component: isSite
      ? lazyRouteComponent(() => import("../site/FrontPage"), "FrontPage")
      : OverviewPage,
    validateSearch: searchParser({
      ...setup,
      operation: oneOf([...OPERATIONS.keys()]),
      family: text,
      setting: text,
    }),
    // In 0.1.0 the overview had these tabs.
    beforeLoad: ({ search }) => {
      if (search.family) throw redirect({ to: "/curves", search, replace: true });
    },
  }),
  createRoute({
    getParentRoute,
    path: "/curves",
    component: lazyRouteComponent(() => import("../curves/CurvesPage"), "CurvesPage"),
    validateSearch: searchParser({ ...setup, family: text, setting: text }),
  }),
  createRoute({
    getParentRoute,
    path: "/curves/$name",
    component: lazyRouteComponent(() => import("../curves/CurvePage"), "CurvePage"),
    validateSearch: searchParser({ ...setup, setting: text }),
  }),
  createRoute({
    getParentRoute,
    path: "/compare",
    component: lazyRouteComponent(() => import("../compare/ComparePage"), "ComparePage"),
    validateSearch: parseView,
    search: { middlewares: [unlessSettled] },
  }),
  createRoute({
    getParentRoute,
    path: "/regressions",
    component: onServer(
      lazyRouteComponent(() => import("../regressions/RegressionsPage"), "RegressionsPage"),
    ),
    validateSearch: searchParser({
      ...reportReaders,
      host: text,
      baseline: text,
      candidate: text,
      threshold: amount,
      page: whole,
    }),
  }),
  createRoute({
    getParentRoute,
    path: "/projects",
    component: onServer(
      lazyRouteComponent(() => import("../projects/ProjectsPage"), "ProjectsPage"),
    ),
  }),
  createRoute({
    getParentRoute,
    path: "/projects/$name",
    component: onServer(lazyRouteComponent(() => import("../projects/ProjectPage"), "ProjectPage")),
    validateSearch: searchParser({
      linePage: whole,
      setting: text,
      threshold: amount,
      baseline: text,
      candidate: text,
      page: whole,
    }),
  }),
  createRoute({
    getParentRoute,
    path: "/processors",
    component: lazyRouteComponent(() => import("../processors/ProcessorsPage"), "ProcessorsPage"),
    validateSearch: parseProcessorsView,
  }),
  createRoute({
    getParentRoute,
    path: "/papers",
    component: lazyRouteComponent(() => import("../papers/PapersPage"), "PapersPage"),
    validateSearch: searchParser(setup),
  }),
  createRoute({
    getParentRoute,
    path: "/papers/$paperId",
    component: lazyRouteComponent(() => import("../papers/PaperPage"), "PaperPage"),
    validateSearch: searchParser({ ...setup, figure: text, claim: text, plot: flag }),
  }),
  createRoute({
    getParentRoute,
    path: "/runs/$runId",
    component: lazyRouteComponent(() => import("../runs/RunPage"), "RunPage"),
    validateSearch: searchParser(resultsView),
  }),
  createRoute({
    getParentRoute,
    path: "/runs/$runId/result",
    component: lazyRouteComponent(() => import("../evidence/EvidencePage"), "EvidencePage"),
    validateSearch: searchParser({ benchmark: text, toolchain: text }),
  }),
  createRoute({
    getParentRoute,
    path: "/hosts",
    component: onServer(lazyRouteComponent(() => import("../hosts/HostsPage"), "HostsPage")),
  }),
  createRoute({
    getParentRoute,
    path: "/hosts/$hostId",
    component: onServer(lazyRouteComponent(() => import("../hosts/HostPage"), "HostPage")),
  }),
  createRoute({
    getParentRoute,
    path: "/jobs",
    component: onServer(lazyRouteComponent(() => import("../jobs/JobsPage"), "JobsPage")),
    validateSearch: parseDraft,
  }),
  createRoute({
    getParentRoute,
    path: "/jobs/$jobId",
    component: onServer(lazyRouteComponent(() => import("../jobs/JobPage"), "JobPage")),
    validateSearch: searchParser({ ...resultsView, ...reportReaders }),
  }),
]);

export function makeRouter() {
  return createRouter({
    routeTree,
    // A plain file server knows no address but the folder's.
    history: isSite ? createHashHistory() : undefined,
    search: { strict: true },
    scrollRestoration: true,
    defaultNotFoundComponent: () => (
      <Empty title="There is no such page">
        Check the address, or go to the <TextLink to="/">overview</TextLink>.
      </Empty>
    ),
    defaultErrorComponent: ({ error }) => (
      <Problem
        title="This page could not be shown"
        error={error instanceof Error ? error : new Error(String(error))}
        onRetry={() => location.reload()}
      />
    ),
  });
}

declare module "@tanstack/react-router" {
  interface Register {
    router: ReturnType<typeof makeRouter>;
  }
}
