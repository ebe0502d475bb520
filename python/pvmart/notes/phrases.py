"""Finds phrases among tokens, by walking a trie of words from every token at once."""

from collections.abc import Sequence

import numpy as np

from pvmart.notes.tokens import Spans, Tokens

_NONE = -1
_SLOTS = 2_097_143  # a prime


class PhraseFinder:
    def __init__(self, *lists: Sequence[str]) -> None:
        """Each list holds normalised phrases. A match gives the first row with that phrase."""
        self._words: dict[str, int] = {}
        children: dict[tuple[int, int], int] = {}
        last_nodes = []
        for phrases in lists:
            nodes = []
            for phrase in phrases:
                node = 0
                for word in phrase.split(" "):
                    step = node, self._words.setdefault(word, len(self._words))
                    node = children.setdefault(step, len(children) + 1)
                nodes.append(node)
            last_nodes.append(nodes)
        parents, words = np.array(list(children), np.int64).reshape(-1, 2).T
        keys = self._keys(parents, words)
        self._steps, self._children = np.sort(keys), np.argsort(keys) + 1
        # Most steps lead nowhere, which this shows faster than a search.
        self._may_exist = np.zeros(_SLOTS, dtype=bool)
        self._may_exist[keys % _SLOTS] = True
        self._has_children = np.bincount(parents, minlength=len(children) + 1) > 0
        self._rows = np.full((len(lists), len(children) + 1), _NONE)
        for rows, nodes in zip(self._rows, last_nodes, strict=True):
            listed, first = np.unique(nodes, return_index=True)
            rows[listed.astype(int)] = first

    def find(self, tokens: Tokens) -> list[Spans]:
        """Every match, overlapping or not, for each list."""
        known = np.array([self._words.get(word, _NONE) for word in tokens.vocabulary])
        words = np.append(known[tokens.word_ids], _NONE)
        starts = np.flatnonzero(words != _NONE)
        nodes = self._next(np.zeros(len(known), np.int64), known)[tokens.word_ids[starts]]
        found, length = [], 1
        while True:
            starts, nodes = starts[nodes != _NONE], nodes[nodes != _NONE]
            found.append((starts, starts + length, nodes))
            goes_on = self._has_children[nodes] & (words[starts + length] != _NONE)
            if not goes_on.any():
                break
            starts = starts[goes_on]
            nodes = self._next(nodes[goes_on], words[starts + length])
            length += 1
        every = Spans(*map(np.concatenate, zip(*found, strict=True)))
        matches = (Spans(every.starts, every.ends, rows[every.rows]) for rows in self._rows)
        return [spans[spans.rows != _NONE] for spans in matches]

    def _keys(self, nodes: np.ndarray, words: np.ndarray) -> np.ndarray:
        return nodes * len(self._words) + words

    def _next(self, nodes: np.ndarray, words: np.ndarray) -> np.ndarray:
        keys = self._keys(nodes, words)
        tried = np.flatnonzero(self._may_exist[keys % _SLOTS])
        places = np.minimum(np.searchsorted(self._steps, keys[tried]), len(self._steps) - 1)
        children = np.full(len(keys), _NONE)
        children[tried] = np.where(
            self._steps[places] == keys[tried], self._children[places], _NONE
        )
        return children
