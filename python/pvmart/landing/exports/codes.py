"""The code lists of ICH E2B, which R2, R3 and openFDA share."""

REPORTERS = {
    "1": "physician",
    "2": "pharmacist",
    "3": "health professional",
    "4": "lawyer",
    "5": "consumer",
}
REPORT_TYPES = {"1": "spontaneous", "2": "study", "3": "other"}
SEXES = {"1": "M", "2": "F"}
_ROUTES = {
    "001": "auricular (otic)",
    "002": "buccal",
    "003": "cutaneous",
    "004": "dental",
    "005": "endocervical",
    "006": "endosinusial",
    "007": "endotracheal",
    "008": "epidural",
    "009": "extra-amniotic",
    "010": "hemodialysis",
    "011": "intra corpus cavernosum",
    "012": "intra-amniotic",
    "013": "intra-arterial",
    "014": "intra-articular",
    "015": "intra-uterine",
    "016": "intracardiac",
    "017": "intracavernous",
    "018": "intracerebral",
    "019": "intracervical",
    "020": "intracisternal",
    "021": "intracorneal",
    "022": "intracoronary",
    "023": "intradermal",
    "024": "intradiscal (intraspinal)",
    "025": "intrahepatic",
    "026": "intralesional",
    "027": "intralymphatic",
    "028": "intramedullar (bone marrow)",
    "029": "intrameningeal",
    "030": "intramuscular",
    "031": "intraocular",
    "032": "intrapericardial",
    "033": "intraperitoneal",
    "034": "intrapleural",
    "035": "intrasynovial",
    "036": "intratumor",
    "037": "intrathecal",
    "038": "intrathoracic",
    "039": "intratracheal",
    "040": "intravenous bolus",
    "041": "intravenous drip",
    "042": "intravenous (not otherwise specified)",
    "043": "intravesical",
    "044": "iontophoresis",
    "045": "nasal",
    "046": "occlusive dressing technique",
    "047": "ophthalmic",
    "048": "oral",
    "049": "oropharyngeal",
    "050": "other",
    "051": "parenteral",
    "052": "periarticular",
    "053": "perineural",
    "054": "rectal",
    "055": "respiratory (inhalation)",
    "056": "retrobulbar",
    "057": "subconjunctival",
    "058": "subcutaneous",
    "059": "subdermal",
    "060": "sublingual",
    "061": "topical",
    "062": "transdermal",
    "063": "transmammary",
    "064": "transplacental",
    "065": "",
    "066": "urethral",
    "067": "vaginal",
}
# E2B(R3) also takes EDQM's codes, and FDA the NCI's. These are the commoner routes in both.
_OTHER_CODES = {
    "otic": ("20001000", "C38192"),
    "topical": ("20003000", "C38304"),
    "inhalation": ("20020000", "C38216"),
    "intramuscular": ("20035000", "C28161"),
    "intravenous": ("20045000", "C38276"),
    "nasal": ("20049000", "C38284"),
    "ophthalmic": ("20051000", "C38287"),
    "oral": ("20053000", "C38288"),
    "rectal": ("20061000", "C38295"),
    "subcutaneous": ("20066000", "C38299"),
    "sublingual": ("20067000", "C38300"),
    "transdermal": ("20070000", "C38305"),
}
R3_ROUTES = {code: route for route, codes in _OTHER_CODES.items() for code in codes}


def route_name(code: str) -> str:
    return _ROUTES.get(code.zfill(3), code)


def earliest(dates: list[str]) -> str:
    """Of dates such as 2024, 202401 and 20240131, the first, in its fullest form."""
    return min(filter(None, dates), key=lambda text: text.ljust(8, "9"), default="")
