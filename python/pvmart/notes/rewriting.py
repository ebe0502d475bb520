"""Edits a note's text, and remembers where each character came from."""

from collections.abc import Callable, Iterable

import numpy as np

# The start and end of a stretch of text, and what replaces it.
Edit = tuple[int, int, str]


class Rewritten:
    def __init__(self, text: str, *steps: Callable[[str], Iterable[Edit]]) -> None:
        """Each step reads what the last one left. Of edits that overlap, the first is made."""
        self.text = text
        self._steps: list[np.ndarray] = []
        for step in steps:
            if edits := sorted(step(self.text)):
                self._apply(edits)

    @property
    def is_changed(self) -> bool:
        return bool(self._steps)

    def original(self, offsets: np.ndarray, are_ends: bool) -> np.ndarray:
        """An offset inside a replacement moves out to the edge of what was replaced."""
        for new_starts, new_ends, starts, ends in reversed(self._steps):
            edit = np.searchsorted(new_starts, offsets, "left" if are_ends else "right") - 1
            past = offsets - new_ends[edit]
            offsets = np.where(past >= 0, ends[edit] + past, (ends if are_ends else starts)[edit])
        return offsets

    def _apply(self, edits: list[Edit]) -> None:
        pieces, places, done, length = [], [(-1, -1, -1, -1)], 0, 0
        for start, end, replacement in edits:
            if start >= done:
                pieces += [self.text[done:start], replacement]
                length += start - done + len(replacement)
                places.append((length - len(replacement), length, start, end))
                done = end
        self.text = "".join([*pieces, self.text[done:]])
        self._steps.append(np.array(places).T)
