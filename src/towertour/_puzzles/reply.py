"""The text of a reply, which may come as the messages of a chat."""

from collections.abc import Mapping, Sequence
from typing import Any

Reply = str | bytes | Sequence[Any] | Mapping[str, Any] | None


def reply_text(reply: object) -> str | bytes:
    """Of a chat, the last assistant message. Whatever has no text is an empty reply."""
    if isinstance(reply, str | bytes):
        return reply
    said = (m for m in reversed(messages_of(reply)) if _field(m, "role").lower() == "assistant")
    content = _field(next(said, None), "content")
    if isinstance(content, list | tuple):
        return "".join(map(_part_text, content))
    return content if isinstance(content, str | bytes) else ""


def messages_of(reply: object) -> Sequence[object]:
    """Those items of a list, or the one thing given, that have a role."""
    items = reply if isinstance(reply, list | tuple) else [reply]
    return [item for item in items if isinstance(_field(item, "role"), str)]


def _part_text(part: object) -> str:
    """Parts of other types hold reasoning, pictures or calls of tools."""
    is_text = _field(part, "type") in (None, "text", "output_text")
    text = part if isinstance(part, str) else _field(part, "text")
    return text if is_text and isinstance(text, str) else ""


def _field(holder: object, name: str) -> Any:
    return holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)
