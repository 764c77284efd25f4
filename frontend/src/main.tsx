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

// Before the router reads the address, so that the token never enters its state.
void takeTokenFromAddress();
addEventListener("hashchange", takeTokenFromAddress);
addEventListener("storage", adoptStoredToken);
onTokenChange(() => void queryClient.resetQueries());
const router = makeRouter();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={router} />
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
