"""`curvebench up`: the whole service as child processes of one command."""
