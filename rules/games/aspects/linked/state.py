from typing import Annotated

from pydantic import Field

from rules.engine.options import Options, Shown


class LinkedOptions(Options):
    level_limits: Annotated[bool, Shown("Working together")] = Field(
        default=True,
        title="Working together needs training",
        description="Level 2 to help, 3 to lead a task chain and 4 to lead a task pool.",
    )
