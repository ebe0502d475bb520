{# Scores within each age group and sex, and overall, each with a Mantel-Haenszel ROR. #}
{% macro subgroups_of(pairs, reports, is_exposed='items.is_counted') -%}
    {%- set subgroup = ['dataset', 'drug', 'event', 'covariate', 'value'] -%}
    with

    described_reports as (
        select
            dataset, report_key, stratum_key,
            coalesce(age_group, 'unknown') as age_group, coalesce(sex, 'unknown') as sex
        from {{ reports }} as population
    ),

    by_stratum as (
        {{ pvmart.stratified_counts(
            pairs, 'described_reports', ['age_group', 'sex', 'stratum_key'], is_exposed
        ) }}
    ),

    subgroup_strata as (
        {%- for covariate, value in [
            ('all', "'all'"), ('age_group', 'age_group'), ('sex', 'sex')
        ] %}
        select
            dataset,
            drug,
            event,
            '{{ covariate }}' as covariate,
            {{ value }} as value,
            stratum_key
            {%- for count in pvmart.count_columns() -%},
            sum({{ count }}) as {{ count }}
            {%- endfor %}
        from by_stratum
        group by all
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    subgroups as (
        select
            {{ subgroup | join(', ') }},
            {%- for count in pvmart.count_columns() %}
            cast(sum(strata.{{ count }}) as bigint) as {{ count }},
            {%- endfor %}
            {{ pvmart.mantel_haenszel('ror_adjusted', *pvmart.cells_of_counts('strata.')) }}
        from subgroup_strata as strata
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
            {{ pvmart.odds_ratio('own', *pvmart.cells_of_counts()) }},
            {{ pvmart.odds_ratio('rest', *pvmart.cells_of_counts('rest_')) }},
            least(n_both, rest_n_drug, rest_n_event, n_total - n_drug, rest_n_total - rest_n_drug)
            > 0 as is_comparable
        from with_rest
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
        adjustments.adjusted_for
    from scored
    inner join ({{ pvmart.adjustments_of(reports) }}) as adjustments
        on scored.dataset = adjustments.dataset
    left join {{ ref('age_groups') }} as ages on scored.value = ages.age_group
    order by
        scored.dataset, scored.drug, scored.event, scored.covariate != 'all', scored.covariate,
        ages.from_age nulls last, scored.value
{%- endmacro %}


{# For each dataset, the covariates of `adjust_for` that vary in `reports`. The rest do nothing. #}
{% macro adjustments_of(reports) -%}
    select
        population.dataset,
        coalesce(nullif(concat_ws(', ', cast(null as string)
            {%- for name in pvmart.checked_list('adjust_for', ['age_group', 'sex', 'year']) -%},
            case when min({{ name }}) != max({{ name }}) or count({{ name }}) between 1 and count(*) - 1
                then '{{ name }}' end
            {%- endfor %}
        ), ''), 'nothing') as adjusted_for
    from {{ reports }} as population
    group by population.dataset
{%- endmacro %}
