{# Reports that list each other drug, among the `cases` of each combination of `keys`. #}
{% macro count_other_drugs(cases, keys, has_role='items.is_counted') -%}
    select
        cases.{{ keys | join(', cases.') }},
        items.drug_key as other_key,
        count(*) as n_reports,
        count(case when {{ has_role }} then 1 end) as n_suspected
    from {{ ref('core_case_drugs') }} as items
    inner join {{ cases }} as cases on items.report_key = cases.report_key
    where {{ pvmart.was_taken('items') }}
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


{# The drugs that a pair's reports most often list as well, in any role. #}
{% macro co_reported_drugs_of(pairs, population) -%}
    with

    {{ pvmart.case_ctes(pairs, population.is_exposed) }},

    pair_reports as ({{ pvmart.cases_among('pair_cases', population.reports) }}),

    pair_totals as (
        select drug_key, event_key, count(*) as n_cases from pair_reports
        group by drug_key, event_key
    ),

    counts as ({{ pvmart.count_other_drugs('pair_reports', ['drug_key', 'event_key'], population.has_role) }}),

    others as (
        select * from ({{ pvmart.named_other_drugs(pairs, 'counts') }}) as named
        qualify row_number() over (partition by drug_key, event_key order by n_reports desc, other_drug)
            <= {{ pvmart.whole_number_var('co_reported_drugs_limit') }}
    )

    select
        others.dataset,
        others.drug,
        others.event,
        others.other_drug,
        others.n_reports,
        others.n_suspected,
        others.n_reports / pair_totals.n_cases as share,
        overall.n_reports / totals.n_reports as share_of_all_reports,
        others.n_suspected / pair_totals.n_cases as share_suspected
    from others
    inner join pair_totals
        on {{ pvmart.same_columns('others', 'pair_totals', ['drug_key', 'event_key']) }}
    inner join ({{ pvmart.drug_totals(population, 'items.drug_key in (select others.other_key from others)') }})
        as overall on others.other_key = overall.drug_key
    inner join ({{ pvmart.report_totals(population, ['dataset']) }}) as totals on others.dataset = totals.dataset
    order by others.dataset, others.drug, others.event, others.n_reports desc, others.other_drug
{%- endmacro %}


{# Omega (Norén et al. 2008), for each other drug on any of a pair's reports. #}
{% macro interactions_of(pairs, population) -%}
    with

    {{ pvmart.case_ctes(pairs, pvmart.was_taken('items') ~ ' and ' ~ population.is_narrowed) }},

    cases as ({{ pvmart.cases_among(pvmart.cases_of_each_side(), population.reports) }}),

    sizes as (select drug_key, event_key, count(*) as n_reports from cases group by drug_key, event_key),

    counts as ({{ pvmart.count_other_drugs('cases', ['drug_key', 'event_key']) }}),

    rates as (
        select
            others.dataset,
            others.drug,
            others.event,
            others.other_drug,
            drug_others.n_reports as n_together,
            others.n_reports as n_together_with_event,
            others.n_reports / drug_others.n_reports as rate_together,
            (both_sizes.n_reports - others.n_reports)
            / nullif(drug_sizes.n_reports - drug_others.n_reports, 0) as rate_drug_alone,
            (event_others.n_reports - others.n_reports)
            / nullif(overall.n_reports - drug_others.n_reports, 0) as rate_other_alone,
            (event_sizes.n_reports - both_sizes.n_reports - event_others.n_reports + others.n_reports)
            / nullif(totals.n_reports - drug_sizes.n_reports - overall.n_reports + drug_others.n_reports, 0)
                as rate_neither
        from ({{ pvmart.named_other_drugs(pairs, 'counts') }}) as others
        inner join ({{ pvmart.drug_totals(population) }}) as overall on others.other_key = overall.drug_key
        inner join ({{ pvmart.report_totals(population, ['dataset']) }}) as totals
            on others.dataset = totals.dataset
        {%- for side in ['both', 'drug', 'event'] %}
        inner join sizes as {{ side }}_sizes on {{ pvmart.is_side_of(side ~ '_sizes', side, 'others') }}
        {%- endfor %}
        {%- for side in ['drug', 'event'] %}
        inner join counts as {{ side }}_others
            on {{ pvmart.is_side_of(side ~ '_others', side, 'others') }}
            and others.other_key = {{ side }}_others.other_key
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
