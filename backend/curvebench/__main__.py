import gc

# Imports make many objects and no garbage, so collecting among them only delays the command.
gc.disable()
from curvebench.cli.main import main  # noqa: E402

gc.freeze()
gc.enable()
main()
