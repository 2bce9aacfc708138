"""The frameworks' own way to write a launch."""

from collections.abc import Callable
from typing import Any

from .._commands import run
from .._errors import InputError
from .._results import Result
from .._sources import Source
from .kernels import Kernel, module_for, name_arguments


class Launcher:
    """Index it and call it as you would the kernel."""

    def __init__(self, kernel: Kernel, options: dict[str, Any]) -> None:
        self._kernel, self._module, self._options = kernel, module_for(kernel), options

    def __getitem__(self, configuration: Any) -> Callable[..., Result]:
        sizes = self._module.sizes_from(configuration)

        def call(*args: Any, **keywords: Any) -> Result:
            named = name_arguments(self._module.parameter_names(self._kernel), args)
            if twice := sorted(named.keys() & keywords.keys()):
                raise InputError(f"'{twice[0]}' is given twice")
            return run(self._kernel, args=named | keywords, in_place=True, **sizes, **self._options)

        return call

    def __call__(self, *args: Any, **keywords: Any) -> None:
        raise InputError("give the launch its size first, as in launch(kernel)[grid](...) or [blocks, threads](...)")


def launch(kernel: Kernel, *, gpu: Source | None = None, **options: Any) -> Launcher:
    """Launches a Triton or Numba kernel as its framework does, and so changes the caller's arrays in place.

        halfwarp.launch(add, gpu="a100")[grid](x, y, out, n, BLOCK=1024)
        halfwarp.launch(reduce, gpu="t4")[blocks, threads](values, total)

    The call returns a Result. `options` are those of `run`.
    """
    return Launcher(kernel, options | {"gpu": gpu})
