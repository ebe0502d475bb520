{# The new-user cohort study. A comparison is a drug or group against another drug or group. #}

{# One row per comparison and ingredient, with its arm. The drug is no part of its own comparator. #}
{% macro comparison_arms() -%}
    with
    members as {{ pvmart.record_drug_members() }},

    entries as (select * from {{ ref('stg_definitions__watchlist') }}),

    names as (
        select 'drug' as side, drug_name as typed from entries
        union
        select 'drug' as side, comparator_name as typed from entries
    ),

    meanings as (
        select * from ({{ pvmart.meanings_of('names') }}) as meanings
        where dataset = {{ pvmart.records_dataset() }}
    ),

    pairs as (
        select member_key as drug_key, concept_key as comparator_key from members where level = 'group'
        union
        select drugs.concept_key, comparators.concept_key
        from entries
        inner join meanings as drugs on entries.drug_name = drugs.typed
        inner join meanings as comparators on entries.comparator_name = comparators.typed
    ),

    arms as (
        select drug_key, comparator_key, member_key, bool_or(is_target) as is_target
        from (
            {%- for column, is_target in [('drug_key', 'true'), ('comparator_key', 'false')] %}
            select pairs.*, members.member_key, {{ is_target }} as is_target
            from pairs
            inner join members on pairs.{{ column }} = members.concept_key
            {{ 'union all' if not loop.last }}
            {%- endfor %}
        ) as sides
        group by drug_key, comparator_key, member_key
    ),

    counted as (
        select
            *,
            sum(case when is_target then 0 else 1 end) over (partition by drug_key, comparator_key)
                as n_comparators
        from arms
    )

    select
        {{ pvmart.hash_key(['counted.drug_key', 'counted.comparator_key']) }} as comparison_key,
        comparators.label as drug_group,
        drugs.label as drug,
        counted.drug_key,
        counted.member_key,
        counted.is_target
    from counted
    inner join {{ pvmart.record_concepts('drug') }} as drugs on counted.drug_key = drugs.concept_key
    inner join {{ pvmart.record_concepts('drug') }} as comparators
        on counted.comparator_key = comparators.concept_key
    where counted.n_comparators > 0
{%- endmacro %}


{# What each step of `cohort_funnel` asks of a patient. Those who pass the last are the cohort. #}
{% macro cohort_steps() -%}
    {{ return([
        'took the drug or a comparator',
        'did not start both on one day',
        'started under observation, after the washout',
        'was followed for at least a day'
    ]) }}
{%- endmacro %}


{#
    One row per comparison and patient in its cohort. `weight` is the other arm's share of the
    patient's stratum, which is how the Mantel-Haenszel ratio weighs them.
#}
{% macro cohort_members() -%}
    (
        select entries.*, scores.stratum, scores.weight
        from {{ ref('int_cohort_entries') }} as entries
        inner join {{ ref('int_propensity_scores') }} as scores
            on entries.comparison_key = scores.comparison_key
            and entries.patient_key = scores.patient_key
    )
{%- endmacro %}


{#
    Aggregates over one row per stratum, with each arm's cases and days, for `rate_ratio`. A stratum
    in which one arm has no time adds nothing.
#}
{% macro rate_ratio_sums(name, cases, days, other_cases, other_days) -%}
    {%- set share = '(cast(%s as double) / nullif(%s + %s, 0))' | format(days, days, other_days) -%}
    {%- set all_cases = '(%s + %s)' | format(cases, other_cases) -%}
    {%- for part, term in {
        'above': '%s * (1 - %s)' | format(cases, share),
        'below': '%s * %s' | format(other_cases, share),
        'information': '%s * %s * (1 - %s)' | format(all_cases, share, share),
        'expected': 'case when %s > 0 then %s * %s else 0 end' | format(other_days, all_cases, share),
        'cases': 'case when least(%s, %s) > 0 then %s else 0 end' | format(days, other_days, all_cases)
    }.items() %}
    {{ pvmart.repeatable_sum(term) }} as {{ name }}_{{ part }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{#
    The Mantel-Haenszel rate ratio with Greenland and Robins' interval, from `rate_ratio_sums`. Where
    an arm has no case, each gets half a case. With none on the drug those halves alone would decide
    the ratio, often far above 1, so they give only its upper limit.
#}
{% macro rate_ratio(name, sums) -%}
    {%- set half = 'case when least(%s_above, %s_below) = 0 then 0.5e0 else 0e0 end' | format(sums, sums) -%}
    {%- set share = '(%s_expected / nullif(%s_cases, 0))' | format(sums, sums) -%}
    {%- set above = '(%s_above + %s * (1 - %s))' | format(sums, half, share) -%}
    {%- set below = '(%s_below + %s * %s)' | format(sums, half, share) -%}
    {%- set margin -%}
        least(500, {{ pvmart.z_score() }} * sqrt(
            ({{ sums }}_information + 2 * {{ half }} * {{ share }} * (1 - {{ share }}))
            / ({{ above }} * {{ below }})
        ))
    {%- endset -%}
    sign({{ sums }}_above) * {{ above }} / {{ below }} as {{ name }},
    sign({{ sums }}_above) * {{ above }} / {{ below }} * exp(-{{ margin }}) as {{ name }}_lower,
    {{ above }} / {{ below }} * exp({{ margin }}) as {{ name }}_upper
{%- endmacro %}


{# The standard errors that an effect must span to be found four times in five. #}
{% macro z_for_power() -%}
    ({{ pvmart.z_score() }} + 0.8416212335729143e0)
{%- endmacro %}


{# The smallest ratio that would be found four times in five, from the inverse variance of its log. #}
{% macro detectable_ratio(information) -%}
    case when {{ information }} > 0
        then exp(least({{ pvmart.z_for_power() }} / sqrt({{ information }}), 500))
    end
{%- endmacro %}
