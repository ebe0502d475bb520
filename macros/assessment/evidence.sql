{#
    What each dataset says of each row of `outcomes`, which has the labels `drug` and `outcome`.
    With `is_given`, reports are those that an analyst's restrictions leave.
#}
{% macro evidence_of(outcomes, is_given=false) -%}
    with

    findings as (
        select * from ({{ pvmart.evidence_in_reports(outcomes, is_given) }}) as in_reports
        {{- ' where ' ~ pvmart.in_given_dataset('in_reports') if is_given }}
        union all
        {{ pvmart.evidence_in_records(outcomes) }}
        union all
        {{ pvmart.evidence_in_notes(outcomes) }}
    )

    select
        findings.*,
        case
            when measure is null then case when n_cases > 0 then 'cases only' else 'too few' end
            when n_cases >= {{ var('min_reports') | int }}
                and estimate_lower > {{ var('ic_threshold') | float }} then 'signal'
            when source = 'health records'
                then case when {{ pvmart.has_power('detectable_ratio') }} then 'no signal' else 'too few' end
            -- No cases where many were expected is an answer. None where few were expected is not.
            when greatest(n_cases, coalesce(expected, 0)) < {{ var('min_reports') | int }}
                then 'too few'
            else 'no signal'
        end as verdict,
        net.is_net_signal,
        case when not net.is_net_signal then net.rival end as explained_by
    from findings
    left join (
        select
            drugs.dataset as net_dataset, drugs.label as net_drug, events.label as net_event,
            {{ pvmart.is_net_signal('scores.ic_net_lower') }} as is_net_signal, rivals.name as rival
        from {{ ref('int_net_scores') }} as scores
        inner join {{ ref('core_concepts') }} as drugs on scores.drug_key = drugs.concept_key
        inner join {{ ref('core_concepts') }} as events on scores.event_key = events.concept_key
        left join {{ ref('core_items') }} as rivals on scores.rival_key = rivals.concept_key
    ) as net
        on findings.dataset = net.net_dataset and findings.drug = net.net_drug
        and findings.outcome = net.net_event
        {{- ' and not ' ~ pvmart.is_restricted() if is_given }}
    {#- Health records and notes are scored by ingredient, and say nothing of a combination. #}
    where source = 'reports' or drug not in (
        select concepts.label from {{ ref('core_concepts') }} as concepts
        where concepts.level in {{ pvmart.on_demand_levels() }}
    )
    order by drug, outcome, source = 'notes', source = 'health records', dataset
{%- endmacro %}


{% macro evidence_in_reports(outcomes, is_given) -%}
    with

    margins as (select * from {{ ref('int_report_group_margins') }}),

    datasets as (
        select distinct dataset from margins where side = 'all'
    ),

    sought as (
        select
            asked.drug,
            asked.outcome,
            datasets.*,
            drugs.concept_key as drug_key,
            events.concept_key as event_key
        from {{ outcomes }} as asked
        cross join datasets
        {%- for side, column in [('drug', 'drug'), ('event', 'outcome')] %}
        left join {{ ref('core_concept_aliases') }} as {{ side }}s
            on datasets.dataset = {{ side }}s.dataset and {{ side }}s.side = '{{ side }}'
            and asked.{{ column }} = {{ side }}s.alias and {{ side }}s.alias = {{ side }}s.label
        {%- endfor %}
    ),

    totals as (
        select side, item_key, cast(sum(n_reports) as bigint) as n_reports from margins
        where item_key in (
            select sought.drug_key from sought union select sought.event_key from sought
        )
        group by side, item_key
        union all
        select 'drug', drug_key, count(*)
        from ({{ pvmart.combination_reports('sought') }}) as combined
        group by drug_key
    ),

    scores as ({{ pvmart.adjusted_scores('sought') }}),

    {#- A pair with no case has no stored score. #}
    unseen as (
        select drug_key, event_key from sought
        where drug_key is not null and event_key is not null
        except
        select drug_key, event_key from scores
    ),

    unseen_expected as ({{ pvmart.with_expected('unseen', '(' ~ pvmart.combination_reports('unseen') ~ ')') }}),

    stored as (
        select
            sought.drug, sought.outcome, sought.dataset, sought.event_key, scores.n_both,
            coalesce(scores.expected_adjusted, unseen_expected.expected_adjusted) as expected_adjusted,
            scores.ic_adjusted_lower, scores.ic_adjusted_upper,
            drugs.n_reports as n_drug, events.n_reports as n_event
        from sought
        {%- for found in ['scores', 'unseen_expected'] %}
        left join {{ found }} on {{ pvmart.same_columns(found, 'sought', ['drug_key', 'event_key']) }}
        {%- endfor %}
        {%- for side in ['drug', 'event'] %}
        left join totals as {{ side }}s
            on sought.{{ side }}_key = {{ side }}s.item_key and {{ side }}s.side = '{{ side }}'
        {%- endfor %}
    )
    {{- ', restricted as (%s)' | format(pvmart.restricted_evidence('sought')) if is_given }}

    select
        drug,
        outcome,
        dataset,
        'reports' as source,
        coalesce(n_both, 0) as n_cases,
        coalesce(n_drug, 0) as n_exposed,
        case when n_drug > 0 and n_event > 0 then coalesce(expected_adjusted, 0) end as expected,
        'ic_adjusted' as measure,
        {{ pvmart.log2_shrunk_ratio('n_both', 'expected_adjusted') }} as estimate,
        ic_adjusted_lower as estimate_lower,
        ic_adjusted_upper as estimate_upper,
        case when event_key is null then null else outcome end as matched_as,
        'disproportionality' as design,
        cast(null as double) as detectable_ratio
    from {{ pvmart.either_cte(pvmart.is_restricted(), 'restricted', 'stored') if is_given else 'stored' }} as scored
{%- endmacro %}

{# What is stored for the whole dataset, for an analyst's population. As there, a count of 0 is NULL. #}
{% macro restricted_evidence(sought) -%}
    with
    pairs as (
        select dataset, drug, outcome as event, coalesce(drug_key, -1) as drug_key, coalesce(event_key, -1) as event_key
        from {{ sought }}
    ),

    counts as (
        select
            drug, event as outcome, dataset
            {%- for name in pvmart.count_columns() %}, nullif(cast(sum(strata.{{ name }}) as bigint), 0) as {{ name }}{% endfor %},
            sum(cast(strata.n_drug as double) * strata.n_event / strata.n_total) as expected_adjusted
        from ({{ pvmart.stratified_counts('pairs', pvmart.given_population(), ['stratum_key']) }}) as strata
        group by all
    )

    select limited.*, sought.event_key
    from ({{ pvmart.with_ic_limits('counts', 'ic_adjusted', 'n_both', 'expected_adjusted') }}) as limited
    inner join {{ sought }} as sought on {{ pvmart.same_columns('limited', 'sought', ['dataset', 'drug', 'outcome']) }}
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
        asked.outcome as matched_as,
        null as design,
        null as detectable_ratio
    from {{ outcomes }} as asked
    left join ({{ pvmart.note_cases() }}) as cases
        on {{ pvmart.same_columns('asked', 'cases', ['drug', 'outcome']) }}
    where asked.outcome in ('bleeding', 'gastrointestinal bleeding')
        and exists (select 1 from {{ ref('screened_notes') }})
{%- endmacro %}

{# One row per drug or group and kind of bleeding, with its number of suspected notes. #}
{% macro note_cases() -%}
    with
    suspected as (select note_id from {{ ref('screened_notes') }} where is_suspected),

    bleeds as (
        select note_id, 'bleeding' as outcome from suspected
        union
        select note_id, 'gastrointestinal bleeding' from {{ ref('note_bleeding_sites') }}
        where bleeding_site = 'gastrointestinal'
            and note_id in (select suspected.note_id from suspected)
    ),

    taken as (
        select note_id, drug from {{ ref('note_drugs') }}
        union
        select drugs.note_id, members.group_name
        from {{ ref('note_drugs') }} as drugs
        inner join {{ ref('core_group_members') }} as members on drugs.drug = members.name
        where members.side = 'drug' and {{ pvmart.is_scored_level('members.level') }}
    )

    select taken.drug, bleeds.outcome, count(*) as n_cases
    from bleeds
    inner join taken on bleeds.note_id = taken.note_id
    group by taken.drug, bleeds.outcome
{%- endmacro %}
