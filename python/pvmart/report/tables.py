"""Every table that the report shows or exports. None has note text, or a row for one person."""

from typing import Any

import duckdb

from pvmart.rows import Row, grouped
from pvmart.vigipoint.vocabulary import STANDARD_COVARIATES

Tables = dict[str, list[Row]]

# Health records name an event by its code, and the watchlist may name it by its description.
_WATCHED_RECORDS = """
    select distinct dataset, drug, outcome, matched_as from evidence
    where source = 'health records' and n_exposed > 0 and matched_as is not null
        and (drug, outcome) in (select (drug, event) from watchlist)
    order by all
"""
# These views are quick for one pair, named by constants, and slow in a join.
_FOR_ONE_PAIR = """
    select $outcome as outcome, * from {}
    where dataset = $dataset and drug = $drug and event = $matched_as
    qualify rank() over (order by event_level != 'group') = 1
    order by all
"""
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
_SHOWN_FEATURES = f"""
    select * from key_features
    anti join ({_WITHHELD_COLUMNS}) using (dataset, covariate)
    anti join ({_WITHHELD_VALUES}) using (dataset, covariate, value)
    qualify if(
        count(*) over (partition by study, subset, covariate) <= 12,
        is_key or not is_rare,
        if(is_key, key_rank <= 15, share_rank <= 6 and not is_rare)
    )
"""
_RANKED_FEATURES = """
    select
        *,
        greatest(subset_with, comparator_share * n_comparator) < 5 as is_rare,
        row_number() over (
            partition by study, subset, covariate, is_key order by abs(log2_or) desc, value
        ) as key_rank,
        row_number() over (
            partition by study, subset, covariate order by subset_share desc, value
        ) as share_rank
    from main.key_features
    inner join (
        select study, subset, comparator as closest_comparator, n_comparator from study_subsets
    ) using (study, subset, closest_comparator)
"""
_VALUE_ORDER = """
    value = 'unknown', value like '%years', try_cast(regexp_extract(value, '^[0-9]+') as int), value
"""

QUERIES = {
    "evidence": """
        from evidence where (drug, outcome) in (select (drug, event) from watchlist)
        order by drug, outcome, source = 'notes', source = 'health records', dataset
    """,
    "watchlist": "from watchlist order by drug, event, dataset",
    "watchlist_problems": "from watchlist_problems order by all",
    "group_members": """
        select distinct 'drug' as kind, group_name, drug as member, null as code_system
        from drug_groups where group_name in (
            select drug from watchlist union select comparator from active_comparator_signals
        )
        union
        select 'event', group_name, code, code_system from event_groups
        where group_name in (select event from watchlist)
        order by 1, 2, 4 nulls first, 3
    """,
    "strongest_signals": """
        from signals where is_ic_adjusted_signal and not starts_with(dataset, 'ehr_')
        qualify row_number() over (
            partition by dataset order by ic_adjusted_lower desc, drug, event
        ) <= 500
        order by dataset, ic_adjusted_lower desc, drug, event
    """,
    "signal_sensitivity": "from signal_sensitivity order by all",
    "signal_characteristics": f"""
        from signal_characteristics
        order by dataset, drug, event, characteristic_number, {_VALUE_ORDER}
    """,
    "signal_flow": """
        with pairs as (from signal_sensitivity where analysis = 'all reports')
        select dataset, drug, event, step_number, step, reports_removed, reports_left
        from pairs inner join report_funnel using (dataset)
        union all
        select dataset, drug, event,
            (select max(step_number) from report_funnel) + unnest([1, 2]),
            unnest(['without the drug', 'without the event']),
            unnest([n_total - n_drug, n_drug - n_both]), unnest([n_drug, n_both])
        from pairs
        order by all
    """,
    "signal_profiles": "from signal_profiles order by all",
    "signal_trends": "from signal_trends order by all",
    "signal_subgroups": f"""
        from signal_subgroups
        order by dataset, drug, event, covariate != 'all', covariate, {_VALUE_ORDER}
    """,
    "onset_times": """
        select dataset, drug, event, onset_days, count(*) as n_reports from signal_cases
        where onset_days >= 0 group by all order by all
    """,
    "active_comparator_signals": "from active_comparator_signals order by all",
    "drug_interactions": """
        from drug_interactions where is_omega_signal
        order by dataset, drug, event, omega_lower desc, other_drug
    """,
    "co_reported_drugs": """
        from co_reported_drugs order by dataset, drug, event, n_reports desc, other_drug
    """,
    "study_subsets": """
        from study_subsets order by study, subset != 'all', n_subset desc, subset, comparator desc
    """,
    "key_features": f"""
        with key_features as ({_RANKED_FEATURES})
        select * exclude (is_rare, key_rank, share_rank, n_comparator) from ({_SHOWN_FEATURES})
        order by study, subset, covariate, subset_share desc, value
    """,
    "key_feature_comparisons": f"""
        with key_features as ({_RANKED_FEATURES})
        select * from key_feature_comparisons
        semi join ({_SHOWN_FEATURES}) using (study, subset, covariate, value)
        order by all
    """,
    "key_feature_distributions": """
        from key_feature_distributions where covariate = 'age' order by all
    """,
    "key_feature_permutations": "from key_feature_permutations order by all",
    "roc_summary": """
        from roc_summary order by drug nulls first, reference_set, dataset, auc desc, method
    """,
    "roc_curves": """
        from roc_curves order by drug nulls first, reference_set, dataset, method, point
    """,
    "note_funnel": "from note_funnel order by all",
    "note_models": "select model, strategy, is_default_model, n_features, status from note_models",
    "note_model_scores": "from note_model_scores where is_chosen order by all",
    "note_tree_nodes": "from note_tree_nodes order by node",
    "bleeding_by_site": """
        select bleeding_site, sum(n_suspected)::bigint as n_suspected from bleeding_by_site
        group by all having sum(n_suspected) > 0 order by 2 desc, 1
    """,
    "datasets": """
        select dataset, count(*) as n_reports, min(received_date) as first_received,
            max(received_date) as last_received, count(received_date) / count(*) as share_dated,
            count(age) / count(*) as share_with_age, count(sex) / count(*) as share_with_sex,
            count(country) / count(*) as share_with_country,
            count(reporter) / count(*) as share_with_reporter
        from reports group by dataset order by dataset
    """,
    "drug_name_sources": """
        select dataset, source, count(distinct name) as n_names,
            sum(n_reports) / sum(sum(n_reports)) over (partition by dataset) as share
        from drug_name_map where n_reports > 0 and not starts_with(dataset, 'ehr_')
        group by dataset, source order by dataset, share desc, source
    """,
    "report_funnel": "from report_funnel order by dataset, step_number",
    "ebgm_priors": "from ebgm_priors order by dataset",
    "record_audit": "from record_audit order by all",
    "load_audit": "from load_audit order by file",
    "build_info": "from build_info order by name",
}


def read_tables(connection: duckdb.DuckDBPyConnection) -> Tables:
    tables = {name: read_rows(connection, query) for name, query in QUERIES.items()}
    withheld = grouped(read_rows(connection, _WITHHELD_SUBSETS), "study", "subset")
    for name, rows in tables.items():
        tables[name] = [
            row for row in rows if (row.get("study"), row.get("subset")) not in withheld
        ]
    pairs = read_rows(connection, _WATCHED_RECORDS)
    for name, source in [
        ("chronograph", "(select $dataset as dataset, * from chronograph)"),
        ("active_comparator_risks", "active_comparator_risks"),
    ]:
        query = _FOR_ONE_PAIR.format(source)
        tables[name] = [row for pair in pairs for row in read_rows(connection, query, **pair)]
    return tables


def read_rows(connection: duckdb.DuckDBPyConnection, query: str, **parameters: Any) -> list[Row]:
    return connection.sql(query, params=parameters or None).to_arrow_table().to_pylist()
