{# From typed names to the pairs that the questions take. #}

{#
    Each row of `requests` in each dataset of reports that has what its `column` names, as SIDE and
    SIDE_key. `meanings` holds the rows of `meanings_of`.
#}
{% macro with_meaning(requests, column, side, meanings='meanings', has_dataset=false) -%}
    select
        requests.*,
        {{- ' meanings.dataset,' if not has_dataset }}
        meanings.label as {{ side }},
        meanings.concept_key as {{ side }}_key
    from {{ requests }} as requests
    inner join {{ meanings }} as meanings on requests.{{ column }} = meanings.typed
    where meanings.side = '{{ 'event' if side == 'event' else 'drug' }}'
        and meanings.dataset {{ '= requests.dataset' if has_dataset else '!= ' ~ pvmart.records_dataset() }}
{%- endmacro %}

{# The names on the watchlist, for `meanings_of`. #}
{% macro watchlist_names() -%}
    {%- for side, part in [('drug', 'drug'), ('event', 'event'), ('drug', 'comparator')] %}
    select '{{ side }}' as side, '{{ part }}' as part, {{ part }}_name as typed, drug_name, event_name
    from {{ ref('stg_definitions__watchlist') }}
    where {{ part }}_name is not null
    {{ 'union' if not loop.last }}
    {%- endfor %}
{%- endmacro %}

{# Each of `pairs` with every group of drugs, yours or shipped, that its drug belongs to. #}
{% macro with_own_groups(pairs) -%}
    select asked.*, members.name as comparator, members.concept_key as comparator_key
    from {{ pairs }} as asked
    inner join {{ ref('core_concept_members') }} as members on asked.drug_key = members.member_key
    where members.level = 'group' and {{ pvmart.is_scored_level('members.level') }}
{%- endmacro %}

{# As `pairs`, the strongest signals in each `partition` of `scores`, up to the var `limit`. #}
{% macro strongest_signals(scores, partition, limit, measure='ic_adjusted', with_groups=false) -%}
    select drugs.dataset, drugs.label as drug, events.label as event, scores.drug_key, scores.event_key
    from {{ scores }} as scores
    inner join {{ ref('core_concepts') }} as drugs on scores.drug_key = drugs.concept_key
    inner join {{ ref('core_concepts') }} as events on scores.event_key = events.concept_key
    where scores.{{ measure }}_lower > {{ var('ic_threshold') | float }}
        and events.dataset != {{ pvmart.records_dataset() }}
        {{- " and events.level = 'reported'" if not with_groups }}
    qualify row_number() over (
        partition by {{ partition }}
        order by scores.{{ measure }}_lower desc, drugs.label, events.label
    ) <= {{ pvmart.whole_number_var(limit) }}
{%- endmacro %}

{# The stored adjusted IC of each single drug with each `event_key` of `asked`. #}
{% macro scores_of_events(asked) -%}
    select scores.*
    from (
        select drug_key, event_key, ic_adjusted_lower from {{ ref('int_pair_scores') }}
        union all
        select drug_key, event_key, ic_adjusted_lower from {{ ref('int_group_scores') }}
    ) as scores
    inner join {{ ref('core_concepts') }} as drugs on scores.drug_key = drugs.concept_key
    where drugs.level = 'reported' and scores.event_key in (select asked.event_key from {{ asked }} as asked)
{%- endmacro %}

{# One row per combination among the `drug_key` of `asked`, and counted report that has it. #}
{% macro combination_reports(asked) -%}
    with combinations as (
        select concepts.concept_key as drug_key from {{ ref('core_concepts') }} as concepts
        where concepts.level in {{ pvmart.on_demand_levels() }}
            and concepts.concept_key in (select asked.drug_key from {{ asked }} as asked)
    )

    select cases.drug_key, cases.report_key, reports.dataset, reports.stratum_key
    from {{ pvmart.counted_reports() }} as reports
    inner join ({{ pvmart.cases_with('combinations', 'drug', 'items.is_counted') }}) as cases
        on reports.report_key = cases.report_key
{%- endmacro %}

{#
    The adjusted IC of each drug in `asked` with every event and group. It is stored for drugs and
    their groups. There are too many combinations for that, so theirs is worked out here.
#}
{% macro adjusted_scores(asked) -%}
    {%- set columns = 'drug_key, event_key, n_both, expected_adjusted, ic_adjusted_lower, ic_adjusted_upper' -%}
    with
    combined as ({{ pvmart.combination_reports(asked) }}),

    combined_pairs as (
        select combined.drug_key, members.concept_key as event_key, count(distinct combined.report_key) as n_both
        from {{ ref('core_case_events') }} as items
        inner join combined on items.report_key = combined.report_key
        inner join {{ ref('core_concept_members') }} as members on items.event_key = members.member_key
        group by combined.drug_key, members.concept_key
    ),

    combined_counts as ({{ pvmart.with_expected('combined_pairs', 'combined', kept=['n_both']) }})

    select {{ columns }}
    from ({{ pvmart.with_ic_limits('combined_counts', 'ic_adjusted', 'n_both', 'expected_adjusted') }}) as limited
    {%- for scores in ['int_pair_scores', 'int_group_scores'] %}
    union all
    select {{ columns }} from {{ ref(scores) }}
    where drug_key in (select asked.drug_key from {{ asked }} as asked)
    {%- endfor %}
{%- endmacro %}

{#
    The adjusted expected count of `pairs` that have no stored score. `combined` holds the rows of
    `combination_reports` for those of their drugs that have no stored margins.
#}
{% macro with_expected(pairs, combined, kept=[]) -%}
    {%- set margins = ref('int_report_group_margins') -%}
    {%- set columns = 'wanted.' ~ (['drug_key', 'event_key'] + kept) | join(', wanted.') -%}
    select
        {{ columns }},
        {{ pvmart.repeatable_sum('cast(drugs.n_reports as double) * events.n_reports / strata.n_reports') }}
            as expected_adjusted
    from {{ pairs }} as wanted
    inner join (
        select item_key, dataset, stratum_key, n_reports from {{ margins }} where side = 'drug'
        union all
        select drug_key, dataset, stratum_key, count(*) from {{ combined }} as combined
        group by drug_key, dataset, stratum_key
    ) as drugs on wanted.drug_key = drugs.item_key
    inner join {{ margins }} as events
        on wanted.event_key = events.item_key and drugs.stratum_key = events.stratum_key
    inner join {{ margins }} as strata
        on {{ pvmart.same_columns('drugs', 'strata', ['dataset', 'stratum_key']) }} and strata.side = 'all'
    group by {{ columns }}
{%- endmacro %}
