"""The one way from a model up to its picture."""


class DrawsItself:
    """Shows its picture in a notebook. The painters load only then."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        from towertour._pictures.draw import notebook_picture

        return notebook_picture(self)
