"""FDA's quarterly extracts: legacy AERS (2004 to 2012Q3) and FAERS, as ASCII or XML."""

import re
from dataclasses import replace
from functools import partial

import pyarrow as pa

from pvmart.errors import InputError
from pvmart.landing.exports import faers_xml
from pvmart.landing.files import InputFile
from pvmart.landing.layout import Column, Job, Layout
from pvmart.landing.missing import UNKNOWNS
from pvmart.landing.planning import Source, plan_releases, refuse_twins
from pvmart.landing.text import MIXED

_TABLE_FILE = re.compile(
    r"(demo|drug|reac|outc|rpsr|ther|indi)_?(?:20)?(\d\d)_?q([1-4])(?!\d).*\.txt"
)
_QUARTER = re.compile(r"(\d\d)_?q([1-4])")
_DELETED_FILE = re.compile(r".*delete.*\.txt")


def _layout(name: str, *columns: Column) -> Layout:
    return Layout(
        f"faers_{name}",
        (Column("primaryid", "integer", "value", aliases=("isr",)), *columns),
        constants=(pa.field("quarter_number", pa.int32()),),
        delimiters="$",
        quoted=False,
        date_order="mdy",
        split_joined_records=True,
        encoding=MIXED,
    )


# A column is needed when every layout since 2004 has it.
TABLES = {
    "DEMO": _layout(
        "demo",
        Column("caseid", "integer", "column", aliases=("case",), strict=True),
        Column("caseversion", "integer"),
        Column("event_dt", "partial_date", "column"),
        Column("init_fda_dt", "partial_date", aliases=("init_fda_date",)),
        Column("fda_dt", "partial_date", "column"),
        Column("rept_cod", need="column"),
        Column("age", "number", "column"),
        Column("age_cod", need="column"),
        Column("sex", need="column", aliases=("gndr_cod",)),
        Column("occp_cod", need="column"),
        Column("reporter_country"),
        Column("occr_country"),
        Column("wt", "number"),
        *map(Column, ("wt_cod", "mfr_sndr", "lit_ref")),
    ),
    "DRUG": _layout(
        "drug",
        Column("drug_seq", "integer", "column"),
        Column("role_cod", need="column"),
        Column("drugname", need="column"),
        Column("prod_ai"),
        Column("dechal"),
        Column("rechal"),
        *(Column(name, missing=UNKNOWNS) for name in ("route", "dose_vbm", "dose_form")),
        Column("lot_num", aliases=("lot_nbr",), missing=UNKNOWNS),
        Column("dose_amt"),
        Column("dose_unit"),
    ),
    "REAC": _layout("reac", Column("pt", need="column")),
    "OUTC": _layout("outc", Column("outc_cod", need="column", aliases=("outc_code",))),
    "RPSR": _layout("rpsr", Column("rpsr_cod", need="column")),
    "THER": _layout(
        "ther",
        Column("drug_seq", "integer", "column", aliases=("dsg_drug_seq",)),
        Column("start_dt", "partial_date", "column"),
    ),
    "INDI": _layout(
        "indi",
        Column("drug_seq", "integer", "column", aliases=("indi_drug_seq",)),
        Column("indi_pt", need="column"),
    ),
}
DELETED = Layout(
    "faers_deleted",
    (Column("caseid", "integer", "value"),),
    delimiters="$",
    quoted=False,
    fixed_header=("caseid",),
)


def _identify(file: InputFile) -> tuple[str, str] | None:
    if match := _TABLE_FILE.fullmatch(file.name.name):
        return f"20{match[2]}Q{match[3]}", match[1].upper()
    return None


def _quarter_number(quarter: str) -> dict[str, object]:
    return {"quarter_number": (int(quarter[:4]) - 2000) * 4 + int(quarter[5]) - 1}


def _markup_jobs(file: InputFile, ascii_quarters: set[str]) -> list[Job]:
    if not (named := _QUARTER.findall(file.label.lower())):
        raise InputError(f"{file.label} needs its quarter in its path, as in 1_ADR24Q1.xml.")
    quarter = "20{}Q{}".format(*named[-1])
    if quarter in ascii_quarters:
        return [Job(file, status="superseded")]
    read = faers_xml.QuarterFile().read
    return [
        Job(file, replace(TABLES[table], reader=partial(read, table)), _quarter_number(quarter))
        for table in faers_xml.TABLES
    ]


def _plan(files: list[InputFile]) -> list[Job]:
    deleted = [file for file in files if _DELETED_FILE.fullmatch(file.name.name)]
    markup = [file for file in files if file.name.suffix in (".xml", ".sgm")]
    others = [file for file in files if file not in deleted and file not in markup]
    # A quarter's zip beside its unzipped files would give every report twice.
    refuse_twins(markup)
    quarters = {identity[0] for file in others if (identity := _identify(file))}
    jobs = [Job(file, DELETED) for file in deleted]
    jobs += [job for file in markup for job in _markup_jobs(file, quarters)]
    if markup and not quarters:
        return jobs + [Job(file) for file in others]
    beside_markup = {file.path for file in markup} - {f.path for f in others if _identify(f)}
    jobs += [Job(file) for file in others if file.path in beside_markup]
    others = [file for file in others if file.path not in beside_markup]
    return jobs + plan_releases(others, _identify, TABLES, _quarter_number, example="DEMO24Q1.txt")


# FDA's notes on a quarter, and its counts.
_UNUSED = r"(stat|size|asc_?nts|sgml_?nts|xml_?nts|faq).*"
SOURCE = Source([*TABLES.values(), DELETED], _plan, unused=_UNUSED)
