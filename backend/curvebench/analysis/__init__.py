"""Every conclusion drawn from results. Pure, so a record file gets the answers of a server."""
