"""The names of the models, and how they are trained."""

from dataclasses import dataclass

from pvmart.errors import InputError

RULE, CART, FOREST, REGRESSION, WORDS = "rule", "cart", "random forest", "logistic", "bag of words"
WITH_WORDS = "logistic with words"


@dataclass(frozen=True)
class Settings:
    n_folds: int
    n_seeds: int
    n_trees: int
    seed: int
    level: float

    def __post_init__(self) -> None:
        least = {
            "note_folds": (self.n_folds, 2),
            "note_selection_seeds": (self.n_seeds, 1),
            "note_forest_trees": (self.n_trees, 1),
            "note_seed": (self.seed, 0),
        }
        for var, (value, minimum) in least.items():
            if not isinstance(value, int) or value < minimum:
                raise InputError(f"The var {var} must be a whole number, {minimum} or more.")
