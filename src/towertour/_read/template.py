"""A template is a format string that shows one step, such as "to {target}, out of {source}"."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from towertour._base.arguments import instance
from towertour._base.wording import listed, quoted

_LONGEST = 1000


class Template(NamedTuple):
    texts: tuple[str, ...]  # before each field, and after the last
    fields: tuple[str, ...]  # an empty one skips text

    def __str__(self) -> str:
        texts = (text.replace("{", "{{").replace("}", "}}") for text in self.texts)
        fields = [*(f"{{{field}}}" for field in self.fields), ""]
        return "".join(text + field for text, field in zip(texts, fields, strict=True))


def template_argument(
    value: object, needed: Sequence[Sequence[str]], optional: Sequence[str]
) -> Template | None:
    """A `template` argument in parts. It must have the fields of exactly one set in `needed`."""
    if value is None:
        return None
    from string import Formatter  # late, to keep the import quick

    given = instance("template", value, str).strip()
    if len(given) > _LONGEST:
        raise ValueError(f"a template shows one step, in at most {_LONGEST:,} characters")
    texts, fields = [""], []
    try:
        for text, field, _, _ in Formatter().parse(given):
            texts[-1] += text
            if field is not None:
                fields.append(field.strip().lower())
                texts.append("")
    except ValueError as error:
        raise ValueError(
            f"this template is no format string ({error}); write {{{{ for {{"
        ) from None

    def shown(names: Sequence[str]) -> str:
        return listed([f"{{{name}}}" for name in names])

    named = [field for field in fields if field]
    known = [*dict.fromkeys(chain(*needed, optional))]
    for field in named:
        if field not in known:
            raise ValueError(f"a template's fields are {shown(known)}, not {quoted(field)}")
        if named.count(field) > 1:
            raise ValueError(f"this template has {shown([field])} twice; write {{}} for the second")
    if not any({*some} <= {*named} <= {*some, *optional} for some in needed):
        raise ValueError(
            f"a template needs {'; or '.join(map(shown, needed))}, unlike {quoted(given)}"
        )
    return Template(tuple(texts), tuple(fields))
