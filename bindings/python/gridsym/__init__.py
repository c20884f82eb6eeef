"""Which rotation or mirror turns this grid into that one?

>>> import gridsym
>>> gridsym.matches([[1, 2], [3, 4]], [[3, 1], [4, 2]])
[<Transform.ROT90CW: 'rot90cw'>]
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._contest import solve
from ._transform import Transform

__all__ = ["Difference", "Transform", "apply", "classes", "closest", "matches", "solve"]

if TYPE_CHECKING:
    from ._arrays import Difference, apply, classes, closest, matches
else:
    # The command starts through this file too, and should not wait for NumPy.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'gridsym' has no attribute {name!r}")
        globals()[name] = getattr(import_module("gridsym._arrays"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
