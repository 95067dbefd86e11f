"""maturin's build backend, but that a wheel is tagged for every system that can run it.

Through pip, maturin tags a Linux wheel for the machine that built it. With a bare
`--compatibility` it chooses the oldest manylinux that fits, as `maturin build` does.
"""

from collections.abc import Mapping
from typing import Any

import maturin  # type: ignore[import-untyped]
from maturin import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
]


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    arguments = [*maturin.get_maturin_pep517_args(config_settings), "--compatibility"]
    name: str = maturin.build_wheel(
        wheel_directory, {"maturin.build-args": arguments}, metadata_directory
    )
    return name
