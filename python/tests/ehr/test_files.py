from datetime import date

import duckdb
import pytest

from pvmart.errors import InputError
from pvmart.landing.run import find_jobs, land

OMOP = {
    "omop/PERSON.csv": "person_id\n1\n",
    "omop/DRUG_EXPOSURE.csv": "person_id\tdrug_concept_id\tdrug_exposure_start_date\n"
    "1\t2\t19700101\n",
    "omop/CONDITION_OCCURRENCE.csv": "person_id,condition_concept_id,condition_start_date\n",
}


def test_every_row_of_a_tab_separated_vocabulary_loads(new_warehouse):
    names = ['5" wheel', 'live "flu" jab, nasal', "plain", '"open quote', 'closing quote"', "last"]
    header = "concept_id\tconcept_name\tconcept_class_id\tvalid_start_date\n"
    rows = "".join(f"{n}\t{name}\tDevice\t19700101\n" for n, name in enumerate(names))
    warehouse = new_warehouse(OMOP | {"omop/CONCEPT.csv": header + rows})
    land(find_jobs(warehouse.data), warehouse.root / "work")

    def landed(table, column):
        files = warehouse.root / "work/landed" / table / "*.parquet"
        return [value for (value,) in duckdb.sql(f"select {column} from '{files}'").fetchall()]

    assert landed("omop_concept", "concept_name") == names
    assert landed("omop_drug_exposure", "drug_exposure_start_date") == [date(1970, 1, 1)]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (OMOP | {"ehr/patients.csv": "patient_id\n"}, "both omop/ and ehr/"),
        (OMOP, "omop/ has no table concept"),
        ({"ehr/patients.csv": "", "ehr/events.csv": ""}, "ehr/ has no table prescriptions"),
    ],
)
def test_refusals(new_warehouse, files, message):
    with pytest.raises(InputError, match=message):
        find_jobs(new_warehouse(files).data)
