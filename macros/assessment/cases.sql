{# One row per pair and report. `with_key` keeps the report's key, for further joins. #}
{% macro cases_of(pairs, population, with_key=false) -%}
    with

    {{ pvmart.case_ctes(pairs, population.is_exposed) }},

    pair_reports as ({{ pvmart.cases_among('pair_cases', population.reports) }}),

    {#- Finished first, or the engine would look up every use of every drug among the reports. #}
    own_uses as {{ pvmart.materialized() }} (
        select
            drugs.concept_key as drug_key, uses.report_key, uses.start_date, uses.is_start_exact,
            uses.dechallenge, uses.rechallenge, uses.indication_key
        from {{ ref('core_case_drug_uses') }} as uses
        inner join ({{ pvmart.members_of(pairs, 'drug') }}) as drugs on uses.drug_key = drugs.member_key
    ),

    uses as (
        select
            pair_reports.drug_key,
            pair_reports.event_key,
            pair_reports.report_key,
            min(uses.start_date) as start_date,
            min(uses.start_date) filter (where not uses.is_start_exact) as inexact_start_date,
            -- Y sorts after N, so one positive result among a drug's rows stands.
            max(uses.dechallenge) = 'Y' as is_dechallenge_positive,
            max(uses.rechallenge) = 'Y' as is_rechallenge_positive,
            bool_or(events.member_key is not null) filter (where uses.indication_key is not null)
                as is_event_the_indication
        from pair_reports
        inner join own_uses as uses on {{ pvmart.same_columns('pair_reports', 'uses', ['drug_key', 'report_key']) }}
        left join ({{ pvmart.members_of(pairs, 'event') }}) as events
            on pair_reports.event_key = events.concept_key and uses.indication_key = events.member_key
        group by pair_reports.drug_key, pair_reports.event_key, pair_reports.report_key
    )

    select
        {{- ' cases.report_key,' if with_key }}
        asked.dataset,
        asked.drug,
        asked.event,
        {%- for column in [
            'report_id', 'case_id', 'received_date', 'event_date', 'event_date_precision',
            'age', 'age_group', 'sex', 'country', 'reporter',
            'is_serious', 'is_fatal', 'is_life_threatening', 'is_hospitalized', 'is_disabling'
        ] %}
        cases.{{ column }},
        {%- endfor %}
        case
            when cases.event_date_precision = 'day'
                and coalesce(uses.start_date < uses.inexact_start_date, true)
                then {{ pvmart.days_between('uses.start_date', 'cases.event_date') }}
        end as onset_days,
        uses.is_dechallenge_positive,
        uses.is_rechallenge_positive,
        uses.is_event_the_indication
    from {{ pairs }} as asked
    inner join pair_reports
        on {{ pvmart.same_columns('asked', 'pair_reports', ['drug_key', 'event_key']) }}
    inner join {{ ref('core_cases') }} as cases on pair_reports.report_key = cases.report_key
    left join uses
        on {{ pvmart.same_columns('pair_reports', 'uses',
            ['drug_key', 'event_key', 'report_key']) }}
{%- endmacro %}


{# What a pair's reports have in common. `cases` holds the rows of `cases_of`. #}
{% macro profiles_of(cases) -%}
    {%- set pair = ['dataset', 'drug', 'event'] -%}
    {%- set fitted = ['weibull_shape', 'weibull_shape_lower', 'weibull_shape_upper', 'weibull_scale'] -%}
    {#- Onset is known to the day, so it is taken at midday, which also keeps day 0 in the fit. -#}
    {%- set onsets -%}
        (
            select dataset, drug, event, onset_days + 0.5e0 as duration, count(*) as n_times
            from {{ cases }}
            where onset_days >= 0
            group by dataset, drug, event, onset_days
        )
    {%- endset -%}
    select summaries.*, fits.{{ fitted | join(', fits.') }}
    from ({{ pvmart.case_summaries(cases) }}) as summaries
    left join ({{ pvmart.weibull_fits(onsets, pair) }}) as fits
        on {{ pvmart.same_columns('summaries', 'fits', pair) }}
    order by summaries.dataset, summaries.drug, summaries.event
{%- endmacro %}


{% macro case_summaries(cases) -%}
    select
        dataset,
        drug,
        event,
        count(*) as n_both,
        min(received_date) as first_received,
        max(received_date) as last_received,
        median({{ pvmart.days_between('event_date', 'received_date') }})
            filter (where event_date_precision = 'day') as median_days_to_report,
        median(age) as median_age,
        count(*) filter (where sex = 'F') / nullif(count(sex), 0) as share_female,
        {%- for outcome in ['serious', 'fatal', 'life_threatening', 'hospitalized', 'disabling'] %}
        count(*) filter (where is_{{ outcome }}) / nullif(count(is_{{ outcome }}), 0)
            as share_{{ outcome }},
        {%- endfor %}
        count(*) filter (where {{ pvmart.is_lawyer('reporter') }})
            / nullif(count(reporter), 0) as share_from_lawyers,
        count(*) filter (where onset_days >= 0) as n_with_onset,
        count(*) filter (where onset_days < 0) as n_onset_before_start,
        {%- for name, share in [('q1', 0.25), ('median', 0.5), ('q3', 0.75)] %}
        percentile_cont({{ share }}) within group (order by case when onset_days >= 0 then onset_days end)
            as onset_days_{{ name }},
        {%- endfor %}
        {%- for test in ['dechallenge', 'rechallenge'] %}
        count(*) filter (where is_{{ test }}_positive) as n_{{ test }}_positive,
        count(*) filter (where not is_{{ test }}_positive) as n_{{ test }}_negative,
        {%- endfor %}
        count(is_event_the_indication) as n_with_indication,
        case
            when count(is_event_the_indication) = 0
                then null
            else count(*) filter (where is_event_the_indication) / count(*)
        end as share_event_is_indication
    from {{ cases }}
    group by dataset, drug, event
{%- endmacro %}
