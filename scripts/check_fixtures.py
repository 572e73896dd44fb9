"""Fails if a fixture has been changed or removed. What a release pinned is only ever added to."""

import subprocess
import sys

FIRST_RELEASE = "74a1e91"


def rewritten(since: str = FIRST_RELEASE, repository: str = ".") -> list[str]:
    """Fixtures that a commit after `since`, or the working tree, has altered."""
    options = ["--name-only", "--no-renames", "--diff-filter=a", "--", "tests/fixtures"]
    questions = [["log", "--format=", f"{since}..HEAD"], ["diff", "HEAD"]]
    answers = (
        subprocess.check_output(["git", "-C", repository, *words, *options], text=True)
        for words in questions
    )
    return sorted({path for answer in answers for path in answer.split()})


if __name__ == "__main__" and (paths := rewritten()):
    sys.exit(f"Fixtures are only added to, but these were changed: {', '.join(paths)}")
