"""The eight rotations and mirrors."""

from enum import Enum

from . import _native


class Transform(str, Enum):
    """A rotation or mirror. It is its own name, and takes any name that the command does.

    >>> Transform("rot90ccw") == Transform.ROT270CW == "rot270cw"
    True
    """

    IDENTITY = "identity"
    ROT90CW = "rot90cw"
    ROT180 = "rot180"
    ROT270CW = "rot270cw"
    FLIP_LR = "flip-lr"
    FLIP_TB = "flip-tb"
    TRANSPOSE = "transpose"
    TRANSVERSE = "transverse"

    @classmethod
    def _missing_(cls, value: object) -> "Transform":
        if not isinstance(value, str):
            raise TypeError(f"a transform is a name such as 'rot90cw', not {value!r}")
        return cls(_native.usual_name(value))

    def __str__(self) -> str:
        return self._value_

    def then(self, other: str) -> "Transform":
        """This one, followed by `other`.

        >>> print(Transform.FLIP_LR.then("rot180"))
        flip-tb
        """
        return Transform(_native.then(self, other))

    def inverse(self) -> "Transform":
        """The one that undoes this.

        >>> print(Transform.ROT90CW.inverse())
        rot270cw
        """
        return Transform(_native.inverse(self))

    def spell(self, tool: str) -> str:
        """As exif, tiled, numpy, pillow, opencv, imagemagick, jpegtran, ffmpeg or contest has it.

        >>> Transform.ROT90CW.spell("numpy")
        'np.rot90(a, -1)'
        """
        return _native.spell(self, tool)
