{# The rows of `cohort_balance`, which also decide whether a comparison may raise a flag. #}
{% macro covariate_balance() -%}
    {%- set arms = {'drug': 'members.is_target', 'comparator': 'not members.is_target'} -%}

    with

    members as {{ pvmart.cohort_members() }},

    sizes as (
        select
            comparison_key,
            {% for arm, is_in_arm in arms.items() %}
                count(*) filter (where {{ is_in_arm }}) as {{ arm }}_people,
                nullif({{ pvmart.repeatable_sum('case when ' ~ is_in_arm ~ ' then weight else 0 end') }}, 0) as {{ arm }}_weight,
                {{ pvmart.repeatable_sum('case when ' ~ is_in_arm ~ ' then weight * weight else 0 end') }} as {{ arm }}_squares,
            {% endfor %}
            drug_group,
            drug
        from members
        group by comparison_key, drug_group, drug
    ),

    -- A patient with no row for a covariate has the value 0. Counting each value is quicker than
    -- an exact sum over the patients.
    by_stratum as (
        select
            members.comparison_key,
            covariates.covariate,
            members.is_target,
            members.weight,
            count(*) * covariates.value as total,
            count(*) * covariates.value * covariates.value as squares
        from {{ ref('int_cohort_covariates') }} as covariates
        inner join members
            on covariates.comparison_key = members.comparison_key
            and covariates.patient_key = members.patient_key
        group by members.comparison_key, covariates.covariate, members.is_target, members.weight, covariates.value
    ),

    means as (
        select
            sizes.drug_group,
            sizes.drug,
            {% for arm, is_in_arm in arms.items() %}
                {{ pvmart.repeatable_sum('case when ' ~ is_in_arm ~ ' then members.total else 0 end') }} / min(sizes.{{ arm }}_people)
                    as {{ arm }}_mean,
                {{ pvmart.repeatable_sum('case when ' ~ is_in_arm ~ ' then members.squares else 0 end') }} / min(sizes.{{ arm }}_people)
                    as {{ arm }}_square,
                {{ pvmart.repeatable_sum('case when ' ~ is_in_arm ~ ' then members.total * members.weight else 0 end') }}
                / min(sizes.{{ arm }}_weight) as {{ arm }}_mean_after,
                min(sizes.{{ arm }}_squares / power(sizes.{{ arm }}_weight, 2)) as {{ arm }}_noise,
            {% endfor %}
            members.covariate
        from by_stratum as members
        inner join sizes on members.comparison_key = sizes.comparison_key
        group by sizes.drug_group, sizes.drug, members.covariate
    ),

    spreads as (
        select
            *,
            -- The floor keeps a covariate that is constant within each arm from dividing by zero.
            sqrt(greatest(
                (drug_square - power(drug_mean, 2) + comparator_square - power(comparator_mean, 2)) / 2,
                1e-4
            )) as spread
        from means
    )

    select
        drug_group,
        drug,
        covariate,
        drug_mean,
        comparator_mean,
        drug_mean_after,
        comparator_mean_after,
        (drug_mean - comparator_mean) / spread as difference_before,
        (drug_mean_after - comparator_mean_after) / spread as difference_after,
        -- Among hundreds of covariates in small arms, chance alone takes some past 0.1.
        coalesce(
            abs(drug_mean_after - comparator_mean_after) / spread
            <= 0.1 + 3 * sqrt(drug_noise + comparator_noise),
            false
        ) as is_balanced
    from spreads
{%- endmacro %}
