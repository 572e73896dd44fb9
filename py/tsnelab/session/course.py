"""The course's operations."""

import io
import time
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout

import numpy as np

from .. import course, datasets
from ..arrays import Bytes, Floats, Task, flat
from ..course import judging, student
from ..errors import InputError
from ..messages import say
from .protocol import CodeCheck, Pane, Question, StudentsMap, Verdict

MOST_PRINTED = 2000


def _panes(panes: Sequence[judging.Pane]) -> list[Pane]:
    return [
        {"title": pane.title.plain(), "positions": flat(pane.points), "groups": list(pane.groups)}
        for pane in panes
    ]


class Course:
    _steps: Iterator[Floats]
    _step = 0

    def pose(self, name: str, seed: str) -> Question:
        made = course.exercise(name, seed)
        return {
            "question": made.question.plain(),
            "choices": [(name, text.plain()) for name, text in made.choices.items()],
            "panes": _panes(made.panes),
            "rows": [] if made.rows is None else made.rows.tolist(),
        }

    def judge(self, name: str, seed: str, answer: str) -> Verdict:
        made = course.exercise(name, seed)
        is_right, message = made.judge(answer)
        return {
            "isAnswer": is_right is not None,
            "isRight": bool(is_right),
            "message": message.plain(),
            "revealed": _panes(made.revealed),
        }

    def answer_key(self, seed: str) -> dict[str, str]:
        """With each choice's code, as handed-in files have it, and each number's tolerance."""
        key = {}
        for name, text in course.key(seed).items():
            made = course.exercise(name, seed)
            key[name] = (
                f"{made.answer}: {text}" if made.choices else f"{text} ± {made.tolerance:.2g}"
            )
        return key

    def mark(self, seed: str, answers: list[list[str]]) -> Task[list[int]]:
        """For each exercise, the try at which it was solved, or 0."""
        tries = []
        for name, given in zip(course.NAMES, answers, strict=True):
            verdicts = [course.exercise(name, seed).judge(answer)[0] for answer in given]
            tries.append(verdicts.index(True) + 1 if True in verdicts else 0)
            yield "stage.reruns", len(tries) / len(answers)
        return tries

    def check_code(self, part: str, code: dict[str, str]) -> CodeCheck:
        with redirect_stdout(io.StringIO()) as printed:
            hint = student.check(part, code)
        return {
            "hint": hint.plain() if hint else None,
            "printed": printed.getvalue()[:MOST_PRINTED],
        }

    def start_code(self, code: dict[str, str], archive: Bytes | None, points: int) -> list[int]:
        """Gets ready to map the first digits. Returns which digit each is."""
        digits = datasets.load("digits", archive=archive)
        self._steps, self._step = student.run(code, digits.features[:points].astype(float)), 0
        return [int(label) for label in next(iter(digits.annotations.values()))[:points]]

    def advance_code(self, seconds: float) -> StudentsMap | None:
        """The map a little later, or None once the run has ended."""
        deadline, reached = time.perf_counter() + seconds, None
        try:
            with redirect_stdout(io.StringIO()):
                for Y in self._steps:
                    reached, self._step = Y, self._step + 1
                    if time.perf_counter() > deadline:
                        break
        except BaseException as error:
            raise InputError(student.explain(error)) from error
        if reached is None:
            return None
        if not np.isfinite(reached).all():
            raise InputError(say("course.code.not_finite"))
        return {"step": self._step, "positions": flat(reached)}
