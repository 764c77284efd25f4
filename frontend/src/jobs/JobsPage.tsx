import { useTokenRefused } from "../auth/queries";
import { SignInForm } from "../auth/SignInForm";
import { useToken } from "../auth/token";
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
  const refused = useTokenRefused();
  const signedIn = useToken() !== null && !refused;
  return (
    <Loaded what="the hosts" query={useHosts()}>
      {(hosts) => {
        const able = hosts.filter((host) => host.takes_jobs);
        if (able.length === 0) return <NoHostNotice unfolded />;
        return (
          <>
            <Section title="New job">
              <JobForm hosts={able} signedIn={signedIn} />
            </Section>
            {!signedIn && (
              <Section title="Sign in to submit a job">
                <SignInForm />
              </Section>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
