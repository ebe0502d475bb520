{# vigiPoint with no rebuild. It follows `int_key_feature_counts` and `pvmart.vigipoint.scores`. #}
{% macro create_key_features_of() -%}
    {%- set has_comparator -%}
        (
            versus_drug is not null or versus_event is not null or versus_features is not null
            or versus_report_ids is not null or versus_report_query is not null
        )
    {%- endset -%}
    {%- call pvmart.analyst_macro(
        'key_features_of(%s, %s, dataset := null, level := %s, only_key := true, %s := null)' | format(
            pvmart.choice_parameters(), pvmart.choice_parameters('versus_'),
            var('key_feature_level') | float, pvmart.choice_restrictions() | join(' := null, ')
        )
    ) -%}
        with

        {{ pvmart.restricted_choice(with_screened=true) }},

        {{ pvmart.chosen_reports('versus_') }},

        {#-
            The pool is the subset with its comparator. The dataset's counts are stored, so where the
            pool is most of it, the reports outside are counted instead, with a weight of -1.
        #}
        members_of_whole as (
            select
                sides.dataset, sides.report_key, bool_or(sides.in_subset) as in_subset,
                cast({{ has_comparator }} as int) as weight, not {{ has_comparator }} as is_complement
            from (
                select chosen.dataset, chosen.report_key, true as in_subset from chosen
                union all
                select others.dataset, others.report_key, false from versus_chosen as others
            ) as sides
            group by sides.dataset, sides.report_key
        ),

        placed as (
            select
                known.dataset, known.report_key, known.is_kept and known.is_chosen as in_subset,
                known.is_kept and (
                    not {{ has_comparator }} or known.is_chosen
                    or known.report_key in (select others.report_key from versus_chosen as others)
                ) as in_pool
            from (
                select
                    screened.dataset, screened.report_key, {{ pvmart.meets_restrictions() }} as is_kept,
                    screened.report_key in (select chosen.report_key from chosen) as is_chosen
                from screened
            ) as known
        ),

        members_of_restricted as (
            select
                placed.dataset, placed.report_key, placed.in_subset,
                cast(placed.in_pool as int) - cast(pool.is_complement as int) as weight, pool.is_complement
            from placed
            cross join (select avg(cast(placed.in_pool as int)) > 0.5 as is_complement from placed) as pool
            where placed.in_subset or placed.in_pool != pool.is_complement
        ),

        members as materialized (
            select * from {{ pvmart.either_cte(pvmart.is_restricted_choice(), 'members_of_restricted', 'members_of_whole') }}
        ),

        sizes as materialized (
            select
                members.dataset,
                cast(bool_or(members.is_complement) as int) as stored_weight,
                cast(sum(cast(members.in_subset as int)) as bigint) as n_subset,
                stored_weight * max(totals.n_reports) + cast(sum(members.weight) as bigint) as n_pool
            from members
            inner join (
                select known.dataset, max(known.n_dataset) as n_reports from {{ ref('int_features') }} as known
                group by known.dataset
            ) as totals on members.dataset = totals.dataset
            group by members.dataset
        ),

        counted as (
            select
                pairs.feature_key,
                cast(sum(cast(members.in_subset as int)) as bigint) as n_subset,
                cast(sum(members.weight) as bigint) as n_members
            from {{ ref('int_report_features') }} as pairs
            inner join members on pairs.report_key = members.report_key
            group by pairs.feature_key
        ),

        tallies as materialized (
            select
                known.*,
                coalesce(counted.n_subset, 0) as n_subset,
                sizes.stored_weight * known.n_reports + coalesce(counted.n_members, 0) as n_pool
            from {{ ref('int_features') }} as known
            inner join sizes on known.dataset = sizes.dataset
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
            union all
            {%- endfor %}
            select distinct 0, 'product', items.drug_key from {{ ref('core_case_products') }} as items
            where items.product = {{ pvmart.with_own_names(pvmart.given_text('product')) }}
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
            {#- Most features are drugs and events, and no other feature's verdict depends on those. #}
            where stands_out or not only_key or scores.covariate not in ('drug', 'event')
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
