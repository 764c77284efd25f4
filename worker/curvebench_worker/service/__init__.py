"""The worker as a service: its enrolment, its queue, its leases and what it owes the server."""
