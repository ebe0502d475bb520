"""Turns the row of `int_note_classifiers` into result tables, and scores notes with it."""

import json

import numpy as np
import pyarrow as pa

from pvmart.notes.dataset import as_matrix
from pvmart.notes.metrics import MEASURES
from pvmart.notes.settings import CART, RULE, WITH_WORDS
from pvmart.notes.stored import predict
from pvmart.notes.tree_export import tree_nodes, tree_sql
from pvmart.notes.words import with_words

_MODEL = [("model", pa.string()), ("strategy", pa.string()), ("is_default_model", pa.bool_())]
MODELS = pa.schema(
    [*_MODEL, ("n_features", pa.int32())]
    + [(name, pa.string()) for name in ("status", "file", "exported_sql")]
    + [("cutoff", pa.float64())]
)
SCORES = pa.schema([("evaluation", pa.string()), *_MODEL, ("is_chosen", pa.bool_()), *MEASURES])
PREDICTIONS = pa.schema(
    [("note_id", pa.string()), _MODEL[0], ("probability", pa.float64()), _MODEL[2]]
)


class ModelsInUse:
    def __init__(self, choice: pa.Table) -> None:
        [self.choice] = choice.to_pylist()
        self.saved = json.loads(self.choice.pop("models")) or {}
        self.cutoff = self.choice.pop("cutoff")
        self.classifiers = self.saved.get("classifiers", {})
        self.default = self.saved.get("default_model", RULE)

    @property
    def reads_words(self) -> bool:
        return WITH_WORDS in self.classifiers

    def describe(self) -> pa.Table:
        rows = [{"model": RULE, "status": self.choice["status"]}] + [
            {
                **self.choice,
                "model": model,
                "strategy": self.saved["strategies"][model],
                "cutoff": self.cutoff if model == self.default else None,
                "n_features": len(classifier["features"]),
                "exported_sql": tree_sql(classifier) if model == CART else None,
            }
            for model, classifier in self.classifiers.items()
        ]
        return pa.Table.from_pylist(
            [row | {"is_default_model": row["model"] == self.default} for row in rows], MODELS
        )

    def scores(self) -> pa.Table:
        rows = [
            row | {"evaluation": evaluation}
            for evaluation in ("cross_validation", "test")
            for row in self.saved.get(evaluation, [])
        ]
        for row in rows:
            row["is_chosen"] = row["strategy"] == self.saved["strategies"][row["model"]]
            row["is_default_model"] = row["is_chosen"] and row["model"] == self.default
        return pa.Table.from_pylist(rows, SCORES)

    def tree(self) -> pa.Table:
        return tree_nodes(self.classifiers.get(CART))

    def predict(self, notes: pa.Table) -> pa.Table:
        """Takes rows of `int_note_vectors`, with their `text` if the models read words."""
        features = with_words(notes) if self.reads_words else notes["features"]
        probabilities = {RULE: notes["rule_score"].to_numpy().astype(float)} | {
            model: predict(classifier, as_matrix(features, classifier["features"]))
            for model, classifier in self.classifiers.items()
        }
        n = notes.num_rows
        return pa.concat_tables(
            pa.table(
                [notes["note_id"], pa.repeat(model, n), values, np.full(n, model == self.default)],
                schema=PREDICTIONS,
            )
            for model, values in probabilities.items()
        )
