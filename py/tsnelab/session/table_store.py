"""Features that a Python already has, so that the page needn't send them to it."""

import os

from ..table import Table


class TableStore:
    """One Python's sessions share it. It holds one table: the last that was read."""

    def __init__(self) -> None:
        self._tables: dict[str, Table] = {}

    def add(self, data: Table) -> str:
        """Gives a random id, so that no later Python takes it for one of its own."""
        table_id = os.urandom(8).hex()
        self._tables = {table_id: data}
        return table_id

    def take(self, table_id: str) -> Table | None:
        """The table is let go here, so its memory is free once its maps are."""
        return self._tables.pop(table_id, None)
