{# Reports that list each other drug, among the `cases` of each combination of `keys`. #}
{% macro count_other_drugs(cases, keys) -%}
    select
        {%- for key in keys %}
        cases.{{ key }},
        {%- endfor %}
        others.drug_key as other_key,
        count(*) as n_reports,
        count(*) filter (where others.is_counted) as n_suspected
    from {{ ref('core_case_drugs') }} as others
    inner join {{ cases }} as cases on others.report_key = cases.report_key
    where {{ pvmart.was_taken('others') }}
    group by all
{%- endmacro %}


{# Each pair's counts from `count_other_drugs`, by name, without the drug's own members. #}
{% macro named_other_drugs(pairs, counts) -%}
    select asked.dataset, asked.drug, asked.event, names.name as other_drug, counts.*
    from {{ pairs }} as asked
    inner join {{ counts }} as counts
        on {{ pvmart.same_columns('asked', 'counts', ['drug_key', 'event_key']) }}
    inner join {{ ref('core_items') }} as names on counts.other_key = names.concept_key
    left join ({{ pvmart.members_of(pairs, 'drug') }}) as own
        on asked.drug_key = own.concept_key and counts.other_key = own.member_key
    where own.member_key is null
{%- endmacro %}


{# The reports that list each `other_key` of `others` in any role, and all reports of its dataset. #}
{% macro count_taken(others, reports) -%}
    select taken.drug_key, taken.n_reports, totals.n_total
    from (
        select drugs.drug_key, count(*) as n_reports
        from {{ ref('core_case_drugs') }} as drugs
        where {{ pvmart.was_taken('drugs') }}
            and drugs.drug_key in (select others.other_key from {{ others }} as others)
            and drugs.report_key in (select population.report_key from {{ reports }} as population)
        group by drugs.drug_key
    ) as taken
    inner join {{ ref('core_items') }} as names on taken.drug_key = names.concept_key
    inner join (
        select population.dataset, count(*) as n_total from {{ reports }} as population
        group by population.dataset
    ) as totals on names.dataset = totals.dataset
{%- endmacro %}

{# The drugs that a pair's reports most often list as well, in any role. #}
{% macro co_reported_drugs_of(pairs, reports, is_exposed='items.is_counted') -%}
    with

    {{ pvmart.case_ctes(pairs, is_exposed) }},

    pair_reports as ({{ pvmart.cases_among('pair_cases', reports) }}),

    pair_totals as (
        select drug_key, event_key, count(*) as n_cases from pair_reports
        group by drug_key, event_key
    ),

    counts as ({{ pvmart.count_other_drugs('pair_reports', ['drug_key', 'event_key']) }}),

    others as ({{ pvmart.named_other_drugs(pairs, 'counts') }})

    select
        others.dataset,
        others.drug,
        others.event,
        others.other_drug,
        others.n_reports,
        others.n_suspected,
        others.n_reports / pair_totals.n_cases as share,
        overall.n_reports / overall.n_total as share_of_all_reports
    from others
    inner join pair_totals
        on {{ pvmart.same_columns('others', 'pair_totals', ['drug_key', 'event_key']) }}
    inner join ({{ pvmart.count_taken('others', reports) }}) as overall on others.other_key = overall.drug_key
    qualify row_number() over (
        partition by others.drug_key, others.event_key
        order by others.n_reports desc, others.other_drug
    ) <= {{ pvmart.whole_number_var('co_reported_drugs_limit') }}
    order by others.dataset, others.drug, others.event, others.n_reports desc, others.other_drug
{%- endmacro %}


{# Omega (Norén et al. 2008), for each other drug on any of a pair's reports. #}
{% macro interactions_of(pairs, reports, is_narrowed='true') -%}
    with

    {{ pvmart.case_ctes(pairs, pvmart.was_taken('items') ~ ' and ' ~ is_narrowed) }},

    {%- for part, keys in [
        ('drug', ['drug_key']), ('event', ['event_key']), ('pair', ['drug_key', 'event_key'])
    ] %}

    {{ part }}_reports as ({{ pvmart.cases_among(part ~ '_cases', reports) }}),

    {{ part }}_totals as (
        select {{ keys | join(', ') }}, count(*) as n_reports from {{ part }}_reports
        group by {{ keys | join(', ') }}
    ),

    {{ part }}_others as ({{ pvmart.count_other_drugs(part ~ '_reports', keys) }}),
    {%- endfor %}

    others as ({{ pvmart.named_other_drugs(pairs, 'pair_others') }}),

    rates as (
        select
            others.dataset,
            others.drug,
            others.event,
            others.other_drug,
            drug_others.n_reports as n_together,
            others.n_reports as n_together_with_event,
            others.n_reports / drug_others.n_reports as rate_together,
            (pair_totals.n_reports - others.n_reports)
            / nullif(drug_totals.n_reports - drug_others.n_reports, 0) as rate_drug_alone,
            (event_others.n_reports - others.n_reports)
            / nullif(overall.n_reports - drug_others.n_reports, 0) as rate_other_alone,
            (event_totals.n_reports - pair_totals.n_reports
                - event_others.n_reports + others.n_reports)
            / nullif(
                overall.n_total - drug_totals.n_reports
                    - overall.n_reports + drug_others.n_reports, 0
            ) as rate_neither
        from others
        inner join ({{ pvmart.count_taken('others', reports) }}) as overall on others.other_key = overall.drug_key
        inner join pair_totals
            on {{ pvmart.same_columns('others', 'pair_totals', ['drug_key', 'event_key']) }}
        {%- for side in ['drug', 'event'] %}
        inner join {{ side }}_totals on others.{{ side }}_key = {{ side }}_totals.{{ side }}_key
        inner join {{ side }}_others
            on {{ pvmart.same_columns('others', side ~ '_others', [side ~ '_key', 'other_key']) }}
        {%- endfor %}
    ),

    expectations as (
        select
            *,
            n_together * {{ pvmart.additive_rate('rate_neither', 'rate_drug_alone',
                'rate_other_alone') }}
                as expected
        from rates
    ),

    scores as (
        select *, {{ pvmart.log2_shrunk_ratio('n_together_with_event', 'expected') }} as omega
        from expectations
    ),

    limited as ({{ pvmart.with_ic_limits('scores', 'omega', 'n_together_with_event', 'expected') }})

    select *, coalesce(omega_lower > {{ var('ic_threshold') | float }}, false) as is_omega_signal
    from limited
    order by dataset, drug, event, omega_lower desc nulls last, other_drug
{%- endmacro %}


{# The rate under two drugs whose excess odds add. NULL if either is never reported alone. #}
{% macro additive_rate(neither, first, second) -%}
    {%- set odds = '(%s / (1 - %s))' -%}
    {%- set baseline = odds | format(neither, neither) -%}
    case
        when {{ neither }} + {{ first }} + {{ second }} is null then null
        when greatest({{ neither }}, {{ first }}, {{ second }}) = 1 then 1
        else 1 - 1 / (
            greatest({{ baseline }}, {{ odds | format(first, first) }})
            + greatest({{ baseline }}, {{ odds | format(second, second) }})
            - {{ baseline }} + 1
        )
    end
{%- endmacro %}
