import { Container, Group, Text } from "@mantine/core";
import { Link, Outlet } from "@tanstack/react-router";
import { Account } from "../auth/Account";
import { PrivateGate } from "../auth/PrivateGate";
import { useCarriedSetup } from "../setups/carried";
import { ColorSchemeToggle } from "./ColorSchemeToggle";
import { PauseNotice } from "./PauseNotice";
import classes from "./Shell.module.css";

const PAGES = [
  ["/", "Overview"],
  ["/compare", "Compare"],
  ["/regressions", "Regressions"],
  ["/projects", "Projects"],
  ["/papers", "Papers"],
  ["/hosts", "Hosts"],
  ["/jobs", "Jobs"],
] as const;

const WITH_SETUP: string[] = ["/", "/compare", "/papers"];

export function Shell() {
  const setup = useCarriedSetup();
  return (
    <>
      <a href="#content" className={classes.skip}>
        Skip to the content
      </a>
      <header className={classes.header}>
        <Container size={1240} px="sm">
          <Group gap="0 0.625rem" className={classes.bar}>
            <img src="/icon.svg" alt="" width={26} height={26} />
            <Text fw={700} className={classes.name}>
              curvebench
            </Text>
            <nav aria-label="Pages" className={classes.pages}>
              {PAGES.map(([to, label]) => (
                <Link
                  key={to}
                  to={to}
                  search={WITH_SETUP.includes(to) ? setup : undefined}
                  className={classes.link}
                  activeOptions={{ includeSearch: false }}
                >
                  {label}
                </Link>
              ))}
            </nav>
            <Account />
            <ColorSchemeToggle />
          </Group>
        </Container>
      </header>
      <Container component="main" id="content" tabIndex={-1} size={1240} px="sm" py="xl">
        <PauseNotice />
        <PrivateGate>
          <Outlet />
        </PrivateGate>
      </Container>
    </>
  );
}
