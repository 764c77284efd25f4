"""How a result's program was built, and from what."""

from typing import Annotated

from pydantic import Field

from curvebench.record.fields import Count, Many, Moment, Name, RecordModel, Sha256, Text

Commit = Annotated[str, Field(pattern=r"^([0-9a-f]{40}|[0-9a-f]{64})$")]

NOT_OBSERVED = "compiler not observed"


class Compilation(RecordModel):
    """Files that one compiler compiled with the same flags."""

    compiler: Text = Field(description="The first line of the compiler's version text.")
    flags: Many[Text] = Field(description="Without those for paths, warnings and outputs.")
    files: Count = Field(description="Or crates, or 0 where the compiler does not tell.")


class ProjectBuild(RecordModel):
    """What a project's own build did."""

    command: Text | None = Field(description="Null if it has only sources.")
    compilations: Many[Compilation] = Field(description="Of the libraries that were linked.")
    unobserved: Many[Text] = Field([], description="Linked, but not seen being compiled.")
    glue: Many[Compilation] = Field([], description="Of its `sources`, beside those libraries.")


class Checkout(RecordModel):
    """The git commit of an external kernel's folder."""

    commit: Commit
    dirty: bool = Field(description="Whether the files differed from the commit's.")
    changed: Many[Text] = Field([], description="The first few that did.")
    borrowed: Many[Text] = Field(
        [], description="The manifest and glue that a commit from before them took from another."
    )


class ProjectRevision(RecordModel):
    """The commit that a worker fetched from a registered repository."""

    name: Name
    commit: Commit
    subject: Text
    committed_at: Moment
    depth: Count = Field(description="How many commits lead to it, with itself.")
    tags: Many[Name] = []
    on_default_branch: bool
    trial: bool = Field(description="Not the default branch's head, so no table shows it.")


class Build(RecordModel):
    compiler: Text = Field(
        description="The first line of the compiler's version text. A project's own compilers."
    )
    command: Many[Text] = Field(description="For a project, each flag that its compilers had.")
    source_sha256: Sha256 | None = None
    binary_sha256: Sha256 | None = None
    libraries: dict[Name, Name] = Field(
        {}, description="Versions, as loaded at run time, and those of a project's dependencies."
    )
    library_sha256: dict[Name, Sha256] = Field(
        {}, description="Of each library file that an external kernel linked, by file name."
    )
    sandboxed: bool | None = Field(
        None, description="Whether an external kernel was built and run in the sandbox."
    )
    assembler: Text | None = Field(None, description="NASM's version, where it had a part.")
    skipped: Many[Text] = Field([], description="Files that look like sources, and were left out.")
    checkout: Checkout | None = None
    project: ProjectBuild | None = None
