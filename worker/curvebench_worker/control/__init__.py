"""The privileged helper that sets turbo, SMT and the governor, and its client."""
