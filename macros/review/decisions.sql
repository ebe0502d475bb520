{# What was decided, and what became of it. #}

{# Of decisions made on one day, the one that keeps a pair most in view comes first. #}
{% macro status_rank(status) -%}
    case {{ status }}
        {%- for name in ['open', 'validated', 'monitor', 'known', 'refuted'] %}
        when '{{ name }}' then {{ loop.index }}
        {%- endfor %}
    end
{%- endmacro %}

{# The columns `drug_name` and `event_name` of `rows`, for `meanings_of`. #}
{% macro pair_names(rows) -%}
    select 'drug' as side, drug_name as typed from {{ rows }}
    union
    select 'event' as side, event_name as typed from {{ rows }}
{%- endmacro %}

{#
    The last day of data that a decision can have seen. FDA publishes FAERS by whole quarters, so
    nobody has seen the reports of the quarter in which they decide.
#}
{% macro last_day_seen(decisions) -%}
    {%- set next_day = decisions ~ '.decided_on + 1' -%}
    coalesce(
        {{ decisions }}.data_through,
        case when {{ decisions }}.dataset = 'faers' then {{ pvmart.quarter_start(next_day) }} - 1 end,
        {{ decisions }}.decided_on
    )
{%- endmacro %}

{# The counts that the last build gave each decision whose file says nothing of its data. #}
{% macro remembered_counts() -%}
    {%- if execute and load_cached_relation(this) %}
    select
        dataset, drug_as_written as drug_name, event_as_written as event_name, decided_on,
        min(n_both_at_decision) as n_both, min(n_fatal_at_decision) as n_fatal
    from {{ this }}
    where is_matched and data_through is null
    group by dataset, drug_as_written, event_as_written, decided_on
    {%- else %}
    select
        '' as dataset, '' as drug_name, '' as event_name, cast(null as date) as decided_on,
        0 as n_both, 0 as n_fatal
    {%- endif %}
{%- endmacro %}

{# Nothing that a reviewer wrote goes unused without a word. #}
{% macro review_warnings() -%}
    select distinct
        file as subject,
        concat(
            file, ': the decision on ', drug, ' with ', event,
            ' matches no case in any dataset. It is kept in signal_decisions.'
        ) as message
    from {{ ref('signal_decisions') }}
    where not is_matched
    union all
    select
        file,
        concat(file, ': ', drug_name, ' with ', event_name, ' has a comment and no status, so it is no decision.')
    from {{ ref('stg_review__decisions') }}
    where status is null
    union all
    select
        min(file),
        concat(
            'decisions/ disagree on ', drug, ' with ', event, ' on ', cast(decided_on as string),
            '. The most cautious holds until a later one is added.'
        )
    from {{ ref('signal_decisions') }}
    where not is_corrected
    group by dataset, drug, event, decided_on
    having bool_or(is_current) and count(distinct status) > 1
    union all
    select distinct
        labels.source,
        concat(labels.source, ': no dataset has the drug ', labels.label_name, ', so its label is not used.')
    from {{ ref('stg_review__labels') }} as labels
    left join (
        {{ pvmart.meanings_of(
            "(select distinct 'drug' as side, label_name as typed from " ~ ref('stg_review__labels')
            ~ " where kind in ('listed', 'text'))"
        ) }}
    ) as meanings on labels.label_name = meanings.typed and meanings.concept_key is not null
    where labels.kind in ('listed', 'text') and meanings.typed is null
{%- endmacro %}
