{% macro has_given_drug() -%}
    (given_drug is not null or given_product is not null)
{%- endmacro %}

{#
    The counts of `signals` for the concepts in `asked` (argument, dataset, concept_key). The drug, or
    failing that the event, is the anchor. Each report carries the anchor's share of its stratum, so
    one pass over the other side gives every count, and the adjusted expected count as the sum of those shares.
#}
{% macro anchored_counts(asked) -%}
    {%- set has_drug, population = pvmart.has_given_drug(), pvmart.given_population() -%}
    with
    {%- for name, side, condition in [
        ('drug', 'drug', population.is_exposed), ('event', 'event', 'true'), ('versus_drug', 'drug', population.has_role)
    ] %}
    {{ name }}_cases as (
        {{ pvmart.cases_with(
            "(select concept_key as %s_key from %s where argument = '%s')" | format(side, asked, name), side, condition
        ) }}
    ),
    {%- endfor %}

    anchors as (select * from {{ asked }} where argument = case when {{ has_drug }} then 'drug' else 'event' end),

    flagged as (
        select
            population.report_key, anchors.concept_key as anchor_key, population.stratum_key,
            population.report_key in (
                select report_key from {{ pvmart.either_cte(has_drug, 'drug_cases', 'event_cases') }}
            ) as has_anchor
        from {{ population.reports }} as population
        inner join anchors on population.dataset = anchors.dataset
    ),

    {#- A report with both the drug and its comparator counts for the drug. #}
    compared as (
        select * from flagged
        where has_anchor or report_key in (select versus.report_key from versus_drug_cases as versus)
    ),

    marked as materialized (select * from {{ pvmart.either_cte('given_versus_drug is null', 'flagged', 'compared') }}),

    strata as materialized (
        select anchor_key, stratum_key, count(*) as n_reports, count(case when has_anchor then 1 end) as n_anchored
        from marked
        group by anchor_key, stratum_key
    ),

    all_drugs as (
        select items.drug_key, items.report_key from {{ ref('core_case_drugs') }} as items
        where {{ population.is_exposed }}
    ),

    all_events as (select event_key, report_key from {{ ref('core_case_events') }}),

    tallies as (
        select
            others.other_key,
            min(marked.anchor_key) as anchor_key,
            count(case when marked.has_anchor then 1 end) as n_both,
            count(*) as n_other,
            sum(strata.n_anchored / strata.n_reports) as expected_adjusted
        from query_table(
            case when not {{ has_drug }} then 'all_drugs' when given_event is null then 'all_events' else 'event_cases' end
        ) as others (other_key, report_key)
        inner join marked on others.report_key = marked.report_key
        inner join strata on {{ pvmart.same_columns('marked', 'strata', ['anchor_key', 'stratum_key']) }}
        group by others.other_key
    ),

    {#- A pair that is asked for by name has its row even if no report has both. #}
    listed as (
        select anchors.concept_key as anchor_key, events.concept_key as other_key, n_both, n_other, expected_adjusted
        from anchors
        inner join {{ asked }} as events on anchors.dataset = events.dataset and events.argument = 'event'
        left join tallies on events.concept_key = tallies.other_key
    ),

    seen as (select * from tallies where n_both > 0)

    select
        case when {{ has_drug }} then anchor_key else other_key end as drug_key,
        case when {{ has_drug }} then other_key else anchor_key end as event_key,
        coalesce(n_both, 0) as n_both,
        case when {{ has_drug }} then n_anchored else n_other end as n_drug,
        case when {{ has_drug }} then coalesce(n_other, 0) else n_anchored end as n_event,
        n_total,
        coalesce(expected_adjusted, 0) as expected_adjusted
    from {{ pvmart.either_cte(has_drug ~ ' and given_event is not null', 'listed', 'seen') }} as tallies
    inner join (
        select anchor_key, cast(sum(n_anchored) as bigint) as n_anchored, cast(sum(n_reports) as bigint) as n_total
        from strata
        group by anchor_key
    ) as totals using (anchor_key)
    {#- With no report of another drug, there is nothing to compare the drug with. #}
    where given_versus_drug is null or n_total > n_anchored
{%- endmacro %}

{# The rows of `signals` and `group_signals` that the concepts in `asked` call for. #}
{% macro stored_counts(asked) -%}
    {%- set has_drug = pvmart.has_given_drug() -%}
    {%- set named = "select concept_key from %s where argument = '%%s'" | format(asked) -%}
    {%- set single = "select concept_key from %s where side = '%%s'" | format(ref('core_items')) -%}
    with
    {%- for side in ['drug', 'event'] %}
    named_{{ side }}s as ({{ named | format(side) }}),
    single_{{ side }}s as ({{ single | format(side) }}){{ ',' if not loop.last }}
    {%- endfor %}

    {%- for scores in ['int_pair_scores', 'int_group_scores'] %}
    select drug_key, event_key, {{ pvmart.count_columns() | join(', ') }}, expected_adjusted, ebgm, ebgm_lower, ebgm_upper
    from {{ ref(scores) }}
    where drug_key in (select * from {{ pvmart.either_cte(has_drug, 'named_drugs', 'single_drugs') }})
        and event_key in (select * from {{ pvmart.either_cte('given_event is null', 'single_events', 'named_events') }})
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}

{# `signals` for any population, with no rebuild. #}
{% macro create_disproportionality() -%}
    {%- set has_drug = pvmart.has_given_drug() -%}
    {%- set is_stored = 'not %s and given_versus_drug is null' | format(pvmart.is_restricted()) -%}
    {%- set typed = {
        'drug': pvmart.given_drug(),
        'event': 'cast(given_event as varchar)', 'versus_drug': 'cast(given_versus_drug as varchar)'
    } -%}
    {%- set no_comparator -%}
        select 'These restrictions leave no report that has versus_drug and not the drug.' as message
        where not exists (select 1 from counted)
            and exists (select 1 from {{ pvmart.given_population().reports }})
    {%- endset -%}
    {%- call pvmart.restricted_macro('disproportionality', hidden=['drug', 'event', 'versus_drug']) -%}
        with
        names as (
            select * from (
                {%- for name, side in [('drug', 'drug'), ('event', 'event'), ('versus_drug', 'drug')] %}
                select '{{ name }}' as argument, '{{ side }}' as side, {{ typed[name] }} as typed
                {{ 'union all' if not loop.last }}
                {%- endfor %}
            )
            where typed is not null
        ),

        meanings as materialized ({{ pvmart.meanings_of('names') }}),

        chosen as materialized (
            select names.argument, meanings.dataset, meanings.concept_key
            from names
            inner join meanings on names.side = meanings.side and names.typed = meanings.typed
            where meanings.dataset != {{ pvmart.records_dataset() }}
                and meanings.concept_key is not null and {{ pvmart.in_given_dataset('meanings') }}
        ),

        {{ pvmart.population_ctes() }},

        {#- EBGM's prior was fitted to the whole dataset, and holds for no other population. #}
        stored as ({{ pvmart.stored_counts('chosen') }}),

        {#- A combination, a product and a pair with no case have no stored row. #}
        unstored as (
            select * from chosen
            where dataset not in (
                select dataset from chosen
                where concept_key in (select case when {{ has_drug }} then drug_key else event_key end from stored)
            )
        ),

        pending as (select * from {{ pvmart.either_cte(is_stored, 'unstored', 'chosen') }}),

        counted as (
            select *{% for end in ['', '_lower', '_upper'] %}, cast(null as double) as ebgm{{ end }}{% endfor %}
            from ({{ pvmart.anchored_counts('pending') }})
        ),

        with_stored as (select * from stored union all select * from counted),

        named as (
            select counts.*, drugs.dataset, drugs.label as drug, events.label as event, events.description
            from {{ pvmart.either_cte(is_stored, 'with_stored', 'counted') }} as counts
            inner join {{ ref('core_concepts') }} as drugs on counts.drug_key = drugs.concept_key
            inner join {{ ref('core_concepts') }} as events on counts.event_key = events.concept_key
        ),

        limited as (
            {{ pvmart.with_ic_limits('named', 'ic', 'n_both', 'cast(n_drug as double) * n_event / n_total') }}
        ),

        adjusted as ({{ pvmart.with_ic_limits('limited', 'ic_adjusted', 'n_both', 'expected_adjusted') }}),

        faults as (
            select message from ({{ pvmart.unknown_names() }})
            where given_drug is not null or message not like 'The argument drug %'
            union all
            select 'Give a drug, an event or both.' where not {{ has_drug }} and given_event is null
            union all
            select {{ pvmart.argument_fault("'versus_drug'", "'It needs a drug to compare with.'") }}
            where not {{ has_drug }} and given_versus_drug is not null
            union all
            select * from ({{ pvmart.faults_if('comparator', 'given_versus_drug is not null', no_comparator) }})
            union all
            {{ pvmart.product_faults("(select concept_key as drug_key from chosen where argument = 'drug')") }}
            union all
            {{ pvmart.restriction_faults('chosen') }}
        )

        select * from ({{ pvmart.signal_columns('adjusted', ['dataset', 'drug', 'event']) }})
        union all by name
        select cast(null as varchar) as dataset where not {{ pvmart.none_of('faults') }}
        order by dataset, ic_adjusted_lower desc, drug, event
    {%- endcall -%}
{%- endmacro %}
