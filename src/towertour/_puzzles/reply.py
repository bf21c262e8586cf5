"""The answer in a reply: steps, or text, which may come as messages or as a message's parts."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, Protocol

from towertour._base.items import in_memory
from towertour._base.wording import quoted

_STEP_KEYS = {"to", "target", "x", "row", "square"}
_OF_THE_MODEL = ("assistant", "model", "ai", "gpt")
_OF_OTHERS = ("user", "human", "system", "tool", "function")  # as a message's type may say


class HasContent(Protocol):
    @property
    def content(self) -> object: ...


class HasParts(Protocol):
    @property
    def parts(self) -> object: ...


class HasText(Protocol):
    @property
    def text(self) -> object: ...


Reply = str | bytes | Iterable[Any] | HasContent | HasParts | HasText | None


def answer_in(reply: object) -> object:
    """A reply's moves or cells, or else its text, which a message may lack."""
    if isinstance(reply, str | bytes):
        return reply
    if isinstance(reply, Iterator):
        reply = in_memory(reply)
    if _has_steps(reply):
        return reply
    if (text := text_in(reply)) is None and not (messages_of(reply) or _has_parts(reply)):
        raise TypeError(
            f"a reply must be text, a message, a chat, or moves or cells, not {quoted(reply)}"
        )
    return text or ""


def _has_steps(reply: object) -> bool:
    if not isinstance(reply, Iterable) or isinstance(reply, Mapping) or _role(reply):
        return False
    first = next(iter(reply), None) if getattr(reply, "ndim", 1) else None
    if isinstance(first, Mapping):
        return not _STEP_KEYS.isdisjoint(first) and "content" not in first
    return isinstance(first, Iterable) and not (
        isinstance(first, str | bytes) or _role(first) or _part_text(first)
    )


def _has_parts(reply: object) -> bool:
    return all(_field(part, "type") for part in _items(reply))


def text_in(reply: object) -> str | bytes | None:
    """The text of the model's last message, or of a message's parts, or None if there is none."""
    if isinstance(reply, str | bytes | None):
        return reply or ""
    items = list(_items(reply))
    if items and all(isinstance(item, str) and "\n" not in item for item in items):
        return "\n".join(map(str, items)).replace(" \n", " ")  # lines, which go on after a space
    if not (messages := messages_of(reply)):
        return _joined(reply)
    own = [message for message in messages if _role(message) in _OF_THE_MODEL]
    if not own:
        return None
    content = _first_field(own[-1], "content", "parts", "text", "blocks")
    return content if isinstance(content, bytes) else _joined(content) or ""


def _joined(content: object) -> str | None:
    """The text of some parts, one straight after another, or None if none has any."""
    texts = list(map(_part_text, _items(content)))
    return None if set(texts) == {None} else "".join(filter(None, texts))


def messages_of(reply: object) -> list[object]:
    """The chat messages in a reply, which may be a list or a single item."""
    return [item for item in _items(reply) if _role(item)]


def _role(item: object) -> str:
    """The role of a message, by default "model", or "" for an item that is not a message."""
    role = _first_field(item, "role", "author", "from", "speaker", "sender")
    role = _first_field(role, "role", "name") or role  # of an author, or of an enum's member
    kind = str(_field(item, "type"))
    if isinstance(role, str) or kind in _OF_OTHERS:
        return str(role or kind).lower()
    has_content = _first_field(item, "content", "parts") is not None
    return "model" if has_content and kind in ("None", "message", *_OF_THE_MODEL) else ""


def _items(value: object) -> Collection[object]:
    """The items of a list, an array or a series, or else the value as the only item."""
    is_one = isinstance(value, str | bytes | Mapping) or getattr(value, "ndim", 1) == 0
    return value if isinstance(value, Collection) and not is_one else [value]


def _part_text(part: object) -> str | None:
    """The text of a message's part, or None for reasoning, a picture or a call of a tool."""
    is_text = _field(part, "type") in (None, "text", "output_text") and not _field(part, "thought")
    text = part if isinstance(part, str) else _field(part, "text")
    return text if is_text and isinstance(text, str) else None


def _first_field(holder: object, *names: str) -> Any:
    return next((field for name in names if (field := _field(holder, name)) is not None), None)


def _field(holder: object, name: str) -> Any:
    return holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)
