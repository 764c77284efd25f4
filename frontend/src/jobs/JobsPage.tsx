import { useMaySubmit, useSession } from "../auth/queries";
import { SignInForm } from "../auth/SignInForm";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { NoHostNotice } from "../hosts/NoHostNotice";
import { useHosts } from "../hosts/queries";
import { JobForm } from "./JobForm";
import { JobList } from "./JobList";

export function JobsPage() {
  return (
    <Page
      title="Jobs"
      lead="A job asks one host to build benchmarks, check their answers and measure them."
    >
      <NewJob />
      <JobList />
    </Page>
  );
}

function NewJob() {
  const maySubmit = useMaySubmit();
  const session = useSession();
  return (
    <Loaded what="the hosts" query={useHosts()}>
      {(hosts) => {
        if (!hosts.some((host) => host.takes_jobs)) return <NoHostNotice unfolded />;
        return (
          <>
            <Section title="New job">
              <JobForm hosts={hosts} signedIn={maySubmit} />
            </Section>
            {!maySubmit && session !== undefined && (
              <Section
                title="Sign in to submit a job"
                lead={session ? `A ${session.role}'s token cannot submit jobs.` : undefined}
              >
                <SignInForm />
              </Section>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
