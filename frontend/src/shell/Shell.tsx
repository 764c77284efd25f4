import { Container, Group, Menu, Text } from "@mantine/core";
import { Link, Outlet, useLocation } from "@tanstack/react-router";
import type { MouseEvent } from "react";
import { Account } from "../auth/Account";
import { PrivateGate } from "../auth/PrivateGate";
import { SearchButton } from "../search/SearchButton";
import { toCompare, useCarriedSetup } from "../setups/carried";
import { isSite, site } from "../site/contents";
import { ColorSchemeToggle } from "./ColorSchemeToggle";
import { PauseNotice } from "./PauseNotice";
import classes from "./Shell.module.css";

const PAGES = [
  ["/", "Overview"],
  ["/curves", "Curves"],
  ["/processors", "Processors"],
  ["/compare", "Compare"],
  ["/papers", "Papers"],
] as const;

/** For those who measure. Most visitors only read. */
const MORE = [
  ["/jobs", "Jobs"],
  ["/hosts", "Hosts"],
  ["/regressions", "Regressions"],
  ["/projects", "Projects"],
] as const;

/** In a site the address's # names the page. */
function skipToContent(event: MouseEvent) {
  event.preventDefault();
  document.getElementById("content")?.focus();
}

function More() {
  const { pathname } = useLocation();
  const isHere = MORE.some(([to]) => pathname.startsWith(to));
  return (
    <Menu position="bottom-end" offset={2} width={160} withinPortal={false}>
      <Menu.Target>
        <button type="button" className={classes.link} data-status={isHere ? "active" : undefined}>
          More
          <span aria-hidden className={classes.caret} />
        </button>
      </Menu.Target>
      <Menu.Dropdown>
        {MORE.map(([to, label]) => (
          <Menu.Item key={to} component={Link} to={to}>
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function Shell() {
  const setup = useCarriedSetup();
  return (
    <>
      {/* biome-ignore lint/a11y/useValidAnchor: it does lead to a part of the page. */}
      <a href="#content" className={classes.skip} onClick={isSite ? skipToContent : undefined}>
        Skip to the content
      </a>
      <header className={classes.header}>
        <Container size={1240} px="sm">
          <Group gap="0 0.625rem" className={classes.bar}>
            <img src={isSite ? "icon.svg" : "/icon.svg"} alt="" width={26} height={26} />
            <Text fw={700} className={classes.name}>
              curvebench
            </Text>
            <nav aria-label="Pages" className={classes.pages}>
              {PAGES.filter(([to]) => !site.empty_pages.includes(to)).map(([to, label]) => (
                <Link
                  key={to}
                  to={to}
                  search={to === "/compare" ? toCompare(setup) : setup}
                  className={classes.link}
                  activeOptions={{ includeSearch: false }}
                >
                  {label}
                </Link>
              ))}
              {!isSite && <More />}
            </nav>
            <SearchButton />
            {!isSite && <Account />}
            <ColorSchemeToggle />
          </Group>
        </Container>
      </header>
      <Container
        component="main"
        id="content"
        tabIndex={-1}
        size={1240}
        px="sm"
        py={{ base: "md", sm: "lg" }}
      >
        <PauseNotice />
        {isSite ? (
          <Outlet />
        ) : (
          <PrivateGate>
            <Outlet />
          </PrivateGate>
        )}
      </Container>
    </>
  );
}
