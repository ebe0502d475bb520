{# What each dataset says of each row of `outcomes`, which has the labels `drug` and `outcome`. #}
{% macro evidence_of(outcomes) -%}
    with

    findings as (
        select * from ({{ pvmart.evidence_in_reports(outcomes) }}) as in_reports
        union all
        {{ pvmart.evidence_in_records(outcomes) }}
        union all
        {{ pvmart.evidence_in_notes(outcomes) }}
    )

    select
        *,
        case
            when measure is null then if(n_cases > 0, 'cases only', 'too few')
            when n_cases >= {{ var('min_reports') | int }}
                and estimate_lower > {{ var('ic_threshold') | float }} then 'signal'
            -- No cases where many were expected is an answer. None where few were expected is not.
            when greatest(n_cases, coalesce(expected, 0)) < {{ var('min_reports') | int }}
                then 'too few'
            else 'no signal'
        end as verdict
    from findings
    order by drug, outcome, source = 'notes', source = 'health records', dataset
{%- endmacro %}


{% macro evidence_in_reports(outcomes) -%}
    with

    margins as (select * from {{ ref('int_group_margins') }}),

    datasets as (
        select dataset, sum(n_reports) as n_total from margins
        where side = 'all'
        group by dataset
    ),

    sought as (
        select
            asked.drug,
            asked.outcome,
            datasets.*,
            drugs.set_key as drug_key,
            events.set_key as event_key
        from {{ outcomes }} as asked
        cross join datasets
        left join ({{ pvmart.labelled_sets('drug') }}) as drugs
            on datasets.dataset = drugs.dataset and asked.drug = drugs.label
        left join ({{ pvmart.labelled_sets('event') }}) as events
            on datasets.dataset = events.dataset and asked.outcome = events.label
    ),

    totals as (
        select side, item_key, cast(sum(n_reports) as bigint) as n_reports from margins
        where item_key in (
            select sought.drug_key from sought union select sought.event_key from sought
        )
        group by side, item_key
    ),

    scores as (
        {%- for scores in ['int_report_scores', 'int_group_scores'] %}
        select scores.* from {{ ref(scores) }} as scores
        inner join sought
            on {{ pvmart.same_columns('scores', 'sought', ['drug_key', 'event_key']) }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    )

    select
        sought.drug,
        sought.outcome,
        sought.dataset,
        'reports' as source,
        coalesce(scores.n_both, 0) as n_cases,
        coalesce(drugs.n_reports, 0) as n_exposed,
        coalesce(
            scores.expected_adjusted,
            cast(drugs.n_reports as double) * events.n_reports / sought.n_total
        ) as expected,
        'ic_adjusted' as measure,
        {{ pvmart.log2_shrunk_ratio('scores.n_both', 'scores.expected_adjusted') }} as estimate,
        scores.ic_adjusted_lower as estimate_lower,
        scores.ic_adjusted_upper as estimate_upper,
        if(sought.event_key is null, null, sought.outcome) as matched_as
    from sought
    left join scores on {{ pvmart.same_columns('scores', 'sought', ['drug_key', 'event_key']) }}
    {%- for side in ['drug', 'event'] %}
    left join totals as {{ side }}s
        on sought.{{ side }}_key = {{ side }}s.item_key and {{ side }}s.side = '{{ side }}'
    {%- endfor %}
{%- endmacro %}


{# The self-controlled score: disproportionality in records flags indications and bystanders. #}
{% macro evidence_in_records(outcomes) -%}
    select
        asked.drug,
        asked.outcome,
        {{ pvmart.quote_text(pvmart.risk_dataset()) }} as dataset,
        'health records' as source,
        coalesce(scores.n_risk, 0) as n_cases,
        coalesce(drugs.n_exposed, 0) as n_exposed,
        coalesce(scores.expected_risk * scores.control_ratio, drugs.n_exposed * events.risk)
            as expected,
        'ic_delta' as measure,
        scores.ic_delta as estimate,
        scores.ic_delta_lower as estimate_lower,
        scores.ic_delta_upper as estimate_upper,
        events.name as matched_as
    from {{ outcomes }} as asked
    left join {{ ref('int_record_sets') }} as drugs
        on asked.drug = drugs.label and drugs.side = 'drug'
    left join {{ ref('int_record_sets') }} as events
        on asked.outcome = events.label and events.side = 'event'
    left join {{ ref('int_self_controlled_scores') }} as scores
        on drugs.set_key = scores.drug_key and events.set_key = scores.event_key
    where exists (select 1 from {{ ref('int_record_sets') }})
{%- endmacro %}


{# Notes are screened only for bleeding, so they have no row for any other outcome. #}
{% macro evidence_in_notes(outcomes) -%}
    select
        asked.drug,
        asked.outcome,
        'notes' as dataset,
        'notes' as source,
        coalesce(cases.n_cases, 0) as n_cases,
        {%- for column in ['n_exposed', 'expected', 'measure', 'estimate', 'estimate_lower',
            'estimate_upper'] %}
        null as {{ column }},
        {%- endfor %}
        asked.outcome as matched_as
    from {{ outcomes }} as asked
    left join {{ ref('int_note_cases') }} as cases
        on {{ pvmart.same_columns('asked', 'cases', ['drug', 'outcome']) }}
    where asked.outcome in ('bleeding', 'gastrointestinal bleeding')
        and exists (select 1 from {{ ref('screened_notes') }})
{%- endmacro %}
