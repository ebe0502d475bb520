{# The period under review, and the counts now and as they stood at its start. #}

{#
    One row per dataset that has dates. Its latest report ends the period, so that neither a slip
    into the future nor one report dated by its year alone can move it.
#}
{% macro review_periods() -%}
    select dataset, last_day as data_through, {{ pvmart.review_start('last_day') }} as review_since
    from (
        select distinct dataset, received_date, {{ pvmart.last_day_received() }} as last_day
        from {{ pvmart.counted_reports() }} as counted
        where received_date <= current_date
    ) as days
    qualify row_number() over (partition by dataset order by received_date desc, last_day asc) = 1
{%- endmacro %}

{% macro last_day_received() -%}
    case received_date_precision
        when 'year' then make_date(year(received_date), 12, 31)
        when 'month' then last_day(received_date)
        else received_date
    end
{%- endmacro %}

{% macro quarter_start(day) -%}
    make_date(year({{ day }}), 3 * quarter({{ day }}) - 2, 1)
{%- endmacro %}

{# The first day under review, in a dataset whose last report arrived on `last_day`. #}
{% macro review_start(last_day) -%}
    {%- set day = (var('review_since') or '') | string -%}
    {%- if not day -%}
        {{ pvmart.quarter_start(last_day) }}
    {%- elif modules.re.fullmatch('\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])', day) -%}
        cast('{{ day }}' as date)
    {%- else -%}
        {%- do exceptions.raise_compiler_error(
            'The var review_since must be a day such as 2024-07-01, not ' ~ day ~ '.'
        ) -%}
    {%- endif -%}
{%- endmacro %}

{# The counted reports, each with the day by which it had certainly arrived, if that is known. #}
{% macro arrived_reports() -%}
    select *, coalesce(arrived_by >= review_since, false) as is_new
    from (
        select
            counted.dataset,
            counted.report_key,
            coalesce(counted.is_fatal, false) as is_fatal,
            periods.review_since,
            case
                when counted.received_date <= periods.data_through
                    then least({{ pvmart.last_day_received() }}, periods.data_through)
            end as arrived_by
        from {{ pvmart.counted_reports() }} as counted
        left join ({{ pvmart.review_periods() }}) as periods on counted.dataset = periods.dataset
    ) as dated
{%- endmacro %}

{#
    One row per pair of `asked` that has a case, with its cases and its expected count, now and
    before the period. A row of `asked` with no `event_key` stands for each of the drug's terms.
#}
{% macro counts_now_and_before(asked) -%}
    with
    reports as (select dataset, report_key, is_fatal, is_new from ({{ pvmart.arrived_reports() }}) as arrived),

    asked_groups as (
        select concept_key as event_key from {{ ref('core_concepts') }}
        where level != 'reported' and concept_key in (select asked.event_key from {{ asked }} as asked)
    ),

    asked_sets as (
        select concept_key as drug_key from {{ ref('core_concepts') }}
        where level != 'reported' and concept_key in (select asked.drug_key from {{ asked }} as asked)
    ),

    {#- Single drugs may be nearly all there are, and need no grouping. #}
    drug_cases as (
        select cases.drug_key, reports.*
        from (
            select items.drug_key, items.report_key from {{ ref('core_case_drugs') }} as items
            where items.is_counted and items.drug_key in (select asked.drug_key from {{ asked }} as asked)
            union all
            {{ pvmart.cases_with('asked_sets', 'drug', 'items.is_counted') }}
        ) as cases
        inner join reports on cases.report_key = reports.report_key
    ),

    event_cases as (
        select event_key, report_key from {{ ref('core_case_events') }}
        union all
        {{ pvmart.cases_with('asked_groups', 'event') }}
    ),

    together as (
        select
            drug_cases.drug_key,
            event_cases.event_key,
            count(*) as n_both,
            count(*) filter (where drug_cases.is_fatal) as n_fatal,
            count(*) filter (where drug_cases.is_new) as n_new,
            count(*) filter (where drug_cases.is_new and drug_cases.is_fatal) as n_new_fatal
        from drug_cases
        inner join event_cases on drug_cases.report_key = event_cases.report_key
        left join {{ asked }} as named on drug_cases.drug_key = named.drug_key
            and event_cases.event_key = named.event_key
        where named.drug_key is not null or (
            drug_cases.drug_key in (select asked.drug_key from {{ asked }} as asked where asked.event_key is null)
            and event_cases.event_key not in (select asked_groups.event_key from asked_groups)
        )
        group by drug_cases.drug_key, event_cases.event_key
    ),

    {%- set margins = 'count(*) as n_now, count(*) filter (where not is_new) as n_before' %}

    totals as (select dataset, {{ margins }} from reports group by dataset),

    drugs as (select dataset, drug_key, {{ margins }} from drug_cases group by dataset, drug_key),

    events as (
        select event_cases.event_key, {{ margins }}
        from event_cases
        inner join reports on event_cases.report_key = reports.report_key
        group by event_cases.event_key
    )

    select
        drugs.dataset,
        together.*,
        together.n_both - together.n_new as previous_n_both,
        cast(drugs.n_now as double) * events.n_now / totals.n_now as expected,
        case
            when together.n_both > together.n_new
                then cast(drugs.n_before as double) * events.n_before / totals.n_before
        end as previous_expected
    from together
    inner join drugs on together.drug_key = drugs.drug_key
    inner join events on together.event_key = events.event_key
    inner join totals on drugs.dataset = totals.dataset
{%- endmacro %}
