"""What the server, its clients and its workers agree on. It needs no server package."""
