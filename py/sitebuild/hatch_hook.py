"""Builds the site into the wheel, so that `tsnelab` needs neither Node nor a network."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[misc]
    def dependencies(self) -> list[str]:
        lines = Path(self.root, "requirements", "build.txt").read_text().splitlines()
        return ["pip", *(line for line in lines if not line.startswith("#"))]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        site = Path(self.root, "build", "wheel-site")
        built = site.with_name("wheel-kernels")
        subprocess.run(
            [sys.executable, "build_site.py", "--out", site, "--kernels", built],
            cwd=self.root,
            check=True,
        )
        build_data["force_include"][str(site)] = "tsnelab/site"
        build_data["force_include"][str(built)] = "tsnelab/native/built"
