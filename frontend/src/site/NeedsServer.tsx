import { Empty } from "../components/Empty";
import { Page } from "../components/Page";
import { TextLink } from "../components/TextLink";

export function NeedsServer() {
  return (
    <Page title="Not in this copy">
      <Empty title="This copy of the dashboard has no such page">
        It holds an artifact's results, which begin at the <TextLink to="/">overview</TextLink>.
      </Empty>
    </Page>
  );
}
