{#
    CTEs for an analyst's macro that choose reports by its arguments, whose names start with
    `prefix`. They give PREFIXcriteria (dataset, criterion, feature_id) and PREFIXchosen (dataset,
    report_number). With no argument given, nothing is chosen and no large table is read.
#}
{% macro chosen_reports(prefix='') -%}
    {%- set features, reports = ref('int_features'), ref('int_numbered_reports') -%}
    {%- set in_dataset = '(dataset is null or lower(known.dataset) = lower(dataset))' -%}
    {{ prefix }}asked as (
        select entries.entry, entries.criterion, entries.covariate,
            {{ pvmart.clean_name('entries.name') }} as name
        from (
            {%- for item in ['drug', 'event'] %}
            select '{{ item }} ' || {{ prefix }}{{ item }}, 'the {{ item }}', '{{ item }}',
                cast({{ prefix }}{{ item }} as varchar)
            union all
            {%- endfor %}
            select pair, lower(trim(split_part(pair, '=', 1))), lower(trim(split_part(pair, '=', 1))),
                substr(pair, strpos(pair, '=') + 1)
            from (select unnest(cast({{ prefix }}features as varchar[])) as pair)
        ) as entries (entry, criterion, covariate, name)
        where entries.entry is not null
    ),

    {#- A brand means the ingredients that most of its reports give, and needs all of them. #}
    {{ prefix }}brands as (
        select asked.entry, asked.criterion, names.dataset, names.ingredient
        from {{ prefix }}asked as asked
        inner join {{ ref('drug_name_map') }} as names on asked.name = names.name
        where asked.criterion = 'the drug'
        group by asked.entry, asked.criterion, names.dataset, names.ingredient
        qualify 2 * sum(names.n_reports) >= max(sum(names.n_reports)) over (partition by names.dataset)
    ),

    {{ prefix }}criteria as materialized (
        select meanings.* from (
            select asked.entry, asked.criterion as argument, asked.criterion, known.dataset,
                known.feature_id, if(known.covariate = asked.covariate, 1, 3) as preference
            from {{ prefix }}asked as asked
            inner join {{ features }} as known on asked.name = {{ pvmart.clean_name('known.value') }}
            where {{ in_dataset }} and (
                known.covariate = asked.covariate
                or 'the ' || known.covariate = asked.criterion || '_group'
            )
            union all
            select brands.entry, brands.criterion, 'the drug ' || brands.ingredient, known.dataset,
                known.feature_id, 2
            from {{ prefix }}brands as brands
            inner join {{ features }} as known
                on brands.dataset = known.dataset and brands.ingredient = known.value
            where {{ in_dataset }} and known.covariate = 'drug'
        ) as meanings
        qualify meanings.preference
            = min(meanings.preference) over (partition by meanings.dataset, meanings.entry)
    ),

    {{ prefix }}queried as (
        select
            coalesce(json_extract_string(found.fields, 'report_id'), found.first_field) as report_id,
            json_extract_string(found.fields, 'dataset') as dataset
        from (
            select to_json(answer) as fields, cast(#1 as varchar) as first_field
            from query(coalesce({{ prefix }}report_query, 'select 1 where false')) as answer
        ) as found
    ),

    {#- Each criterion has a bit of its own, so meeting it twice counts once. #}
    {{ prefix }}hits as (
        select flagged.dataset, flagged.flag, pairs.report_number
        from {{ ref('int_report_features') }} as pairs
        inner join (
            select criteria.dataset, criteria.feature_id,
                cast(2 as bigint) << dense_rank() over (order by criteria.criterion) as flag
            from {{ prefix }}criteria as criteria
        ) as flagged on pairs.feature_id = flagged.feature_id
        where {{ prefix }}drug is not null or {{ prefix }}event is not null
            or {{ prefix }}features is not null
        union all
        select known.dataset, 1, known.report_number
        from {{ reports }} as known
        where {{ prefix }}report_ids is not null and {{ in_dataset }}
            and known.report_id in (select unnest(cast({{ prefix }}report_ids as varchar[])))
        union all
        select known.dataset, 2, known.report_number
        from {{ reports }} as known
        inner join {{ prefix }}queried as queried on known.report_id = queried.report_id
        where {{ prefix }}report_query is not null and {{ in_dataset }}
            and known.dataset = coalesce(queried.dataset, known.dataset)
    ),

    {{ prefix }}faults as (
        select 'No report has the ' || asked.entry || '. Nearest: ' || (
            select array_to_string(list(offers.offer order by offers.likeness desc, offers.offer)[:5], ', ')
            from (
                select distinct known.covariate || '=' || known.value as offer,
                    jaro_winkler_similarity(known.covariate, asked.covariate)
                    + jaro_winkler_similarity(lower(known.value), coalesce(asked.name, '')) as likeness
                from {{ features }} as known
                where {{ in_dataset }} and known.n_reports > 0
            ) as offers
        ) || '.' as message
        from {{ prefix }}asked as asked
        where asked.entry not in (select criteria.entry from {{ prefix }}criteria as criteria)
        union all
        select 'There is no dataset ' || dataset || '. There are: '
            || coalesce(string_agg(distinct known.dataset, ', ' order by known.dataset), 'none') || '.'
        from {{ features }} as known
        having dataset is not null and count(*) filter (where {{ in_dataset }}) = 0
    ),

    {{ prefix }}chosen as materialized (
        select met.dataset, met.report_number
        from (
            select hits.dataset, hits.report_number, bit_count(bit_or(hits.flag)) as n_met
            from {{ prefix }}hits as hits
            group by hits.dataset, hits.report_number
        ) as met
        left join (
            select criteria.dataset,
                count(distinct criteria.criterion) - count(distinct criteria.argument) as n_further
            from {{ prefix }}criteria as criteria
            group by criteria.dataset
        ) as ingredients on met.dataset = ingredients.dataset
        where met.n_met = coalesce(ingredients.n_further, 0)
            + (select count(distinct asked.criterion) from {{ prefix }}asked as asked)
            + if({{ prefix }}report_ids is null, 0, 1) + if({{ prefix }}report_query is null, 0, 1)
        union all
        select null, null
        from {{ prefix }}faults as faults
        where if(faults.message is null, false, error(faults.message))
    )
{%- endmacro %}


{% macro choice_parameters(prefix='') -%}
    {%- for name in ['drug', 'event', 'features', 'report_ids', 'report_query'] -%}
        {{ prefix }}{{ name }} := null{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{% macro create_select_reports() -%}
    {%- call pvmart.analyst_macro(
        'select_reports(' ~ pvmart.choice_parameters() ~ ', dataset := null)'
    ) -%}
        with {{ pvmart.chosen_reports() }}

        select known.dataset, known.report_id, known.case_id
        from {{ ref('int_numbered_reports') }} as known
        inner join chosen on known.report_number = chosen.report_number
        order by known.report_number
    {%- endcall -%}
{%- endmacro %}
