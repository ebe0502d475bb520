"""An OMOP database whose facts are spread over the tables and concepts that real sites use."""

import pytest

from warehouse import lines

DAY = "2020-03-01"
# Each person's condition, and the code that the site recorded for it.
CONDITIONS = {1: (10, 0), 2: (10, 0), 5: (0, 21), 6: (0, 22), 7: (0, 23), 8: (0, 24), 9: (11, 0)}
CONDITIONS |= {10: (0, 25), 12: (10, 0), 13: (10, 0)}
FILES = {
    "omop/concept.csv": lines(
        "concept_id,concept_name,vocabulary_id,concept_class_id,concept_code",
        "1,warfarin,RxNorm,Ingredient,11289",
        "2,heparin,RxNorm,Ingredient,5224",
        "3,Heparin Lock Flush 10 UNT/ML Prefilled Syringe,RxNorm,Branded Drug,3",
        "4,heparin 5000 UNT/ML Injectable Solution,RxNorm,Clinical Drug,4",
        "5,heparin 0.5 MG/MG Topical Gel,RxNorm,Clinical Drug,5",
        "10,Gastrointestinal hemorrhage,SNOMED,Clinical Finding,74474003",
        "11,Bleeding esophageal varices,SNOMED,Clinical Finding,17709002",
        "12,Fall,SNOMED,Event,1912002",
        "13,Sinusitis,SNOMED,Clinical Finding,36971009",
        "14,Viral sinusitis,SNOMED,Clinical Finding,444814009",
        "20,Red blood cells,HCPCS,HCPCS,P9016",
        *("21,a,ICD10,code,I85.0", "22,b,ICD10CM,code,I85.01", "23,c,ICD10,code,K29.0"),
        *("24,d,ICD10,code,D68.3", "25,e,ICD10CM,code,I85.00"),
    ),
    "omop/concept_ancestor.csv": lines(
        "ancestor_concept_id,descendant_concept_id",
        "1,1",
        "2,3",
        "2,4",
        "2,5",
        "9203,99",
        "10,11",
        "13,14",
    ),
    "omop/person.csv": lines(
        "person_id,year_of_birth,month_of_birth,day_of_birth,birth_datetime",
        *(f"{person},1940,1,1," for person in range(1, 12)),
        *("12,1955,,,1955-12-20 00:00:00", "13,1955,12,,"),
    ),
    "omop/observation_period.csv": lines(
        "person_id,observation_period_start_date,observation_period_end_date",
        *(f"{person},2010-01-01,2022-01-01" for person in range(1, 14)),
    ),
    "omop/drug_exposure.csv": lines(
        "person_id,drug_concept_id,drug_exposure_start_date",
        *(f"{person},1,2020-02-01" for person in range(1, 14)),
        *("1,3,2020-02-01", "2,4,2020-02-01", "9,5,2020-02-01"),
    ),
    "omop/visit_occurrence.csv": lines(
        "visit_occurrence_id,person_id,visit_concept_id,visit_start_date",
        *(f"{n},{n},{ {1: 99, 2: 581381}.get(n, 9203) },{DAY}" for n in range(1, 14)),
    ),
    "omop/condition_occurrence.csv": lines(
        "person_id,condition_concept_id,condition_source_concept_id,condition_start_date",
        *(f"{person},{concept},{source},{DAY}" for person, (concept, source) in CONDITIONS.items()),
        *(f"1,13,0,{DAY}", f"2,14,0,{DAY}"),
    ),
    # Person 11's two units are written in both tables.
    "omop/procedure_occurrence.csv": lines(
        "person_id,procedure_concept_id,procedure_date,quantity", f"4,20,{DAY},4", f"11,20,{DAY},2"
    ),
    "omop/device_exposure.csv": lines(
        "person_id,device_concept_id,device_exposure_start_date,quantity",
        *(f"3,20,{DAY},4", f"11,20,{DAY},2"),
    ),
    "omop/observation.csv": lines(
        "person_id,observation_concept_id,observation_date", f"4,12,{DAY}", "5,12,2020-03-20"
    ),
    "omop/death.csv": lines("person_id,death_date", "5,2020-03-10"),
    "definitions/groups.csv": lines(
        "group,kind,member", "by name,event,Sinusitis", "by code,event,36971009"
    ),
}


@pytest.fixture(scope="module")
def site(new_warehouse):
    return new_warehouse(FILES).build("+bleeding_cohort", "+signal_patients", "+record_audit")


def test_every_way_of_recording_a_bleed_reaches_the_cohort(site):
    assert site.rows("select patient_id::int from bleeding_cohort order by 1") == [
        (person,) for person in range(1, 10)
    ]


@pytest.mark.parametrize(
    ("event", "people"),
    [
        ("by name", ["1", "2"]),
        ("by code", ["1", "2"]),
        ("sinusitis", ["1"]),
        ("fall", ["4"]),
        ("red blood cells", ["11", "3"]),
        ("death", ["5"]),
    ],
)
def test_outcomes_come_from_every_domain_and_groups_take_in_descendants(site, event, people):
    found = site.rows(
        "select patient_id from signal_patients "
        "where dataset = 'ehr_60d' and drug = 'warfarin' and event = ? order by 1",
        event,
    )
    assert [person for (person,) in found] == people


def test_a_flush_or_a_gel_is_no_systemic_exposure(site):
    assert site.rows("select distinct patient_id from signal_patients where drug = 'heparin'") == [
        ("2",)
    ]
    assert site.rows("select n_rows from record_audit where finding like 'topical%'") == [(2,)]
