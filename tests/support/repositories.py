"""Git repositories for tests, whatever the developer's own settings."""

import os
import subprocess

GIT_SETTINGS = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_SYSTEM": os.devnull,
    **{
        f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")
    },
}


def git(folder, *arguments):
    environment = {"PATH": os.environ["PATH"]} | GIT_SETTINGS
    command = ["git", "-C", folder, *arguments]
    return subprocess.check_output(command, env=environment, text=True).strip()


def commit(folder):
    """Commits all that the folder holds, and gives the commit."""
    git(folder, "init", "--quiet")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--message", "Change the kernel")
    return git(folder, "rev-parse", "HEAD")
