{# vigiPoint with no rebuild. It follows `int_key_feature_counts` and `pvmart.vigipoint.scores`. #}
{% macro create_key_features_of() -%}
    {%- set has_comparator -%}
        (
            versus_drug is not null or versus_event is not null or versus_features is not null
            or versus_report_ids is not null or versus_report_query is not null
        )
    {%- endset -%}
    {%- set restrictions = pvmart.restriction_parameters() | reject('in', ['dataset', 'features']) | list -%}
    {%- set is_restricted = '(%s is not null)' | format(restrictions | join(' is not null or ')) -%}
    {#- Without a restriction or a comparator, the pool is the dataset, whose counts are stored. -#}
    {%- set has_pool = '(%s or %s)' | format(has_comparator, is_restricted) -%}
    {%- set restricted -%}
        population as ({{ pvmart.population('screened.dataset, screened.report_key') }}),

        drug_names as (select 'drug' as side, cast(drug as varchar) as typed),

        narrowed as (
            {{ pvmart.cases_with(
                '(select concept_key as drug_key from (%s))' | format(pvmart.meanings_of('drug_names')),
                'drug', pvmart.is_given_exposure()
            ) }}
        ),

        bad_restrictions as ({{ pvmart.restriction_faults() }})
    {%- endset -%}
    {%- call pvmart.analyst_macro(
        'key_features_of(%s, %s, dataset := null, level := %s, only_key := true, %s := null)' | format(
            pvmart.choice_parameters(), pvmart.choice_parameters('versus_'),
            var('key_feature_level') | float, restrictions | join(' := null, ')
        )
    ) -%}
        with

        {#- Here `features` chooses the subset, and restricts nothing. #}
        {{ restricted | replace('given_features', 'null') | replace('given_', '') }},

        {{ pvmart.chosen_reports() }},

        {{ pvmart.chosen_reports('versus_') }},

        members as materialized (
            select sides.dataset, sides.report_key, bool_or(sides.in_subset) as in_subset
            from (
                select chosen.dataset, chosen.report_key, true as in_subset from chosen
                where drug is null or not {{ is_restricted }}
                    or chosen.report_key in (select narrowed.report_key from narrowed where {{ is_restricted }})
                union all
                select others.dataset, others.report_key, false from versus_chosen as others
                union all
                select others.dataset, others.report_key, false from population as others
                where {{ is_restricted }} and not {{ has_comparator }}
            ) as sides
            where not {{ is_restricted }}
                or sides.report_key in (select population.report_key from population where {{ is_restricted }})
            group by sides.dataset, sides.report_key
        ),

        dataset_sizes as (
            select known.dataset, max(known.n_dataset) as n_reports
            from {{ ref('int_features') }} as known
            group by known.dataset
        ),

        sizes as materialized (
            select
                members.dataset,
                count(*) filter (where members.in_subset) as n_subset,
                case when {{ has_pool }} then count(*) else max(totals.n_reports) end as n_pool
            from members
            inner join dataset_sizes as totals on members.dataset = totals.dataset
            group by members.dataset
        ),

        counted as (
            select
                pairs.feature_key,
                cast(sum(cast(members.in_subset as int)) as bigint) as n_subset,
                count(*) as n_members
            from {{ ref('int_report_features') }} as pairs
            inner join members on pairs.report_key = members.report_key
            group by pairs.feature_key
        ),

        tallies as materialized (
            select
                known.*,
                coalesce(counted.n_subset, 0) as n_subset,
                case when {{ has_pool }} then coalesce(counted.n_members, 0) else known.n_reports end as n_pool
            from {{ ref('int_features') }} as known
            left join counted on known.feature_key = counted.feature_key
        ),

        cells as (
            select
                tallies.dataset,
                tallies.covariate,
                tallies.value,
                tallies.feature_key,
                tallies.n_subset as subset_with,
                sizes.n_subset - coalesce(missing.n_subset, 0) - subset_with as subset_without,
                tallies.n_pool - subset_with as comparator_with,
                sizes.n_pool - coalesce(missing.n_pool, 0) - tallies.n_pool - subset_without
                    as comparator_without,
                {{ pvmart.adaptive_shrinkage('sizes.n_subset') }} as shrinkage
            from tallies
            inner join sizes on tallies.dataset = sizes.dataset
            left join tallies as missing on tallies.missing_key = missing.feature_key
            where tallies.is_scored and tallies.n_pool > 0
                and sizes.n_subset > 0 and sizes.n_pool > sizes.n_subset
                and (
                    tallies.is_common or tallies.covariate not in ('drug', 'event') or subset_with > 0
                    or comparator_with >= {{ pvmart.least_notable_count('sizes.n_subset', '(sizes.n_pool - sizes.n_subset)') }}
                )
        ),

        expectations as (
            select
                cells.*,
                {%- for name, cells in [
                    ('expected', ['subset_without', 'comparator_with', 'comparator_without']),
                    ('absence_expected', ['subset_with', 'comparator_without', 'comparator_with'])
                ] %}
                case when comparator_with + comparator_without > 0 then {{ pvmart.expected_at_odds(*cells) }} end
                    as {{ name }}{{ ',' if not loop.last }}
                {%- endfor %}
            from cells
        ),

        scores as (
            select
                expectations.*,
                {{ pvmart.log2_ratio_with_limits(
                    'log2_or', 'subset_with', 'expected', 'level', 'shrinkage'
                ) }},
                {{ pvmart.log2_ratio_with_limits(
                    'absence_log2_or', 'subset_without', 'absence_expected', 'level', 'shrinkage'
                ) }}
            from expectations
        ),

        {#- What both sides were chosen for is their background, and defines neither. #}
        unshared as (
            {%- for own, other in [('criteria', 'versus_criteria'), ('versus_criteria', 'criteria')] %}
            select 0 as owner, '{{ own }}' || own.criterion as criterion, own.feature_key
            from {{ own }} as own
            anti join {{ other }} as other on own.feature_key = other.feature_key
            {{ 'union all' if not loop.last }}
            {%- endfor %}
        ),

        defining as ({{ pvmart.defining_features('unshared') }}),

        verdicts as (
            select
                scores.*,
                defining.feature_key is not null as is_defining,
                {{ pvmart.paper_verdict() }} != 0 as meets_paper_rule,
                {{ pvmart.verdict() }} != 0 and not is_defining as stands_out,
                {{ pvmart.share('subset_with', 'subset_without') }} as subset_share,
                {{ pvmart.share('comparator_with', 'comparator_without') }} as comparator_share
            from scores
            left join defining on scores.feature_key = defining.feature_key
        )

        select
            verdicts.dataset, covariate, value, stands_out and follows_from is null as is_key,
            meets_paper_rule, is_defining,
            {{ pvmart.direction('log2_or') }} as direction,
            subset_with, subset_without, comparator_with, comparator_without,
            subset_share, comparator_share, shrinkage, log2_or, log2_or_lower, log2_or_upper, follows_from
        from ({{ pvmart.with_follows_from('verdicts', 'related.dataset') }}) as verdicts
        where is_key or not only_key

        union all by name

        select cast(null as varchar) as covariate
        from sizes
        having case
            when not {{ pvmart.none_of('(select * from faults union all select * from versus_faults)') }}
                then false
            when not {{ pvmart.none_of('bad_restrictions') }} then false
            when coalesce(max(sizes.n_subset), 0) = 0 then error(
                'The subset is empty. Give a drug, event, features, report_ids or report_query '
                || 'that some report meets in full.'
            )
            when count(*) filter (where sizes.n_subset > 0 and sizes.n_pool > sizes.n_subset) = 0
                then error('The comparator has no report outside the subset.')
        end

        order by 1, is_key desc, log2_or desc, covariate, value
    {%- endcall -%}
{%- endmacro %}
