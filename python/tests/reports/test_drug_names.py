import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pytest

from pvmart.drugs.names import DrugNames
from pvmart.drugs.tables import refuse_combinations, typed_drugs
from pvmart.errors import InputError
from warehouse import PROJECT

SYNONYMS = [
    ("user", "house blend", "warfarin", 1),
    ("user", "acetaminophen", "paracetamol", 1),
    ("faers", "tylenol", "diphenhydramine", 1),
    ("faers", "tylenol.", "caffeine", 9),
    ("drugs@fda", "tylenol", "codeine", 1),
    ("drugs@fda", "synjardy", "empagliflozin; metformin hydrochloride", 1),
    ("drugs@fda", "two faced", "ranitidine", 1),
    ("drugs@fda", "two faced", "famotidine", 1),
]


@pytest.fixture(scope="module")
def names():
    synonyms = pa.table(
        list(zip(*SYNONYMS, strict=True)), ["source", "name", "substances", "n_rows"]
    )
    is_reported = pc.field("source") == "faers"
    return DrugNames(
        synonyms.filter(is_reported),
        synonyms.filter(~is_reported),
        pyarrow.csv.read_csv(PROJECT / "seeds/drugs/ingredient_spellings.csv"),
    )


@pytest.mark.parametrize(
    ("substances", "ingredients"),
    [
        ("warfarin sodium", ["warfarin"]),
        ("dabigatran\\dabigatran etexilate\\dabigatran etexilate mesylate", ["dabigatran"]),
        ("sodium chloride", ["sodium chloride"]),
        ("magnesium sulfate heptahydrate", ["magnesium sulfate"]),
        ("dimethyl fumarate", ["dimethyl fumarate"]),
        ("dexamethasone sodium phosphate", ["dexamethasone"]),
        ("adalimumab-adaz", ["adalimumab"]),
        ("interferon beta-1a", ["interferon beta-1a"]),
        ("salbutamol sulfate", ["albuterol"]),
        ("amoxicillin\\clavulanate potassium", ["amoxicillin", "clavulanate"]),
    ],
)
def test_prod_ai_becomes_ingredients(names, substances, ingredients):
    assert names.map("any name", substances) == (tuple(ingredients), "prod_ai")


@pytest.mark.parametrize(
    ("name", "ingredients", "source"),
    [
        ("house blend", ["warfarin"], "user"),
        ("panadol", ["paracetamol"], "user"),
        ("tylenol", ["caffeine"], "faers"),
        ("synjardy", ["empagliflozin", "metformin"], "drugs@fda"),
        ("two faced", ["two faced"], "as written"),
        ("eliquis", ["apixaban"], "dictionary"),
        ("ethinylestradiol", ["ethinyl estradiol"], "dictionary"),
        ("biktarvy", ["bictegravir", "emtricitabine", "tenofovir alafenamide"], "dictionary"),
        ("lisinopril/amlodipine besylate", ["amlodipine", "lisinopril"], "dictionary"),
        ("eliquis®", ["apixaban"], "dictionary"),
        ("duragesic", ["fentanyl"], "dictionary"),
        ("kesimpta", ["ofatumumab"], "dictionary"),
        ("vyxeos", ["cytarabine", "daunorubicin"], "dictionary"),
        ("anoro ellipta", ["umeclidinium", "vilanterol"], "dictionary"),
        ("excedrin", ["aspirin", "caffeine", "paracetamol"], "user"),
        ("comirnaty", ["tozinameran"], "dictionary"),
        ("eliqis", ["eliqis"], "as written"),
        ("aspirin and other things", ["aspirin and other things"], "as written"),
    ],
)
def test_names_are_looked_up_in_order_of_trust(names, name, ingredients, source):
    assert names.map(name) == (tuple(ingredients), source)


def test_a_combination_brings_no_unlisted_ingredient_into_a_group(names):
    def check(*members):
        rows = [
            {"group_name": "g", "side": "drug", "level": "group", "drug_name": member.lower()}
            for member in members
        ]
        defined = typed_drugs([pa.array(map(str.lower, members))], pa.array([""]), names, True)
        refuse_combinations(pa.Table.from_pylist(rows), defined)

    check("Synjardy", "Jardiance", "metformin")
    with pytest.raises(InputError, match="synjardy, in g, is a combination of empagliflozin and"):
        check("Synjardy", "Jardiance")
