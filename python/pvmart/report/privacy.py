"""Keeps out of a shared report the values in users' own columns that could tell people apart."""

from pvmart.pages.questions import ABOUT_STUDIES
from pvmart.vigipoint.vocabulary import STANDARD_COVARIATES

# A flat file's further columns are covariates, and one of them may be an id or a narrative.
_PERSONAL = (
    "(^|_)(id|mrn|ssn|nhs_number|initials|narrative|text|notes?|comments?)$"
    "|^(patient|subject|person|case|record)(_?(id|name|number|no|key))?$"
    "|(^|_)(dob|birth(date|day)?|surname|(first|last|full|given|family)_?name|nhs|address|e_?mail"
    "|(tele)?phone|post_?code|zip)(_|$)|^name$"
)
_VOCABULARIES = "|".join(STANDARD_COVARIATES) + (
    "|(drug|event)(_group)?|atc[1-4]|hlt|hlgt|soc|smq(_broad)?|vaccine_type"
    "|indication|report_source|missing|.* range"
)
_SHARED = """
    select regexp_replace(lower(unnest(value::json::text[])), '[^\\pL\\pN]+', '_', 'g')
    from build_info where name = 'setting.shared_columns'
"""
# A further column leaves the warehouse only if the user names it. Naming it in a study is not
# enough where its name or its rare values suggest that it tells people apart.
_WITHHELD_COLUMNS = f"""
    select dataset, covariate from (
        select dataset, covariate, count(*) as n_reports from report_features
        where not regexp_full_match(covariate, '{_VOCABULARIES}') and covariate not in ({_SHARED})
        group by dataset, covariate, value
    )
    group by dataset, covariate
    having median(n_reports) < 5 or regexp_matches(covariate, '{_PERSONAL}') or not regexp_matches(
        (select coalesce(string_agg(subset_definition, ' '), '') from study_subsets),
        '(^| )' || regexp_escape(covariate) || '[ =]'
    )
"""
# A flat file may hold anything under a standard name, such as a doctor's name as the reporter.
_STANDARD_VALUES = {
    "reporter": "physician|doctor|pharmacist|nurse|dentist|lawyer|consumer|patient|manufacturer"
    "|(other |non[- ]?)?health ?(care )?professional|other|unknown",
    "report_type": "exp|per|dir|5day|30day|(non-)?expedited|periodic|direct|spontaneous|study"
    "|solicited|literature|other|unknown",
    "sex": "f|m|other|intersex|unknown",
    "country": "[a-z]{2}",
}
_IS_OWN_VALUE = " or ".join(
    f"(covariate = '{name}' and not regexp_full_match(lower(value), '{values}'))"
    for name, values in _STANDARD_VALUES.items()
)
_WITHHELD_VALUES = f"""
    select distinct dataset, covariate, value from report_features
    where ({_IS_OWN_VALUE}) and covariate not in ({_SHARED})
"""
# A subset's definition spells out the values that it was chosen by, unless they are a long list.
_WITHHELD_SUBSETS = f"""
    select distinct study, subset from study_subsets
    inner join ({_WITHHELD_COLUMNS}) using (dataset)
    where regexp_matches(
        replace(subset_definition || ' ' || comparator_definition, covariate || ' in a list', ''),
        '(^| )' || regexp_escape(covariate) || '[ =]'
    )
    union
    select study, subset from study_subsets
    inner join ({_WITHHELD_VALUES}) using (dataset)
    where contains(subset_definition || ' ' || comparator_definition, covariate)
        and contains(lower(subset_definition || ' ' || comparator_definition), lower(value))
"""
_FEATURES = f"""
    select * exclude (n_comparator) from key_features
    inner join (
        select study, subset, comparator as closest_comparator, n_comparator from study_subsets
    ) using (study, subset, closest_comparator)
    anti join ({_WITHHELD_COLUMNS}) using (dataset, covariate)
    anti join ({_WITHHELD_VALUES}) using (dataset, covariate, value)
    where is_key or greatest(subset_with, comparator_share * n_comparator) >= 5
"""


def shareable(name: str) -> str:
    """The rows of the table behind a question that may leave the warehouse. Blank means all."""
    if name not in ABOUT_STUDIES:
        return ""
    shown = ABOUT_STUDIES["key_features"].sql(f"({_FEATURES})")
    rows = {
        "key_features": f"({_FEATURES})",
        "key_feature_comparisons": f"{name} semi join ({shown}) "
        "using (study, subset, covariate, value)",
    }.get(name, name)
    return f"(from {rows} anti join ({_WITHHELD_SUBSETS}) using (study, subset))"
