{# The review cycle: periods, decisions and the order of work. #}

{# The counted reports, each with the day by which it had certainly arrived. #}
{% macro arrived_reports() -%}
    select
        dataset,
        report_key,
        received_date,
        coalesce(is_fatal, false) as is_fatal,
        case received_date_precision
            when 'year' then make_date(year, 12, 31)
            when 'month' then last_day(received_date)
            else received_date
        end as arrived_by
    from {{ pvmart.counted_reports() }} as counted
{%- endmacro %}

{# The first day under review, in a dataset whose last report arrived on `last_day`. #}
{% macro review_start(last_day) -%}
    {%- set day = (var('review_since') or '') | string -%}
    {%- if not day -%}
        make_date(year({{ last_day }}), 3 * quarter({{ last_day }}) - 2, 1)
    {%- elif modules.re.fullmatch('\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])', day) -%}
        cast('{{ day }}' as date)
    {%- else -%}
        {%- do exceptions.raise_compiler_error(
            'The var review_since must be a day such as 2024-07-01, not ' ~ day ~ '.'
        ) -%}
    {%- endif -%}
{%- endmacro %}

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

{# The first rule that fits gives a pair its tier, and the words that say why. #}
{% macro review_rules() -%}
    {{ return([
        (1, 'has_returned', 'Closed, and back for review'),
        (6, 'is_closed', 'Closed'),
        (3, 'n_since_decision = 0', 'Being followed'),
        (1, 'is_new_signal and is_unexpected and is_own_signal', 'New signal'),
        (2, 'is_designated and n_new > 0 and is_unexpected', 'New cases of a designated event'),
        (2, 'is_signal and n_new_fatal > 0 and is_unexpected', 'Signal with a new fatal case'),
        (3, 'status is not null', 'Being followed'),
        (3, 'is_new_signal and is_unexpected', 'New signal that other drugs may explain'),
        (3, 'is_stronger and is_unexpected', 'Stronger signal'),
        (4, 'is_new_signal', 'New signal'),
        (4, 'n_new > 0 and (is_signal or is_designated or is_important or n_new_fatal > 0)',
            'New cases'),
        (5, 'is_signal', 'Signal with no new case'),
        (5, 'true', 'No signal')
    ]) }}
{%- endmacro %}

{% macro review_tier() -%}
    case {% for tier, rule, _ in pvmart.review_rules() %} when {{ rule }} then {{ tier }}{% endfor %} end
{%- endmacro %}

{% macro review_reason() -%}
    concat_ws(
        '; ',
        case {% for _, rule, words in pvmart.review_rules() %} when {{ rule }} then '{{ words }}'{% endfor %} end,
        n_new || ' of ' || n_both || ' cases new',
        nullif(n_new_fatal, 0) || ' new fatal',
        case when is_designated then 'designated event' when is_important then 'important event' end,
        case when is_labelled then 'on the label' when not is_labelled then 'not on the label' end,
        case when is_indication then 'an indication of the drug' end,
        case when not is_reaction then 'not a reaction' end,
        case when not is_own_signal then 'reported with ' || explained_by end,
        status || ' on ' || cast(decided_on as string) || ', with ' || n_since_decision
        || ' case(s) since' || coalesce(', ' || nullif(n_fatal_since_decision, 0) || ' fatal', '')
    )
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
