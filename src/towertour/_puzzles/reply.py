"""The text of a reply, which may come as the messages of a chat."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

Reply = str | bytes | Collection[Any] | None


def reply_text(reply: object) -> str | bytes:
    """Of a chat, the last assistant message. Whatever has no text is an empty reply."""
    if isinstance(reply, str | bytes):
        return reply
    said = (m for m in reversed(messages_of(reply)) if _field(m, "role").lower() == "assistant")
    content = _field(next(said, None), "content")
    return content if isinstance(content, bytes) else "".join(map(_part_text, _items(content)))


def messages_of(reply: object) -> Sequence[object]:
    """Those items of a list, or the one thing given, that have a role."""
    return [item for item in _items(reply) if isinstance(_field(item, "role"), str)]


def _items(value: object) -> Collection[object]:
    """A list may come as an array or a series, once it has been through a table."""
    is_one = isinstance(value, str | bytes | Mapping) or getattr(value, "ndim", 1) == 0
    return value if isinstance(value, Collection) and not is_one else [value]


def _part_text(part: object) -> str:
    """Parts of other types hold reasoning, pictures or calls of tools."""
    is_text = _field(part, "type") in (None, "text", "output_text")
    text = part if isinstance(part, str) else _field(part, "text")
    return text if is_text and isinstance(text, str) else ""


def _field(holder: object, name: str) -> Any:
    return holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)
