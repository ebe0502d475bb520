"""The tables behind the pages. `pvmart report` exports each of them under its name here."""

from dataclasses import dataclass

from pvmart.pages.small_counts import falling_where_shown

RECORD_ORDER = f"{falling_where_shown('ic_delta_lower', 'n_risk')}, dataset, drug, event"
_VALUE_ORDER = """value = 'unknown', value like '%years',
    try_cast(regexp_extract(value, '^[0-9]+') as int), value"""


@dataclass(frozen=True)
class Question:
    """In `query`, ROWS stands for `table`, for some of its rows, or for a call of `macro`."""

    about: str
    table: str
    query: str = "from ROWS order by all"
    macro: str = ""
    is_of_patients: bool = False

    def sql(self, rows: str = "") -> str:
        return self.query.replace("ROWS", rows or self.table)


def with_explanations(scores: str) -> str:
    """The scores, with the co-reported drug that explains a signal, where one does."""
    return f"""{scores}
left join (select dataset, drug, event, explained_by from net_signals where not is_net_signal)
    using (dataset, drug, event)"""


_FLOW = """(
    with pairs as (from signal_sensitivity where analysis = 'all reports')
    select dataset, drug, event, step_number, step, reports_removed, reports_left
    from pairs inner join report_funnel using (dataset)
    union all
    select dataset, drug, event,
        (select max(step_number) from report_funnel) + unnest([1, 2]),
        unnest(['without the drug', 'without the event']),
        unnest([n_total - n_drug, n_drug - n_both]), unnest([n_drug, n_both])
    from pairs
)"""

ABOUT_PAIRS = {
    "evidence": Question(
        "Each source's verdict. `estimate` is in log2, and `ratio` is the same as a ratio.",
        "(from evidence where (drug, outcome) in (select (drug, event) from watchlist))",
        """select *, 2 ** estimate as ratio, 2 ** estimate_lower as ratio_lower,
    2 ** estimate_upper as ratio_upper
from ROWS
order by drug, outcome, source = 'notes', source = 'health records', dataset""",
        "pair_evidence",
        is_of_patients=True,
    ),
    "signal_trends": Question(
        "Scores by the end of each period.", "signal_trends", macro="pair_trend"
    ),
    "signal_subgroups": Question(
        "Scores among all reports, and in each age group and sex.",
        "signal_subgroups",
        f"from ROWS\norder by dataset, drug, event, covariate != 'all', covariate, {_VALUE_ORDER}",
        "pair_subgroups",
    ),
    "signal_sensitivity": Question(
        "The ROR under the usual restrictions.", "signal_sensitivity", macro="pair_sensitivity"
    ),
    "active_comparator_signals": Question(
        "Scores against similar drugs.", "active_comparator_signals", macro="pair_active_comparator"
    ),
    "co_reported_drugs": Question(
        "The other drugs that the cases list most often.",
        "co_reported_drugs",
        "from ROWS order by dataset, drug, event, n_reports desc, other_drug",
        "pair_co_reported_drugs",
    ),
    "drug_interactions": Question(
        "Other drugs with which the event is reported more than the two drugs' effects explain.",
        "drug_interactions",
        "from ROWS\nwhere is_omega_signal order by dataset, drug, event, omega_lower desc, "
        "other_drug",
        "pair_interactions",
    ),
    "signal_profiles": Question(
        "What the cases have in common.", "signal_profiles", macro="pair_profile"
    ),
    "signal_characteristics": Question(
        "Cases against the drug's other reports.",
        "signal_characteristics",
        f"from ROWS\norder by dataset, drug, event, characteristic_number, {_VALUE_ORDER}",
        "pair_characteristics",
    ),
    "onset_times": Question(
        "Cases by days from the start of the drug to the event.",
        "signal_cases",
        "select dataset, drug, event, onset_days, count(*) as n_reports\nfrom ROWS\n"
        "where onset_days >= 0 group by all order by all",
        "pair_cases",
    ),
    "signal_flow": Question("The reports left after each step.", _FLOW, macro="pair_flow"),
}

ABOUT_STUDIES = {
    "study_subsets": Question(
        "Each study's subsets and comparators.",
        "study_subsets",
        "from ROWS order by study, subset != 'all', n_subset desc, subset, comparator desc",
    ),
    "key_features": Question(
        "The verdict on each feature that a study's page shows.",
        "key_features",
        # Every key feature, every value of a short list, and the commonest of a long one.
        """from ROWS
qualify is_key or count(*) over (partition by study, subset, covariate) <= 12
    or 6 >= row_number() over (
        partition by study, subset, covariate order by subset_share desc, value
    )
order by study, subset, abs(log2_or) desc, covariate, value""",
    ),
    "key_feature_comparisons": Question(
        "Those features against each comparator.", "key_feature_comparisons"
    ),
    "key_feature_distributions": Question(
        "Reports observed and expected at each age.",
        "key_feature_distributions",
        "from ROWS where covariate = 'age' order by all",
    ),
    "key_feature_permutations": Question(
        "How many key features chance alone would give.", "key_feature_permutations"
    ),
}

ABOUT_THE_BUILD = {
    "watchlist": Question(
        "The watched pairs.", "watchlist", "from ROWS order by drug, event, dataset"
    ),
    "watchlist_problems": Question(
        "Lines of the watchlist that match nothing.", "watchlist_problems"
    ),
    "strongest_signals": Question(
        "Each dataset's 500 strongest signals.",
        "signals",
        f"""from {with_explanations("ROWS")}
where is_ic_adjusted_signal and not starts_with(dataset, 'ehr_')
qualify row_number() over (partition by dataset order by ic_adjusted_lower desc, drug, event) <= 500
order by dataset, ic_adjusted_lower desc, drug, event""",
    ),
    "strongest_record_signals": Question(
        "The 500 strongest self-controlled signals in health records.",
        "self_controlled_signals",
        f"""select dataset, drug, event, coalesce(description, event) as description, n_risk,
    n_exposed, expected_risk, ic_delta, ic_delta_lower, ic_delta_upper, is_ic_delta_signal
from ROWS where is_ic_delta_signal order by {RECORD_ORDER} limit 500""",
        is_of_patients=True,
    ),
    "review_tiers": Question(
        "How many pairs are in each tier of the review.",
        "signal_review",
        """select dataset, tier, count(*) as n_pairs,
    count(*) filter (is_new_signal) as n_new_signals,
    min(review_since) as review_since, max(data_through) as data_through
from ROWS group by all order by all""",
    ),
    "roc_summary": Question(
        "Areas under the ROC curves.",
        "roc_summary",
        "from ROWS order by drug nulls first, reference_set, dataset, auc desc, method",
    ),
    "roc_curves": Question(
        "The points of the ROC curves.",
        "roc_curves",
        "from ROWS order by drug nulls first, reference_set, dataset, method, point",
    ),
    "note_funnel": Question("Which notes were screened.", "note_funnel", is_of_patients=True),
    "note_models": Question(
        "The note classifiers.",
        "note_models",
        "select model, strategy, is_default_model, n_features, status from ROWS",
    ),
    "note_model_scores": Question(
        "How well each note classifier does.",
        "note_model_scores",
        "from ROWS where is_chosen order by all",
        is_of_patients=True,
    ),
    "note_tree_nodes": Question(
        "The decision tree for notes.", "note_tree_nodes", is_of_patients=True
    ),
    "bleeding_by_site": Question(
        "Suspected bleeds by their main site.",
        "bleeding_by_site",
        f"""from (
    select bleeding_site, sum(n_suspected)::bigint as n_suspected from ROWS group by all
)
where n_suspected > 0 order by {falling_where_shown("n_suspected", "n_suspected")}, 1""",
        is_of_patients=True,
    ),
    "datasets": Question(
        "Each dataset's size and dates, and the share of its reports that give each detail.",
        "reports",
        """select dataset, count(*) as n_reports, min(received_date) as first_received,
    max(received_date) as last_received, count(received_date) / count(*) as share_dated,
    count(age) / count(*) as share_with_age, count(sex) / count(*) as share_with_sex,
    count(country) / count(*) as share_with_country,
    count(reporter) / count(*) as share_with_reporter
from ROWS group by dataset order by dataset""",
    ),
    "drug_name_sources": Question(
        "How drug names became ingredients.",
        "drug_name_map",
        """select dataset, source, count(distinct name) as n_names,
    sum(n_reports) / sum(sum(n_reports)) over (partition by dataset) as share
from ROWS where n_reports > 0 and not starts_with(dataset, 'ehr_')
group by dataset, source order by dataset, share desc, source""",
    ),
    "report_funnel": Question(
        "Which reports count.", "report_funnel", "from ROWS order by dataset, step_number"
    ),
    "ebgm_priors": Question("The prior behind each dataset's EBGM.", "ebgm_priors"),
    "record_audit": Question(
        "Which health records were usable.", "record_audit", is_of_patients=True
    ),
    "load_audit": Question(
        "Each input file, with its checksum.",
        "load_audit",
        "from ROWS order by rows_rejected desc, rows_read desc, file",
    ),
    "build_info": Question("The version and settings of the build.", "build_info"),
}

QUESTIONS = ABOUT_PAIRS | ABOUT_STUDIES | ABOUT_THE_BUILD

# These two views are quick for names given as constants, and slow in a join.
ABOUT_RECORDS = {
    name: Question(
        about,
        name,
        "from ROWS\nqualify rank() over (partition by drug, event order by event_level != "
        "'group') = 1\n"
        "order by all",
        is_of_patients=True,
    )
    for name, about in [
        ("chronograph", "Patients with the outcome in each month around their first prescription."),
        ("active_comparator_risks", "Cohort studies against new users of similar drugs."),
    ]
}
