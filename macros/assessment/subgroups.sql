{# Scores within each age group and sex, and overall, each with a Mantel-Haenszel ROR. #}
{% macro subgroups_of(pairs, population) -%}
    {%- set subgroup = ['dataset', 'drug', 'event', 'covariate', 'value'] -%}
    {%- set cells, rest_cells = ['a', 'b', 'c', 'd'], ['rest_a', 'rest_b', 'rest_c', 'rest_d'] -%}
    with

    by_stratum as (
        {{ pvmart.stratified_counts(pairs, population, ['age_group', 'sex', 'year', 'stratum_key']) }}
    ),

    subgroup_strata as (
        select
            dataset,
            drug,
            event,
            case steps.n when 1 then 'all' when 2 then 'age_group' else 'sex' end as covariate,
            coalesce(case steps.n when 1 then 'all' when 2 then age_group else sex end, 'unknown') as value,
            stratum_key
            {%- for count in pvmart.count_columns() -%},
            sum({{ count }}) as {{ count }}
            {%- endfor %}
        from by_stratum
        cross join ({{ pvmart.whole_numbers(1, 3) }}) as steps
        group by all
    ),

    subgroups as (
        select
            {{ subgroup | join(', ') }},
            {%- for count in pvmart.count_columns() %}
            cast(sum(strata.{{ count }}) as bigint) as {{ count }},
            {%- endfor %}
            {{ pvmart.mantel_haenszel('ror_adjusted', *cells) }}
        from (select *, {{ pvmart.named_cells(cells) }} from subgroup_strata) as strata
        group by {{ subgroup | join(', ') }}
    ),

    -- A subgroup's rest is the reports with another known value of the covariate.
    with_rest as (
        select
            *
            {%- for count in pvmart.count_columns() -%},
            sum({{ count }}) over (partition by dataset, drug, event, covariate, value = 'unknown')
            - {{ count }} as rest_{{ count }}
            {%- endfor %}
        from subgroups
    ),

    with_odds as (
        select
            *,
            {{ pvmart.odds_ratio('own', *cells) }},
            {{ pvmart.odds_ratio('rest', *rest_cells) }},
            least(n_both, rest_n_drug, rest_n_event, n_total - n_drug, rest_n_total - rest_n_drug)
            > 0 as is_comparable
        from (
            select *, {{ pvmart.named_cells(cells) }}, {{ pvmart.named_cells(rest_cells, 'rest_') }} from with_rest
        ) as with_cells
        where n_drug > 0
    ),

    -- Each interval's width gives back its standard error (Altman and Bland 2003).
    contrasted as (
        select
            *,
            {{ pvmart.ratio_with_limits(
                'ror_ratio',
                'case when is_comparable then own / rest end',
                '(power(ln(own_upper / own), 2) + power(ln(rest_upper / rest), 2)) / power('
                ~ pvmart.z_score() ~ ', 2)'
            ) }}
        from with_odds
    ),

    {%- set extras = [
        'ror_adjusted', 'ror_adjusted_lower', 'ror_adjusted_upper',
        'ror_ratio', 'ror_ratio_lower', 'ror_ratio_upper'
    ] %}

    scored as ({{ pvmart.crude_scores('contrasted', subgroup + extras) }})

    select
        scored.*,
        coalesce(scored.is_ror_signal and scored.ror_ratio_lower > 1, false)
            as is_stronger_than_rest,
        adjustments.adjusted_for,
        {{ pvmart.is_ratio_signal('ror', 'scored.ror_adjusted_lower') }} as is_ror_adjusted_signal
    from scored
    inner join ({{ pvmart.adjustments_of('by_stratum') }}) as adjustments
        on scored.dataset = adjustments.dataset
    left join {{ ref('age_groups') }} as ages on scored.value = ages.age_group
    order by
        scored.dataset, scored.drug, scored.event, scored.covariate != 'all', scored.covariate,
        ages.from_age nulls last, scored.value
{%- endmacro %}


{# For each dataset, the covariates of `adjust_for` that vary among `strata`. The rest do nothing. #}
{% macro adjustments_of(strata) -%}
    select
        population.dataset,
        coalesce(nullif(concat_ws(', ', cast(null as string)
            {%- for name in pvmart.checked_list('adjust_for', ['age_group', 'sex', 'year']) -%},
            case when min({{ name }}) != max({{ name }}) or count({{ name }}) between 1 and count(*) - 1
                then '{{ name }}' end
            {%- endfor %}
        ), ''), 'nothing') as adjusted_for
    from {{ strata }} as population
    group by population.dataset
{%- endmacro %}
