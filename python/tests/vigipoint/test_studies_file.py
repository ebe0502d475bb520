"""Reading and checking studies.yml, without dbt."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from pvmart.errors import InputError
from pvmart.landing.run import find_jobs, land
from pvmart.vigipoint.clauses import resolve_studies
from pvmart.vigipoint.comparisons import describe_comparisons

FEATURES = pa.Table.from_pylist(
    [
        {
            "feature_key": n,
            "dataset": "faers",
            "covariate": covariate,
            "value": value,
            "n_reports": 7,
        }
        for n, (covariate, value) in enumerate(
            [("country", "NO"), ("country", "US"), ("event", "angioedema"), ("fatal", "no")],
            start=1,
        )
    ]
)
_NAME_COLUMNS = ("dataset", "covariate", "typed", "feature_key", "report_key")
# What `int_study_names` gives for the names below.
NAMES = pa.Table.from_pylist(
    [
        dict(zip(_NAME_COLUMNS, row, strict=True))
        | {"label": f"{row[1]}={row[2]}", "n_reports": 7 if row[0] else 0}
        for row in [
            ("faers", "country", "NO", 1, None),
            ("faers", "country", "US", 2, None),
            ("faers", "event", "ANGIOEDEMA", 3, None),
            ("faers", "fatal", "no", 4, None),
            (None, "country", "Sweden", None, None),
            ("faers", "report_id", "007", None, 1),
            ("faers", "case_id", "007", None, 2),
            ("faers", "report_id", "8", None, None),
            ("faers", "case_id", "9", None, 3),
        ]
    ]
)


@pytest.fixture
def read(tmp_path):
    def read(content, name="studies.yml"):
        (tmp_path / "definitions").mkdir(exist_ok=True)
        data = content if isinstance(content, bytes) else content.encode()
        (tmp_path / "definitions" / name).write_bytes(data)
        land(find_jobs(tmp_path, has_input_tables=True), tmp_path / "work")
        return pq.read_table(tmp_path / "work/landed/studies")

    return read


@pytest.fixture
def resolve(read):
    return lambda body: resolve_studies(read(f"mine: {{{body}}}"), FEATURES, NAMES)


def test_values_stay_as_typed(resolve):
    clauses = resolve("subset: {country: NO, fatal: no, Event: ANGIOEDEMA, report_ids: [007, 8]}")
    subset = [row for row in clauses.to_pylist() if row["part"] == "subset"]
    assert [row["feature_key"] for row in subset] == [1, 4, 3, None, None]
    assert [row["report_key"] for row in subset[3:]] == [1, None]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(read, encoding):
    text = "étude:\n  subset:\n    event: [Ménière's disease]\n"
    clean = read(text)
    assert clean["value"][0].as_py() == "Ménière's disease"
    assert read(text.replace("\n", "\r\n").encode(encoding)) == clean


def test_a_file_of_comments_has_no_studies(read):
    assert len(read("# Nothing yet.\n")) == 0


def nested(depth):
    return f"{{by: c{depth}, top: 1, nest: {nested(depth - 1)}}}" if depth else "~"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a:\n\tsubset: {sex: F}", "not valid YAML at line 2"),
        ("a: {subset: {sex: F}}\na: {subset: {sex: M}}", "line 2: the key a is repeated"),
        ("a: {subset: {sex: F, Sex: M}}", "study a: subset has two names that differ only"),
        ("a: {subset: {sex: F}, comparator: {}}", "unknown key comparator. Nearest: comparators"),
        ("a: {dataset: faers}", "study a: the subset is missing"),
        ("a: {subset: {sex: []}}", "sex in subset has no values"),
        ("a: {subset: {sex: [[F]]}}", "must be a single piece of text"),
        ("a: {subset: {age: {from: 9, below: 2}}}", "range of age in subset is empty"),
        ("a: {subset: {sex: F}, nest: {by: country}}", "either `top` or `values`"),
        ("a: {subset: {sex: F}, nest: {by: country, top: 0}}", "top must be a whole number"),
        ("a: {subset: {sex: F}, bins: {age: [65, 18]}}", "rising numbers"),
        ("dataset: faers\nsubset: {sex: F}", "must start with the study's name"),
        ("- a\n- b", "must give each study's name"),
        ("version: 2", "not of version 1"),
        (f"a: {{subset: {{sex: F}}, nest: {nested(4)}}}", "limit of 3 levels"),
        ("a: {subset: {sex: F}, nest: {by: drug, top: 500}}", "limit of 500"),
        ("\n".join(f"s{n}: {{subset: {{sex: F}}}}" for n in range(101)), "limit of 100"),
        ("a: " + "[" * 5000, "limit of 20 levels"),
        ("#" * 2**21, "limit of 1 MiB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_faulty_file_is_refused_while_landing(read, text, message):
    with pytest.raises(InputError, match=f"definitions/studies.yml.*{message}"):
        read(text)


@pytest.mark.parametrize("name", ["study.yml", "studies.yml.txt", "studies.json"])
def test_a_misnamed_file_is_not_passed_over(read, name):
    with pytest.raises(InputError, match=r"Is it studies\.yml"):
        read("a: {subset: {sex: F}}", name)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("subset: {event: Angiodema}", "no event Angiodema. Nearest: angioedema"),
        ("subset: {contry: US}", "no covariate contry. Nearest: country"),
        ("dataset: fears, subset: {country: US}", "called fears. Nearest: faers"),
        ("subset: {country: US}, comparators: {c: {country: UZA}}", "no country UZA. Nearest: US"),
        ("subset: {country: US}, covariates: [fatl]", "Nearest: fatal"),
        ("subset: {country: US}, bins: {country: 3}", "country has no numbers"),
        ("subset: {fatal: no}, nest: {by: country, values: Sweden}", "Sweden is empty. Nearest"),
        ("subset: {case_id: [9, 10]}", "no case_id 10"),
        ("subset: [007]", "one report's id and another's case id"),
    ],
)
def test_an_unknown_name_gives_the_study_and_the_nearest_names(resolve, body, message):
    with pytest.raises(InputError, match=f"study mine: .*{message}"):
        resolve(body)


def test_an_unknown_adjusting_covariate_is_refused(read):
    with pytest.raises(InputError, match=r"key_feature_adjust_for .* Nearest: country"):
        resolve_studies(read(""), FEATURES, NAMES, adjust_for=["contry"])


@pytest.mark.parametrize(
    ("body", "n_subset", "message"),
    [
        ("subset: {country: Sweden}", 0, "subset is empty. country Sweden has 0 matches. Nearest"),
        ("subset: {country: US}, comparators: {c: {country: US}}", 7, "comparator c is empty"),
        (
            "subset: {country: US}, comparators: {d: }, nest: {by: country, values: NO}",
            7,
            "nested on country=NO is empty",
        ),
    ],
)
def test_an_empty_group_is_refused(resolve, body, n_subset, message):
    comparator = "d" if "nest" in body else "c"
    drawn = {"study": "mine", "subset": "all", "parent": None, "nest": "all", "feature_key": None}
    drawn |= {"comparator": comparator, "n_subset": n_subset, "n_comparator": int("nest" in body)}
    with pytest.raises(InputError, match=f"study mine: .*{message}"):
        describe_comparisons(pa.Table.from_pylist([drawn]), resolve(body), FEATURES)
