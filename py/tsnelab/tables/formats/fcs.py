"""Reads a cytometer's FCS file, with FlowIO. The values are not compensated here."""

import io
import warnings

from ... import limits
from ...arrays import Task
from ...messages import say
from ..files import File
from ..options import ReadOptions
from ..raw_table import RawTable, float_type, from_array
from .library import import_reader, reading


def recognizes(file: File) -> bool:
    return file.content.startswith((b"FCS2.0 ", b"FCS3.0 ", b"FCS3.1 ", b"FCS3.2 "))


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    flowio = import_reader("flowio", "fcs", file)
    with reading(file), warnings.catch_warnings(action="ignore"):
        about = flowio.FlowData(io.BytesIO(file.content), only_text=True)
        limits.check_table(about.event_count, about.channel_count)
        limits.check_count(about.event_count)
        flow = flowio.FlowData(io.BytesIO(file.content), ignore_offset_error=True)
        values = flow.as_array()
    values = values.astype(float_type(values.size), copy=False)
    channels = zip(flow.pnn_labels, flow.pns_labels, strict=True)
    raw = yield from from_array(values, [_title(*names) for names in channels], declared_role="")
    raw.content = "cytometry"
    if flow.text.keys() & {"spill", "spillover"}:
        raw.notes.append(say("fcs.not_compensated"))
    return raw


def _title(detector: str, marker: str) -> str:
    return detector if marker.strip() in ("", detector) else f"{marker} ({detector})"
