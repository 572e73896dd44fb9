from ..table import Doubt

__all__ = ["Doubt"]
