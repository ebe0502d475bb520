"""Chooses the models that a set of changes calls for."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from pvmart.build.changes import SAVED_MODELS, Changes

# Each area's tag, and how the names of its inputs start. An area with none of them is skipped.
AREAS = {
    "vigipoint": ("faers_", "vaers_", "flat_", "studies"),
    "records": ("ehr_", "omop_"),
    "notes": ("note", "omop_note", "ehr_visits", "omop_visit"),
    "roc": ("known_effects", "reference_pairs"),
}
_AUDIT_INPUTS = ("files", "rejected_rows")


class Plan:
    """Models go by name."""

    def __init__(self, manifest: Any, changes: Changes) -> None:
        self.changes, self._manifest = changes, manifest
        nodes = manifest.nodes.values()
        self.models = {node.name: node for node in nodes if node.resource_type == "model"}
        self._parents = {
            name: {
                key.rpartition(".")[2] for key in node.depends_on.nodes if key.startswith("model.")
            }
            for name, node in self.models.items()
        }
        self._macros = {m.name: m for m in manifest.macros.values() if m.package_name == "pvmart"}
        self._words_of_macro = cache(lambda name: _words(self._macros[name].macro_sql))
        self.skipped = self._skipped(changes.present)
        were_skipped = set() if changes.is_everything else self._skipped(changes.were_present)
        self.emptied = self.skipped - were_skipped
        self._changed = self.emptied | {
            name
            for name in self.models.keys() - self.skipped
            if changes.is_everything or name in were_skipped or self._is_changed(name)
        }

    def to_run(self, unchanged: Collection[str] = ()) -> set[str]:
        """What lies downstream of a change, other than through the models that are `unchanged`."""
        stale = set(self._changed) - set(unchanged)
        candidates = self.models.keys() - self.skipped - set(unchanged)
        while more := {name for name in candidates - stale if self._parents[name] & stale}:
            stale |= more
        return stale - self.skipped

    def compared(self) -> set[str]:
        """Small models that are worth building first, since their rows may prove the same."""
        stale = self.to_run()
        tagged = {name for name in stale if "compared" in self.models[name].tags}
        return tagged if len(self.to_run(tagged) | tagged) < len(stale) else set()

    def with_ancestors(self, names: Iterable[str]) -> set[str]:
        found = set(names)
        while more := set().union(*(self._parents[name] for name in found)) - found:
            found |= more
        return found

    def _skipped(self, present: set[str]) -> set[str]:
        idle = {
            area
            for area, starts in AREAS.items()
            if not any(name and name.startswith(starts) for name in present)
        }
        return {
            name
            for name, node in self.models.items()
            if idle & set(node.tags) and "never_skipped" not in node.tags
        }

    def _is_changed(self, name: str) -> bool:
        node, changes = self.models[name], self.changes
        sources = (self._manifest.sources.get(key) for key in node.depends_on.nodes)
        inputs = {s.identifier.removeprefix("input_").removesuffix("_extras") for s in sources if s}
        inputs |= {SAVED_MODELS} if "reads_note_models" in node.tags else set()
        if name == "input_tables":
            return True
        return (
            bool(inputs & {*changes.inputs, *_AUDIT_INPUTS})
            or f"{node.schema}.{node.alias}" in changes.missing_tables
            or bool(changes.settings and changes.settings & self._words_of_model(node))
        )

    def _words_of_model(self, node: Any) -> set[str]:
        """Every word in a model, its config and the macros that it reaches: its vars too."""
        described = self._manifest.files[node.patch_path].dict_from_yaml if node.patch_path else {}
        entries = (each for each in described.get("models", ()) if each["name"] == node.name)
        words = _words(f"{node.raw_code} {[entry.get('config') for entry in entries]}")
        seen: set[str] = set()
        while macros := words & self._macros.keys() - seen:
            seen |= macros
            words = words.union(*map(self._words_of_macro, macros))
        return words


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
