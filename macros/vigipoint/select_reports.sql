{#
    CTEs for an analyst's macro that choose reports by its arguments, whose names start with
    `prefix`. They give PREFIXcriteria (dataset, criterion, feature_key), PREFIXchosen (dataset,
    report_key) and PREFIXfaults (message), which the caller must raise. With no argument given,
    nothing is chosen and no large table is read. Of the restrictions, only those on the drug apply here.
#}
{% macro chosen_reports(prefix='') -%}
    {%- set features, cases = ref('int_features'), ref('core_cases') -%}
    {%- set in_dataset = '(dataset is null or lower(known.dataset) = lower(dataset))' -%}
    {%- set has_names = '%sdrug is not null or %sevent is not null or %sfeatures is not null' | format(prefix, prefix, prefix) -%}
    {%- set is_narrowed = '(roles is not null%s)' | format('' if prefix else ' or product is not null or route is not null') -%}
    {%- set meant -%}
        select asked.entry, asked.criterion, known.dataset, known.feature_key, known.n_needed
        from {{ prefix }}asked as asked
        inner join ({{ pvmart.features_meant(prefix ~ 'asked') }}) as known
            on asked.covariate = known.covariate and asked.typed = known.typed
        where known.dataset is null or {{ in_dataset }}
    {%- endset -%}
    {%- set no_meaning -%}
        select '' as entry, '' as criterion, '' as dataset, cast(0 as bigint) as feature_key, 1 as n_needed where false
    {%- endset -%}
    {{ prefix }}asked as (
        select * from (
            {%- for item in ['drug', 'event'] %}
            select '{{ item }} ' || {{ prefix }}{{ item }}, 'the {{ item }}', '{{ item }}',
                cast({{ prefix }}{{ item }} as varchar)
            union all
            {%- endfor %}
            {{ pvmart.feature_entries('cast(' ~ prefix ~ 'features as varchar[])') }}
        ) as entries (entry, criterion, covariate, typed)
        where entries.entry is not null
    ),

    {{ prefix }}meant as materialized (
        {{ pvmart.either('versus_names', has_names, meant, no_meaning) if prefix else meant }}
    ),

    {{ prefix }}criteria as (
        select meant.*, dense_rank() over (order by meant.criterion) as criterion_number,
            dense_rank() over (order by meant.entry) as alternative
        from {{ prefix }}meant as meant
        where meant.feature_key is not null
    ),

    {{ prefix }}ids as materialized (
        select 61 as criterion, cast(null as varchar) as in_dataset,
            unnest(cast({{ prefix }}report_ids as varchar[])) as report_id
        union all
        select
            62,
            json_extract_string(found.fields, 'dataset'),
            coalesce(json_extract_string(found.fields, 'report_id'), found.first_field)
        from (
            select to_json(answer) as fields, cast(#1 as varchar) as first_field
            from query(coalesce({{ prefix }}report_query, 'select 1 where false')) as answer
        ) as found
    ),

    {{ prefix }}named_cases as materialized (
        select ids.criterion, ids.report_id, known.dataset, known.report_key, known.exclusion
        from {{ cases }} as known
        inner join {{ prefix }}ids as ids on known.report_id = ids.report_id
        where ({{ prefix }}report_ids is not null or {{ prefix }}report_query is not null)
            and known.dataset = coalesce(ids.in_dataset, known.dataset)
    ),

    {{ prefix }}narrowed as ({{ pvmart.either(
        prefix ~ 'narrowed', is_narrowed, pvmart.narrowed_choice(prefix),
        "select '' as dataset, cast(0 as bigint) as report_key where false"
    ) }}),

    {{ prefix }}hits as (
        select
            found.*,
            (select count(distinct asked.criterion) from {{ prefix }}asked as asked)
            + cast({{ prefix }}report_ids is not null as int)
            + cast({{ prefix }}report_query is not null as int)
            {{- ' + cast(drug is null and product is not null as int)' if not prefix }} as n_criteria
        from (
            select criteria.dataset, criteria.criterion_number as criterion, criteria.alternative,
                criteria.n_needed, pairs.report_key
            from {{ ref('int_report_features') }} as pairs
            inner join {{ prefix }}criteria as criteria on pairs.feature_key = criteria.feature_key
            where ({{ has_names }}) and not ({{ is_narrowed }} and criteria.criterion = 'the drug')
            union all
            select known.dataset, 0, 0, 1, known.report_key from {{ prefix }}narrowed as known where {{ in_dataset }}
            union all
            select known.dataset, known.criterion, 0, 1, known.report_key
            from {{ prefix }}named_cases as known
            where known.exclusion is null and {{ in_dataset }}
        ) as found
    ),

    {#- A real name that no report has is accepted only among alternatives. #}
    {{ prefix }}unmet as materialized (
        select asked.entry, asked.covariate, asked.typed
        from {{ prefix }}asked as asked
        left join {{ prefix }}meant as meant on asked.entry = meant.entry
        qualify meant.entry is null or count(meant.feature_key) over (partition by asked.criterion) = 0
    ),

    {{ prefix }}faults as (
        select 'There is no dataset ' || dataset || '. There are: '
            || coalesce(string_agg(distinct known.dataset, ', ' order by known.dataset), 'none') || '.'
            as message
        from {{ features }} as known
        having dataset is not null and count(*) filter (where {{ in_dataset }}) = 0
        union all
        select unknown.message from ({{ pvmart.unmet_features(prefix ~ 'unmet', in_dataset) }}) as unknown
        union all
        select 'No report has the id ' || min(ids.report_id) || '. Ids like this: ' || count(*) || '.'
        from {{ prefix }}ids as ids
        anti join {{ prefix }}named_cases as known on ids.report_id = known.report_id
        having count(ids.report_id) > 0
    ),

    {{ prefix }}chosen as materialized ({{ pvmart.meeting_criteria(prefix ~ 'hits', ['dataset'], are_few=true) }})
{%- endmacro %}

{# These macros take the restrictions under their own names, and their `features` restricts nothing. #}
{% macro with_own_names(sql) -%}
    {{ sql | replace('given_features', 'null') | replace('given_', '') }}
{%- endmacro %}

{% macro choice_restrictions() -%}
    {{ return(pvmart.restriction_parameters() | reject('in', ['dataset', 'features']) | list) }}
{%- endmacro %}

{# The reports with one side's drug in the given roles and, for the subset, as the given product and route. #}
{% macro narrowed_choice(prefix) -%}
    {%- set population = pvmart.given_population() -%}
    {%- set query -%}
        with
        names as (select 'drug' as side, {{ 'cast(versus_drug as varchar)' if prefix else pvmart.given_drug() }} as typed),

        drugs as (select known.dataset, known.concept_key as drug_key from ({{ pvmart.meanings_of('names') }}) as known)

        select drugs.dataset, cases.report_key
        from ({{ pvmart.cases_with('drugs', 'drug', population.has_role if prefix else population.is_exposed) }}) as cases
        inner join drugs on cases.drug_key = drugs.drug_key
    {%- endset -%}
    {{ pvmart.with_own_names(query) }}
{%- endmacro %}

{# The CTEs of `population_ctes` and the subset's `chosen_reports`, and `bad_restrictions`, to be raised. #}
{% macro restricted_choice(with_screened=false) -%}
    {{ pvmart.with_own_names(pvmart.population_ctes(with_screened)) }},

    {{ pvmart.chosen_reports() }},

    bad_restrictions as (
        {{ pvmart.with_own_names(pvmart.restriction_faults('criteria')) }}
        union all
        select {{ pvmart.argument_fault("'route'", "'It needs a drug or a product to narrow.'") }}
        where route is not null and drug is null and product is null
    )
{%- endmacro %}

{% macro is_restricted_choice() -%}
    ({{ pvmart.choice_restrictions() | join(' is not null or ') }} is not null)
{%- endmacro %}

{# One row per `covariate=value` in a list: entry, criterion, covariate, typed. #}
{% macro feature_entries(list) -%}
    {%- set covariate = "replace(lower(trim(split_part(pair, '=', 1))), ' ', '_')" -%}
    select distinct pair as entry, {{ covariate }} as criterion, {{ covariate }} as covariate,
        substr(pair, strpos(pair, '=') + 1) as typed
    from (select unnest({{ list }}) as pair)
{%- endmacro %}

{# A message for each entry of `unmet`, with the nearest of the features that are `in_dataset`. #}
{% macro unmet_features(unmet, in_dataset, dataset='dataset') -%}
    select offers.entry, 'No report has the ' || offers.entry || '. Nearest: '
        || array_to_string(list(offers.offer order by offers.likeness desc, offers.offer)[:5], ', ')
        || '.' as message
    from (
        select distinct unmet.entry, coalesce(known.covariate || '=' || known.value, 'none') as offer,
            2 * jaro_winkler_similarity(known.covariate, unmet.covariate)
            + jaro_winkler_similarity(known.name, lower(unmet.typed)) as likeness
        from {{ unmet }} as unmet
        left join (
            select * from {{ ref('int_features') }} as known
            where {{ in_dataset }} and known.n_reports > 0 and known.is_common
        ) as known on true
    ) as offers
    group by offers.entry
    having {{ dataset }} is null or count(offers.likeness) > 0
{%- endmacro %}

{% macro choice_parameters(prefix='') -%}
    {%- for name in ['drug', 'event', 'features', 'report_ids', 'report_query'] -%}
        {{ prefix }}{{ name }} := null{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}

{% macro create_select_reports() -%}
    {%- call pvmart.analyst_macro(
        'select_reports(%s, dataset := null, %s := null)'
        | format(pvmart.choice_parameters(), pvmart.choice_restrictions() | join(' := null, '))
    ) -%}
        with
        {{ pvmart.restricted_choice() }},

        {#- Restrictions by themselves list the whole population. #}
        kept as (
            select known.report_key from restricted_reports as known
            where known.report_key in (select chosen.report_key from chosen) or (
                {{ pvmart.choice_parameters() | replace(':=', 'is') | replace(',', ' and') }} and product is null
            )
        )

        select known.dataset, known.report_id, known.case_id
        from {{ ref('core_cases') }} as known
        inner join {{ pvmart.either_cte(pvmart.is_restricted_choice(), 'kept', 'chosen') }} as listed
            on known.report_key = listed.report_key
        union all
        select null, null, null
        where not {{ pvmart.none_of('(select * from faults union all select * from bad_restrictions)') }}
        order by 1, 2
    {%- endcall -%}
{%- endmacro %}
