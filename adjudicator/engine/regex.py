"""Regular expressions that are compiled when first used. There are hundreds, and most mails need few."""

import re
from typing import cast


class _Lazy:
    """Stands in for a compiled pattern. Once a method has been looked up, it is the pattern's own."""

    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        found = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Call its own methods: the functions of `re` do not take it."""
    return cast(re.Pattern[str], _Lazy(pattern, flags))
