"""Tables, verdicts and regression checks: loads their evidence for `analysis`."""
