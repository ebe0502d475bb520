{# Warnings about datasets of reports, and the files that they come from. #}
{% macro report_warnings() -%}
    {%- set queries = [
        pvmart.no_background_warnings, pvmart.huge_report_warnings, pvmart.europe_warnings,
        pvmart.excluded_case_warnings
    ] -%}
    {%- for query in queries %}
    select subject, message from ({{ query() }}) as reports_{{ loop.index }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}

{% macro no_background_warnings() -%}
    select
        totals.dataset as subject,
        concat(
            totals.dataset, ': ', drugs.name, ' is on ', counts.n_with, ' of ', totals.n_reports,
            ' reports, so it has no background to compare with, and its ratios say nothing. ',
            'Put reports of other drugs in the same dataset.'
        ) as message
    from (
        select drug_key, count(*) as n_with from {{ ref('core_case_drugs') }}
        where is_counted
            and report_key in (select cases.report_key from {{ pvmart.counted_reports() }} as cases)
        group by drug_key
    ) as counts
    inner join {{ ref('core_concepts') }} as drugs on counts.drug_key = drugs.concept_key
    inner join (
        select dataset, count(*) as n_reports from {{ pvmart.counted_reports() }} as cases
        group by dataset
    ) as totals on drugs.dataset = totals.dataset
    where totals.n_reports >= 10 and counts.n_with >= 0.95 * totals.n_reports
{%- endmacro %}

{# The signals that would have too few reports without a dataset's largest ones. #}
{% macro huge_report_warnings() -%}
    with
    huge as (
        select dataset, report_key, n_pairs from {{ pvmart.counted_reports() }} as cases
        where n_pairs >= 200
        qualify row_number() over (partition by dataset order by n_pairs desc, report_key) <= 20
    ),

    -- In a large dataset they are too small a part of the pairs to be worth the counting.
    exposed as (
        select largest.dataset, largest.n_huge
        from (
            select dataset, count(*) as n_huge, sum(n_pairs) as n_pairs from huge group by dataset
        ) as largest
        inner join (
            select dataset, sum(n_pairs) as n_pairs from {{ pvmart.counted_reports() }} as cases
            group by dataset
        ) as totals on largest.dataset = totals.dataset
        where largest.n_pairs >= 0.02 * totals.n_pairs
    ),

    their_pairs as (
        select huge.dataset, drug_names.name as drug, event_names.name as event, count(*) as n_huge
        from huge
        inner join {{ ref('core_case_drugs') }} as drugs
            on huge.report_key = drugs.report_key and drugs.is_counted
        inner join {{ ref('core_case_events') }} as events on huge.report_key = events.report_key
        inner join {{ ref('core_concepts') }} as drug_names on drugs.drug_key = drug_names.concept_key
        inner join {{ ref('core_concepts') }} as event_names
            on events.event_key = event_names.concept_key
        where huge.dataset in (select exposed.dataset from exposed)
        group by huge.dataset, drug_names.name, event_names.name
    ),

    counts as (
        select
            exposed.dataset,
            exposed.n_huge,
            count(*) as n_signals,
            count(*) filter (where signals.n_both - their_pairs.n_huge < {{ var('min_reports') }})
                as n_theirs
        from {{ ref('signals') }} as signals
        inner join exposed on signals.dataset = exposed.dataset
        left join their_pairs
            on {{ pvmart.same_columns('signals', 'their_pairs', ['dataset', 'drug', 'event']) }}
        where signals.is_ror_signal
        group by exposed.dataset, exposed.n_huge
    )

    select
        dataset as subject,
        concat(
            dataset, ': ', n_theirs, ' of ', n_signals, ' signals by ROR rest on ', n_huge,
            ' huge reports, each with many drugs and events. List any copies in ',
            'definitions/excluded_cases. They have the highest n_pairs in the table reports.'
        ) as message
    from counts
    where n_theirs * 2 > n_signals
{%- endmacro %}

{# The four largest member states stand for them all. #}
{% macro europe_warnings() -%}
    select
        dataset as subject,
        concat(
            dataset, ': reports from EU states have the country EU in some quarters and their own ',
            'in others, so a study or trend by country that spans ',
            min(year) filter (where n_union > n_states),
            ' will show those states vanishing. Use the continent Europe.'
        ) as message
    from (
        select
            dataset,
            year,
            count(*) filter (where country = 'EU') as n_union,
            count(*) filter (where country != 'EU') as n_states
        from {{ pvmart.counted_reports() }} as cases
        where country in ('EU', 'DE', 'FR', 'IT', 'ES') and year is not null
        group by dataset, year, quarter(received_date)
    ) as quarters
    group by dataset
    having bool_or(n_union > n_states) and bool_or(n_states > n_union)
{%- endmacro %}

{% macro excluded_case_warnings() -%}
    select
        'definitions/excluded_cases' as subject,
        concat(
            'definitions/excluded_cases names ', count(*), ' case(s) that are not in the data, ',
            'such as ', min(listed.case_id), '. It needs the case_id of `reports`.'
        ) as message
    from {{ ref('stg_definitions__excluded_cases') }} as listed
    left join {{ ref('core_cases') }} as cases
        on listed.case_id = coalesce(cases.case_id, cases.report_id)
        and listed.dataset in ('', lower(cases.dataset))
    where cases.report_key is null
    having count(*) > 0
{%- endmacro %}

{# Data files that go unread stop the build. A definition or vocabulary may be a mere neighbour. #}
{% macro unread_file_warnings() -%}
    select
        file as subject,
        concat(
            file, ' is not a table that pvmart knows, and was not read. Rename it, or give it ',
            '`ignore: true` in definitions/files.yml.'
        ) as message
    from {{ ref('load_audit') }}
    where status = 'ignored'
        and {{ pvmart.fits('lower(file)', '(definitions|vocabularies)/[^/]*[.](csv|tsv|xlsx|parquet)([.]gz)?') }}
{%- endmacro %}
