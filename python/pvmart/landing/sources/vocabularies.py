"""Optional vocabularies, in their publishers' layouts."""

import re
from dataclasses import replace

from pvmart.errors import InputError
from pvmart.landing.files import TABLE_SUFFIXES, InputFile
from pvmart.landing.header import MissingColumnsError
from pvmart.landing.layout import Column, Job, Layout
from pvmart.landing.planning import Source, is_document, refuse_twins
from pvmart.landing.sources import drug_labels
from pvmart.landing.tables import read_rows


def _headerless(name: str, delimiter: str, header: str, *columns: Column) -> Layout:
    return Layout(
        name, columns, delimiters=delimiter, quoted=False, fixed_header=tuple(header.split())
    )


def _needed(*names: str) -> list[Column]:
    return [Column(name, need="value") for name in names]


FDA_PRODUCTS = Layout(
    "fda_products", (Column("drugname", need="column"), Column("activeingredient", need="column"))
)
UNII_NAMES = Layout(
    "unii_names",
    (
        Column("name_type", need="column", aliases=("type",)),
        *(Column(name, need="column") for name in ("name", "unii", "display_name")),
    ),
)
_SUBSTANCES = (
    *("substance", "substance name", "active substance", "active substances", "ingredient"),
    *("ingredients", "active ingredient", "active ingredients", "bnf chemical substance"),
    *("drug substance", "drug substance name"),
)
# A table may have several of these. The first that it has names its products.
_PRODUCT_NAMES = (
    *("proprietary name", "bnf product", "product name", "product", "brand name", "brand"),
    *("trade name", "drug name", "display name", "name", "drug"),
)
PRODUCTS = [
    Layout(
        "products",
        (
            Column("written_name", need="column", aliases=(name,)),
            Column("substances", need="column", aliases=_SUBSTANCES),
            Column("name_suffix", aliases=("proprietary name suffix",)),
            Column("product_id", aliases=("drug code", "group rxcui")),
            Column("category", aliases=("marketing category name",)),
            Column("classes", aliases=("pharm classes",)),
        ),
    )
    for name in _PRODUCT_NAMES
]
ATC = Layout(
    "atc",
    (
        Column("atc_code", need="value", aliases=("code", "atc")),
        Column("atc_name", need="value", aliases=("name", "drug", "ingredient", "atc_level_name")),
    ),
)
BY_FILE_NAME = {
    "mdhier.asc": _headerless(
        "meddra_hierarchy",
        "$",
        "pt_code hlt_code hlgt_code soc_code pt_name hlt_name hlgt_name soc_name soc_abbrev "
        "null_field pt_soc_code primary_soc_fg",
        *_needed("pt_code", "pt_name", "hlt_name", "hlgt_name", "soc_name"),
        Column("primary_soc_fg", "flag", "column"),
    ),
    "llt.asc": _headerless(
        "meddra_llt", "$", "llt_code llt_name pt_code", *_needed("llt_code", "llt_name", "pt_code")
    ),
    "smq_list.asc": _headerless(
        "meddra_smqs", "$", "smq_code smq_name smq_level", *_needed("smq_code", "smq_name")
    ),
    "smq_content.asc": _headerless(
        "meddra_smq_content",
        "$",
        "smq_code term_code term_level term_scope term_category term_weight term_status",
        *_needed("smq_code", "term_code", "term_level", "term_scope", "term_status"),
    ),
    "mrconso.rrf": _headerless(
        "umls_names",
        "|",
        "cui lat ts lui stt sui ispref aui saui scui sdui sab tty code str srl suppress cvf",
        *_needed("cui", "lat", "sab", "str"),
        *(Column(name, need="column") for name in ("ts", "stt", "ispref", "suppress")),
    ),
    "rxnconso.rrf": _headerless(
        "rxnorm_names",
        "|",
        "rxcui lat ts lui stt sui ispref rxaui saui scui sdui sab tty code str srl suppress cvf",
        *_needed("sab", "tty", "str"),
    ),
    "mrsty.rrf": _headerless("umls_types", "|", "cui tui stn sty atui cvf", *_needed("cui", "tui")),
}
_UMLS = ("mrconso.rrf", "mrsty.rrf")


def _layout_of(file: InputFile) -> Layout | None:
    is_table = file.name.suffix in TABLE_SUFFIXES
    if is_table and (layout := drug_labels.vocabulary_layout(file)):
        return layout
    if is_table and "atc" in re.split(r"[^a-z]+", file.name.stem):
        return ATC
    if is_table and not is_document(file):
        return _by_columns(file)
    return BY_FILE_NAME.get(file.name.name)


def _by_columns(file: InputFile) -> Layout | None:
    """The first layout of products and substances whose columns the table has."""
    unii = replace(UNII_NAMES, quoted=file.name.suffix != ".txt")
    for layout in (FDA_PRODUCTS, unii, *PRODUCTS):
        try:
            next(read_rows(file, layout), None)
        except MissingColumnsError:
            continue
        except InputError:
            # A publisher's zip has other tables too, whose faults are no concern.
            if file.member and "product" not in file.name.stem:
                return None
            raise
        return layout
    if file.name.stem.endswith("products"):
        raise InputError(
            f"{file.label} needs a column of products and one of their substances, such as "
            "product and substances, or DrugName and ActiveIngredient."
        )
    return None


def _plan(files: list[InputFile]) -> list[Job]:
    jobs = [Job(file, _layout_of(file)) for file in files]
    # Tables of products add up, and RxNorm's full release holds two of one name.
    additive = (PRODUCTS[0].name, "rxnorm_names")
    refuse_twins([job.file for job in jobs if job.layout and job.layout.name not in additive])
    drug_labels.require_whole_onsides(jobs)
    umls = {job.file.name.name: job.file for job in jobs if job.file.name.name in _UMLS}
    if len(umls) == 1:
        [file] = umls.values()
        raise InputError(f"{file.label} is half of UMLS. It needs both MRCONSO.RRF and MRSTY.RRF.")
    return jobs


SOURCE = Source(
    [FDA_PRODUCTS, UNII_NAMES, PRODUCTS[0], ATC, *BY_FILE_NAME.values(), *drug_labels.VOCABULARIES],
    _plan,
    holds_data=False,
)
