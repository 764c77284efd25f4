from typing import Self

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from curvebench.api.schemas import ResponseBody
from curvebench.jobs.schemas import Job, JobRequest
from curvebench.record.fields import Many, Name


class FanOutRequest(JobRequest):
    """A job's request, with `hosts` or `features` in place of `host`."""

    host: SkipJsonSchema[None] = Field(default=None, exclude=True)
    hosts: Many[Name] | None = Field(
        default=None, min_length=1, max_length=500, description="Ids or names."
    )
    features: Many[Name] | None = Field(
        default=None,
        max_length=100,
        description="Takes every enrolled host that can measure and has all of these CPU "
        "features. An empty list takes each one that can measure.",
    )

    @model_validator(mode="after")
    def _chooses_hosts_one_way(self) -> Self:
        if (self.hosts is None) == (self.features is None):
            raise ValueError("give either hosts or features")
        return self


class FanOut(ResponseBody):
    jobs: list[Job] = Field(description="One for each host. They share a seed.")
