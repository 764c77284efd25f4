"""Code in git: which commit a folder holds, and a commit written out as a folder."""
