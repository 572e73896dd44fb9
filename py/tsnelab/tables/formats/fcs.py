"""Reads a cytometer's FCS file, with FlowIO. The values are not compensated here."""

import io
import warnings
from typing import Any

import numpy as np

from ... import limits
from ...arrays import Floats, Task
from ...errors import InputError
from ...messages import say
from ..files import File
from ..inference.channels import is_marker
from ..options import ReadOptions
from ..raw_table import RawTable, float_type, from_array
from .library import choose_sheet, import_reader, offer_sheets, reading

BYTE_ORDERS = {"1,2,3,4": "little", "1,2": "little", "4,3,2,1": "big", "2,1": "big"}
MIN_EVENTS_OF_A_CLOCK = 20


def recognizes(file: File) -> bool:
    return file.content.startswith((b"FCS2.0 ", b"FCS3.0 ", b"FCS3.1 ", b"FCS3.2 "))


def read(file: File, options: ReadOptions) -> Task[RawTable]:
    flowio = import_reader("flowio", "fcs", file)
    with reading(file), warnings.catch_warnings(action="ignore"):
        data_sets: dict[str, tuple[int, Any]] = {}
        offset = 0
        while True:
            flow = flowio.FlowData(io.BytesIO(file.content), only_text=True, nextdata_offset=offset)
            data_sets[f"data set {len(data_sets) + 1}"] = offset, flow
            if (step := int(flow.text.get("nextdata", 0))) <= 0:
                break
            offset += step
            yield "stage.table", offset / len(file.content)
        sheets = choose_sheet(list(data_sets), options.sheet, file.name)
        offset, flow = data_sets[sheets[0]]
        limits.check_table(flow.event_count, flow.channel_count)
        limits.check_count(flow.event_count)
        _check_layout(flow, file)
        flow.events = _events(flow, file.content, offset)
        values = flow.as_array()
    values = values.astype(float_type(values.size), copy=False)
    channels = zip(flow.pnn_labels, flow.pns_labels, strict=True)
    raw = yield from from_array(values, [_title(*names) for names in channels], declared_role="")
    raw.content = "cytometry"
    _declare_roles(raw, flow.text)
    if flow.text.keys() & {"spill", "spillover"}:
        raw.notes.append(say("fcs.not_compensated"))
    return offer_sheets(raw, sheets)


def _check_layout(flow: Any, file: File) -> None:
    """The standard allows more layouts than instruments write."""
    kind = flow.data_type.upper()
    allowed = {"mode": ["L"], "datatype": ["I", "F", "D"], "byteord": list(BYTE_ORDERS)}
    for number in range(1, flow.channel_count + 1):
        allowed[f"p{number}datatype"] = [kind]
        if kind == "I":
            allowed[f"p{number}b"] = ["8", "16", "24", "32"]
    for key, choices in allowed.items():
        if (value := flow.text.get(key, choices[0]).strip().upper().lstrip("0")) not in choices:
            raise InputError(say("fcs.layout", file=file.name, keyword=f"${key.upper()}={value}"))


def _events(flow: Any, content: bytes, offset: int) -> Any:
    """A row for each event. FlowIO's own parser lacks 24-bit values, and goes value by value."""
    start = offset + (flow.header["data_start"] or int(flow.text["begindata"]))
    is_big_endian = BYTE_ORDERS[flow.text["byteord"].strip()] == "big"
    events = flow.event_count
    if (kind := flow.data_type.lower()) != "i":
        dtype = (">" if is_big_endian else "<") + kind
        return np.frombuffer(content, dtype, events * flow.channel_count, start)
    widths = [int(flow.text[f"p{index + 1}b"]) // 8 for index in range(flow.channel_count)]
    rows = np.frombuffer(content, np.uint8, events * sum(widths), start).reshape(events, -1)
    columns = []
    for digits, top in zip(np.hsplit(rows, np.cumsum(widths)[:-1]), flow.pnr_values, strict=True):
        weights = 256 ** np.arange(digits.shape[1], dtype=np.int64)
        # The bits above a channel's range, $PnR, may hold anything.
        mask = 2 ** min(32, (int(top) - 1).bit_length()) - 1
        columns.append((digits @ (weights[::-1] if is_big_endian else weights)) & mask)
    return np.column_stack(columns)


def _title(detector: str, marker: str) -> str:
    return detector if marker.strip() in ("", detector) else f"{marker} ({detector})"


def _declare_roles(raw: RawTable, keywords: dict[str, str]) -> None:
    """In a file with no marker, all but the clock is what there is to map."""
    varying = [i for i in range(len(raw.columns)) if not _is_clock(raw.dense[:, i])]
    markers = {i for i in varying if is_marker(keywords, i + 1)} or set(varying)
    for index, column in enumerate(raw.columns):
        column.declared_role = "feature" if index in markers else "label"
        column.declared_why = "why.not_markers"


def _is_clock(values: Floats) -> bool:
    """Whatever its name, a channel that only rises tells the time or counts the events."""
    rises = values[-1] > values[0] and (np.diff(values) >= 0).all()
    return bool(rises) and len(np.unique(values)) >= MIN_EVENTS_OF_A_CLOCK
