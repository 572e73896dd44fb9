"""The errors that bad input raises."""

from .messages import Message, say


class InputError(ValueError):
    """Data or settings that t-SNE can't use. The message names the cause and what would work."""

    def __init__(self, message: Message | str = "", *more: object) -> None:
        super().__init__(str(message), *more)
        self.message = message if isinstance(message, Message) else say("as_is", text=str(message))
        self.code, self.values = self.message.code, self.message.values


class DivergedError(InputError):
    """The numbers have stopped being finite, which extreme settings or edited code can cause."""
