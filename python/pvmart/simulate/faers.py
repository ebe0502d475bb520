"""Writes synthetic FAERS quarters, at full width and in the layout of their time."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pvmart.simulate.reports import Reports, World, choose
from pvmart.simulate.writing import delimited, format_dates, spell, write_zip

_HEADERS = {
    "DEMO": "caseversion i_f_code event_dt mfr_dt init_fda_dt fda_dt rept_cod auth_num mfr_num "
    "mfr_sndr lit_ref age age_cod age_grp sex e_sub wt wt_cod rept_dt to_mfr occp_cod "
    "reporter_country occr_country",
    "DRUG": "drug_seq role_cod drugname prod_ai val_vbm route dose_vbm cum_dose_chr cum_dose_unit "
    "dechal rechal lot_num exp_dt nda_num dose_amt dose_unit dose_form dose_freq",
    "REAC": "pt drug_rec_act",
    "OUTC": "outc_cod",
    "RPSR": "rpsr_cod",
    "THER": "dsg_drug_seq start_dt end_dt dur dur_cod",
    "INDI": "indi_drug_seq indi_pt",
}
_ADDED_IN_2014Q3 = {"auth_num", "lit_ref", "age_grp", "prod_ai", "drug_rec_act"}
_ADDED_IN_2012Q4 = {"caseversion", "init_fda_dt", "occr_country", "cum_dose_chr", "cum_dose_unit"}
_LEGACY_NAMES = {
    "primaryid": "isr",
    "caseid": "case",
    "dsg_drug_seq": "drug_seq",
    "indi_drug_seq": "drug_seq",
}
_FIRST_CASE = 10_000_000
# Shares of a quarter's reports.
_FOLLOW_UPS, _DUPLICATES, _DELETED = 0.12, 0.01, 0.003

Tables = dict[str, pa.Table]


def write_faers(
    folder: Path,
    world: World,
    first_quarter: str,
    n_quarters: int,
    n_reports: int,
    seed: int,
    n_rare_spellings: int = 0,
) -> None:
    """Write `n_reports` report versions a quarter, from a quarter such as `2023Q1`.

    `n_rare_spellings` drug names in all get a strength and a form, which few others share.
    """
    rng = np.random.default_rng(seed)
    first = int(first_quarter[:4]) * 4 + int(first_quarter[5]) - 1
    previous: Tables | None = None
    for index in range(n_quarters):
        year, quarter = (first + index) // 4, (first + index) % 4 + 1
        start = np.datetime64(f"{year}-{quarter * 3 - 2:02}-01")
        first_case = _FIRST_CASE + 2 * index * n_reports
        repeats = []
        if previous:
            repeats = [
                _repeat(rng, previous, int(n_reports * _FOLLOW_UPS), start, None),
                _repeat(rng, previous, int(n_reports * _DUPLICATES), start, n_reports),
            ]
        n_new = n_reports - sum(len(tables["DEMO"]) for tables in repeats)
        new = _new_cases(rng, world, world.draw(rng, n_new, year), first_case, start)
        if n_rare_spellings:
            new["DRUG"] = _with_rare_spellings(rng, new["DRUG"], n_rare_spellings // n_quarters)
        members = {
            f"ASCII/{name}{year % 100:02}Q{quarter}.txt": _in_layout(
                name, pa.concat_tables([part[name] for part in [*repeats, new]]), (year, quarter)
            )
            for name in _HEADERS
        }
        if year >= 2019:
            deleted = rng.choice((previous or new)["DEMO"]["caseid"], int(n_reports * _DELETED))
            lines = "\n".join([" ", *map(str, np.unique(deleted)), ""])
            members[f"Deleted/DELETE{year % 100:02}Q{quarter}.txt"] = lines.encode()
        write_zip(folder / f"faers_ascii_{year}q{quarter}.zip", members)
        previous = new


def _with_rare_spellings(rng: np.random.Generator, drugs: pa.Table, n: int) -> pa.Table:
    strengths = pa.array(rng.integers(1, 10**6, len(drugs))).cast(pa.string())
    names = drugs["drugname"].cast(pa.string())
    longer = pc.binary_join_element_wise(names, strengths, "MG TABLETS", " ")
    spelled = pc.if_else(rng.permutation(len(drugs)) < n, longer, names)
    return drugs.set_column(
        drugs.column_names.index("drugname"), "drugname", spelled.cast(drugs["drugname"].type)
    )


def _new_cases(
    rng: np.random.Generator, world: World, reports: Reports, first_case: int, start: np.datetime64
) -> Tables:
    n, n_drugs = len(reports), len(reports.drug)
    cases = first_case + np.arange(n)
    received = start + rng.integers(0, 90, n)
    event_date = received - rng.exponential(60, n).astype(int)

    def table(rows: np.ndarray, **columns: object) -> pa.Table:
        return pa.table({"primaryid": cases[rows] * 10 + 1, "caseid": cases[rows], **columns})

    def sometimes(share: float, values: np.ndarray | pa.Array) -> pa.Array:
        return pc.if_else(rng.random(len(values)) < share, pa.array(values), None)

    def dates(values: np.ndarray) -> pa.Array:
        text = format_dates(values, "%Y%m%d")
        return pc.if_else(rng.random(len(values)) < 0.85, text, pc.utf8_slice_codeunits(text, 0, 6))

    def codes(prefix: str, size: int, distinct: int) -> pa.Array:
        numbers = pa.array(rng.integers(0, distinct, size)).cast(pa.string())
        return pc.binary_join_element_wise(prefix, numbers, "")

    drugs = world.drugs
    substances = [f"{drug.ingredient} {drug.salt}".strip().upper() for drug in drugs]
    names = [*substances, *(drug.brand.upper() for drug in drugs), *(f"{s}." for s in substances)]
    spelling = rng.choice(3, n_drugs, p=[0.4, 0.5, 0.1])
    sequence = np.arange(n_drugs) - np.searchsorted(reports.drug_report, reports.drug_report) + 1
    treated, indicated = (np.flatnonzero(rng.random(n_drugs) < share) for share in (0.37, 0.62))
    treated_report = reports.drug_report[treated]
    serious = np.repeat(np.arange(n), rng.choice(3, n, p=[0.44, 0.38, 0.18]))
    sourced = np.flatnonzero(rng.random(n) < 0.03)
    fda_dt = format_dates(received, "%Y%m%d")
    return {
        "DEMO": table(
            np.arange(n),
            caseversion=np.ones(n, dtype=int),
            i_f_code=np.full(n, "I"),
            event_dt=sometimes(0.55, dates(event_date)),
            mfr_dt=format_dates(received - rng.integers(0, 15, n), "%Y%m%d"),
            init_fda_dt=fda_dt,
            fda_dt=fda_dt,
            rept_cod=choose(rng, {"EXP": 54, "PER": 42, "DIR": 4}, n),
            auth_num=sometimes(0.1, codes("SYNTHETIC-AUTHORITY-", n, 10**9)),
            mfr_num=codes("US-SYNTHETIC PHARMA-", n, 10**12),
            mfr_sndr=codes("SYNTHETIC PHARMA ", n, 500),
            lit_ref=sometimes(0.07, codes("A synthetic case report and review. " * 4, n, 10**9)),
            age=pa.array(reports.age, from_pandas=True),
            age_cod=np.where(np.isnan(reports.age), "", "YR"),
            sex=reports.sex,
            e_sub=np.full(n, "Y"),
            wt=sometimes(0.2, rng.normal(75, 15, n).round(1)),
            rept_dt=fda_dt,
            occp_cod=reports.reporter,
            reporter_country=np.where(
                reports.country == "", "COUNTRY NOT SPECIFIED", reports.country
            ),
            occr_country=reports.country,
        ),
        "DRUG": table(
            reports.drug_report,
            drug_seq=sequence,
            role_cod=reports.role,
            drugname=spell(names, spelling * len(drugs) + reports.drug),
            prod_ai=sometimes(0.98, spell(substances, reports.drug)),
            val_vbm=np.ones(n_drugs, dtype=int),
            route=choose(rng, {"Oral": 30, "Unknown": 25, "Subcutaneous": 10, "": 35}, n_drugs),
            dose_vbm=sometimes(0.55, codes("SYNTHETIC DOSE IN MILLIGRAM, ", n_drugs, 2000)),
            dechal=choose(rng, {"U": 28, "Y": 10, "D": 12, "N": 3, "": 47}, n_drugs),
            rechal=choose(rng, {"U": 12, "Y": 1, "N": 1, "": 86}, n_drugs),
            lot_num=sometimes(0.25, codes("LOT", n_drugs, 10**6)),
            nda_num=sometimes(0.35, 20_000 + reports.drug),
            dose_amt=sometimes(0.4, rng.integers(1, 40, n_drugs) * 5),
            dose_unit=choose(rng, {"MG": 35, "DF": 5, "": 60}, n_drugs),
            dose_form=choose(rng, {"Tablet": 20, "Solution for injection": 20, "": 60}, n_drugs),
            dose_freq=choose(rng, {"QD": 15, "BID": 6, "": 79}, n_drugs),
        ),
        "REAC": table(
            reports.event_report, pt=spell([e.capitalize() for e in world.events], reports.event)
        ),
        "OUTC": table(
            serious,
            outc_cod=choose(rng, {"OT": 55, "HO": 28, "DE": 10, "LT": 4, "DS": 3}, len(serious)),
        ),
        "RPSR": table(sourced, rpsr_cod=choose(rng, {"HP": 6, "CSM": 3, "LIT": 1}, len(sourced))),
        "THER": table(
            treated_report,
            dsg_drug_seq=sequence[treated],
            start_dt=dates((event_date - reports.onset_days)[treated_report]),
            end_dt=sometimes(0.4, dates(event_date[treated_report])),
        ),
        "INDI": table(
            reports.drug_report[indicated],
            indi_drug_seq=sequence[indicated],
            indi_pt=spell([d.indication.capitalize() for d in drugs], reports.drug[indicated]),
        ),
    }


def _repeat(
    rng: np.random.Generator, tables: Tables, n: int, start: np.datetime64, case_offset: int | None
) -> Tables:
    """Send some cases again: as their version 2 or, with an offset, as duplicates under new ids."""
    chosen = pa.array(rng.choice(tables["DEMO"]["caseid"], n, replace=False))
    version = 1 if case_offset else 2
    repeated = {}
    for name, table in tables.items():
        rows = table.filter(pc.is_in(table["caseid"], chosen))
        cases = rows["caseid"].to_numpy() + (case_offset or 0)
        changes = {"caseid": cases, "primaryid": cases * 10 + version}
        if name == "DEMO":
            received = format_dates(start + rng.integers(0, 90, n), "%Y%m%d")
            changes |= {"caseversion": np.full(n, version), "fda_dt": received}
            changes |= {"init_fda_dt": received} if case_offset else {"i_f_code": np.full(n, "F")}
        repeated[name] = pa.table({c: changes.get(c, rows[c]) for c in rows.column_names})
    return repeated


def _in_layout(name: str, table: pa.Table, quarter: tuple[int, int]) -> bytes:
    is_legacy = quarter < (2012, 4)
    dropped, renamed = set(), {}
    if quarter < (2014, 3):
        dropped, renamed = set(_ADDED_IN_2014Q3), {"sex": "gndr_cod"}
    if is_legacy:
        dropped |= _ADDED_IN_2012Q4 | ({"caseid"} if name != "DEMO" else set())
        renamed |= _LEGACY_NAMES
    columns = {
        renamed.get(c, c): table[c]
        if c in table.column_names
        else pa.nulls(len(table), pa.string())
        for c in ["primaryid", "caseid", *_HEADERS[name].split()]
        if c not in dropped
    }
    text = delimited(pa.table(columns), "$", quoted=False)
    if not is_legacy:
        return text
    header, _, rows = text.upper().partition(b"\n")
    return header + b"\r\n" + rows.replace(b"\n", b"$\r\n")
