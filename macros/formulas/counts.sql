{#
    The counts behind every disproportionality score, for any kind of report. Arguments are the
    names of CTEs or relations:
      reports  one row per counted report: report_key, dataset, stratum_key
      drugs    one row per report and counted drug: report_key, drug_key
      events   one row per report and event: report_key, event_key
    A drug or event key is made from the dataset and the name, so datasets are never pooled.
#}

{# Reports per stratum: in all, with each drug, and with each event. `strata` lists columns. #}
{% macro stratum_margins(reports, drugs, events, strata='stratum_key') -%}
    select dataset, 'all' as side, cast(0 as bigint) as item_key, {{ strata }}, count(*) as n_reports
    from {{ reports }}
    group by dataset, {{ strata }}
    {%- for side, items in [('drug', drugs), ('event', events)] %}
    union all
    select
        reports.dataset,
        '{{ side }}' as side,
        items.{{ side }}_key as item_key,
        {{ strata }},
        count(*) as n_reports
    from {{ items }} as items
    inner join {{ reports }} as reports on items.report_key = reports.report_key
    group by reports.dataset, items.{{ side }}_key, {{ strata }}
    {%- endfor %}
{%- endmacro %}


{# Reports with each drug and event. `drugs` or `events` must hold counted reports only. #}
{% macro count_together(drugs, events) -%}
    select drugs.drug_key, events.event_key, count(*) as n_both
    from {{ drugs }} as drugs
    inner join {{ events }} as events on drugs.report_key = events.report_key
    group by drugs.drug_key, events.event_key
{%- endmacro %}


{#
    Completes the rows of `count_together` with the totals from `stratum_margins`. The windows of
    health records share their keys, so there each row `has_dataset` too.
#}
{% macro pair_counts(together, margins, has_dataset=false, is_sorted=true) -%}
    with totals as (
        select dataset, side, item_key, cast(sum(n_reports) as bigint) as n_reports
        from {{ margins }}
        group by dataset, side, item_key
    ),

    drug_totals as (
        select drugs.dataset, drugs.item_key, drugs.n_reports as n_drug, datasets.n_reports as n_total
        from totals as drugs
        inner join totals as datasets on drugs.dataset = datasets.dataset
        where drugs.side = 'drug' and datasets.side = 'all'
    )

    select
        drug_totals.dataset,
        pairs.drug_key,
        pairs.event_key,
        pairs.n_both,
        drug_totals.n_drug,
        events.n_reports as n_event,
        drug_totals.n_total
    from {{ together }} as pairs
    inner join drug_totals on pairs.drug_key = drug_totals.item_key
        {{- ' and pairs.dataset = drug_totals.dataset' if has_dataset }}
    inner join totals as events on pairs.event_key = events.item_key and events.side = 'event'
        {{- ' and pairs.dataset = events.dataset' if has_dataset }}
    {#- Scoring works through the drugs in blocks, and a query for one drug reads one block. #}
    {%- if is_sorted %}
    order by {{ 'pairs.dataset, ' if has_dataset }}pairs.drug_key, pairs.event_key
    {%- endif %}
{%- endmacro %}
