import "@mantine/core/styles.css";
import "./shell/global.css";
import { MantineProvider } from "@mantine/core";
import { QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/client";
import { takeTokenFromAddress } from "./auth/addressBar";
import { adoptStoredToken, onTokenChange } from "./auth/token";
import { makeRouter } from "./shell/router";
import { cssVariables, theme } from "./shell/theme";
import { isSite, loadSite } from "./site/contents";

const root = createRoot(document.getElementById("root") as HTMLElement);

function start() {
  root.render(
    <StrictMode>
      <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
        <QueryClientProvider client={queryClient}>
          <RouterProvider router={makeRouter()} />
        </QueryClientProvider>
      </MantineProvider>
    </StrictMode>,
  );
}

if (isSite) {
  // The router would take a query before the # for the page's own.
  history.replaceState(history.state, "", location.pathname + location.hash);
  loadSite().then(start, (error: Error) => root.render(<p role="alert">{error.message}</p>));
} else {
  // Before the router reads the address, so that the token never enters its state.
  void takeTokenFromAddress();
  addEventListener("hashchange", takeTokenFromAddress);
  addEventListener("storage", adoptStoredToken);
  onTokenChange(() => void queryClient.resetQueries());
  start();
}
