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
# The commoner routes. Any other keeps its code.
_ROUTES = {
    "001": "auricular (otic)",
    "002": "buccal",
    "003": "cutaneous",
    "008": "epidural",
    "013": "intra-arterial",
    "014": "intra-articular",
    "015": "intra-uterine",
    "023": "intradermal",
    "030": "intramuscular",
    "031": "intraocular",
    "033": "intraperitoneal",
    "037": "intrathecal",
    "040": "intravenous bolus",
    "041": "intravenous drip",
    "042": "intravenous (not otherwise specified)",
    "043": "intravesical",
    "045": "nasal",
    "047": "ophthalmic",
    "048": "oral",
    "050": "other",
    "051": "parenteral",
    "054": "rectal",
    "055": "respiratory (inhalation)",
    "058": "subcutaneous",
    "059": "subdermal",
    "060": "sublingual",
    "061": "topical",
    "062": "transdermal",
    "064": "transplacental",
    "065": "",
    "067": "vaginal",
}


def route_name(code: str) -> str:
    return _ROUTES.get(code.zfill(3), code)


def earliest(dates: list[str]) -> str:
    """Of dates such as 2024, 202401 and 20240131, the first, in its fullest form."""
    return min(filter(None, dates), key=lambda text: text.ljust(8, "9"), default="")
