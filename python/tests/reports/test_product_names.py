"""The reader of product names. Expected ingredients are those on the products' labels."""

import pyarrow as pa
import pyarrow.csv
import pytest

from pvmart.drugs.dictionary import open_dictionary
from pvmart.drugs.names import DrugNames
from pvmart.drugs.tables import add_ingredients
from warehouse import PROJECT

SUPPLIED = [
    ("drugs@fda", "byetta", "exenatide synthetic"),
    ("drugs@fda", "mayzent", "siponimod fumaric acid"),
    ("drugs@fda", "mekinist", "trametinib dimethyl sulfoxide"),
    ("vocabulary", "actavis", "zopiclone"),
    ("vocabulary", "zopiclone actavis", "zopiclone, lactose"),
    ("vocabulary", "quillaby continus", "co-codamol (codeine phos/paracetamol)"),
    ("vocabulary", "wendrix 5 mg", "warfarin (warfarin sodium)"),
    ("vocabulary", "plimsoll", "other emollient preps"),
    ("vocabulary", "medicinal oxygen mix", "oxygen"),
    ("vocabulary", "harvest", "menthol"),
    ("unii bn", "novabrand", "newtinib mesylate"),
    ("unii of", "newtinib mesylate", "newtinib mesylate"),
    ("unii cn", "newtinib mesylate [usan]", "newtinib mesylate"),
    ("user", "housebrand", "warfarin"),
]


def reader(rows):
    columns = [pa.array([row[i] for row in rows], pa.string()) for i in range(3)]
    synonyms = pa.table(columns, ["source", "name", "substances"])
    reported = synonyms.slice(0, 0).append_column("n_rows", pa.array([], pa.int64()))
    seed = pyarrow.csv.read_csv(PROJECT / "seeds/drugs/ingredient_spellings.csv")
    return DrugNames(reported, synonyms, seed)


@pytest.fixture(scope="module")
def default():
    return reader([])


@pytest.fixture(scope="module")
def supplied():
    return reader(SUPPLIED)


@pytest.mark.parametrize(
    ("name", "ingredients"),
    [
        ("warfarin 5mg tablets", "warfarin"),
        ("warfarin sodium 5 mg oral tablet", "warfarin"),
        ("aspirin ec", "aspirin"),
        ("hydromorphone (dilaudid)", "hydromorphone"),
        ("xeljanz xr", "tofacitinib"),
        ("piperacillin-tazobactam", "piperacillin + tazobactam"),
        ("velphoro", "ferric oxyhydroxide"),
        ("ferric gluconate", "sodium ferric gluconate complex"),
        ("botulinum toxin type a", "botulinum toxin type a"),
        ("xulane", "ethinyl estradiol + norelgestromin"),
        ("estrace", "estradiol"),
        ("xylocaine", "lidocaine"),
        ("micronor", "norethindrone"),
        ("biktarvy", "bictegravir + emtricitabine + tenofovir alafenamide"),
        ("viread (tenofovir)", "tenofovir disoproxil"),
        ("juluca", "dolutegravir + rilpivirine"),
        ("synjardy", "empagliflozin + metformin"),
        ("tobradex", "dexamethasone + tobramycin"),
        ("cabenuva", "cabotegravir + rilpivirine"),
        ("enhertu", "trastuzumab deruxtecan"),
        ("fam-trastuzumab deruxtecan-nxki", "trastuzumab deruxtecan"),
        ("oxervate", "cenegermin"),
        ("cenegermin-bkbj", "cenegermin"),
        ("co-codamol 30mg/500mg tablets (actavis uk ltd)", "acetaminophen + codeine"),
        ("salbutamol 100micrograms/dose inhaler cfc free", "albuterol"),
        ("heparin sodium in 0.9% sodium chloride", "heparin"),
        ("atorvastatin calcium", "atorvastatin"),
        ("calcium + vitamin d 2,000 units", "calcium + vitamin d"),
        ("emend (fosaprepitant)", "fosaprepitant"),
        ("céfalexine", "cephalexin"),
        ("hydrochlorothiazde", "hydrochlorothiazide"),
        ("ácido acetilsalicílico 100 mg", "aspirin"),
        ("amoxicillin/clavulansäure", "amoxicillin + clavulanate"),
        ("chlorhydrate de metformine", "metformin"),
        ("sulfate de magnésium", "magnesium sulfate"),
        # This is one slip from calcium chloride.
        ("kaliumchlorid", "potassium chloride"),
        ("insulina glargina", "insulin glargine"),
        ("trastuzumab-emtansin", "trastuzumab emtansine"),
        ("варфарин 5 мг", "warfarin"),
        ("insulin actrapid", "insulin human"),
        ("5-asa", "mesalamine"),
        ("tylenol strawberry suspension", "acetaminophen"),
        ("hydroxyzine", "hydroxyzine"),
        ("hydralazine", "hydralazine"),
        ("rotashield", "rotavirus vaccine"),
        ("biothrax", "anthrax vaccine"),
    ],
)
def test_a_product_gives_its_ingredients(default, name, ingredients):
    assert " + ".join(default.read(name).ingredients) == ingredients


@pytest.mark.parametrize(
    "name",
    [
        *("maalox", "neosporin", "clofezone", "placebo for apixaban", "non-aspirin"),
        *("centrum silver", "enalapril comp", "metformin/quillaby", "vitamin k antagonist"),
        # Each is a vaccine of its own, and the toxoid is only a carrier.
        "pneumococcal polysaccharide vaccine, 23 valent",
        "meningococcal diphtheria toxoid conjugate vaccine",
        # The first is one slip from both prednisone and prednisolone.
        *("prednislone", "hydroxalazine"),
        *("synthetic drug 12", "aspirin " + "taken daily " * 50),
    ],
)
def test_a_doubtful_name_stays_as_written(default, name):
    assert default.read(name)[:2] == ((name,), "as written")


@pytest.mark.parametrize(
    ("name", "certainty", "product", "route"),
    [
        ("opzelura", "exact", "opzelura", None),
        ("opzelura 1.5% cream", "every word", "opzelura", "topical"),
        ("xeljanz xr", "exact", "xeljanz", None),
        ("diclofenac 1% gel (acme)", "some words", None, "topical"),
        ("testosterone 1% gel", "every word", None, None),
        ("timolol 0.25% eye drops", "every word", None, "ophthalmic"),
        ("heparin 10units/ml flush solution", "every word", None, "flush"),
        ("fentanyl 25micrograms/hour patches", "every word", None, "transdermal"),
        ("glimepirida tabs", "corrected", None, "oral"),
    ],
)
def test_a_name_gives_its_product_and_route(default, name, certainty, product, route):
    assert default.read(name)[2:] == (certainty, product, route)


def test_only_local_products_are_not_systemic(default):
    names = ["diclofenac gel", "diclofenac", "diclofenac tablets", "heparin lock flush"]
    spellings = pa.table(
        {"name": names, "spelling_key": range(4), "n_rows": [1] * 4, "dataset": ["reports"] * 4}
    ).append_column("substances", pa.nulls(4, pa.string()))
    table = add_ingredients(spellings, default, map_own_names=True)
    assert table["is_systemic"].to_pylist() == [False, True, True, False]


def test_a_typed_name_is_never_guessed_at(default):
    assert default.map("warfarin 5 mg tablets") == (("warfarin",), "dictionary")
    assert default.map("glimepirida")[1] == default.map("warfarin users")[1] == "as written"


@pytest.mark.parametrize(
    ("name", "substances", "ingredient"),
    [
        ("byetta", "exenatide synthetic", "exenatide"),
        ("mayzent", "siponimod fumaric acid", "siponimod"),
        ("mekinist", "trametinib dimethyl sulfoxide", "trametinib"),
    ],
)
def test_a_vocabulary_never_splits_a_drug(default, supplied, name, substances, ingredient):
    readings = default.read(name), supplied.read(name), default.read(name, substances)
    assert {reading.ingredients for reading in readings} == {(ingredient,)}


@pytest.mark.parametrize(
    ("name", "ingredients"),
    [
        ("zopiclone actavis", "zopiclone"),
        ("sertraline actavis 50 mg", "sertraline"),
        ("quillaby 30mg/500mg caplets", "acetaminophen + codeine"),
        ("wendrix", "warfarin"),
        ("plimsoll", "plimsoll"),
        # A brand that is a plain word says nothing of a longer name.
        ("medicinal leeches", "medicinal leeches"),
        ("harvest 5% cream", "menthol"),
        ("harvest moon tea", "harvest moon tea"),
        ("novabrand 10 mg", "newtinib"),
        ("housebrand 3mg tablets", "warfarin"),
    ],
)
def test_supplied_products_are_read_like_any_other(supplied, name, ingredients):
    assert " + ".join(supplied.read(name).ingredients) == ingredients


@pytest.mark.parametrize(
    ("substances", "ingredient"),
    [
        ("trimethoprim\\trimethoprim bp", "trimethoprim"),
        ("doxorubicin hydrochloride\\liposomal", "doxorubicin"),
        ("pancrelipase amylase\\pancrelipase lipase", "pancrelipase"),
        ("macrogol\\macrogol 3350", "polyethylene glycol"),
    ],
)
def test_a_reports_own_substances_are_one_drug(default, substances, ingredient):
    assert default.read("x", substances).ingredients == (ingredient,)


def test_tests_and_gases_are_not_drugs_in_prose():
    assert {"warfarin", "eliquis"} <= open_dictionary().keys()
    assert not {"troponin i", "carbon dioxide", "creatinine", "water"} & open_dictionary().keys()


def test_shipped_groups_hold_ingredients_under_their_own_names(default):
    rows = pyarrow.csv.read_csv(PROJECT / "seeds/groups/shipped_groups.csv").to_pylist()
    members = [row["member"] for row in rows if row["kind"] == "drug"]
    assert [name for name in members if default.map(name) != ((name,), "dictionary")] == []
