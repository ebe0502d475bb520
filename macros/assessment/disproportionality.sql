{#
    `signals` for any population, with no rebuild. The drug, or failing that the event, is the anchor.
    Each report carries the anchor's share of its stratum, so one pass over the other side gives
    every count, and the adjusted expected count as the sum of those shares.
#}
{% macro create_disproportionality() -%}
    {%- set has_drug = '(given_drug is not null or given_product is not null)' -%}
    {#- A product by itself stands for the drug. -#}
    {%- set typed = {
        'drug': "coalesce(cast(given_drug as varchar), nullif(%s, ''))"
            | format(pvmart.narrowed_name('null', pvmart.given_text('product'), 'null')),
        'event': 'cast(given_event as varchar)', 'versus_drug': 'cast(given_versus_drug as varchar)'
    } -%}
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

        {%- for name, side, condition in [
            ('drug', 'drug', pvmart.is_given_exposure()), ('event', 'event', 'true'),
            ('versus_drug', 'drug', pvmart.has_given_role())
        ] %}

        {{ name }}_cases as (
            {{ pvmart.cases_with(
                "(select concept_key as %s_key from chosen where argument = '%s')" | format(side, name),
                side, '%s is not null and %s' | format(typed[name], condition)
            ) }}
        ),
        {%- endfor %}

        population as materialized ({{ pvmart.population('dataset, report_key, stratum_key') }}),

        anchors as (
            select * from chosen where argument = case when {{ has_drug }} then 'drug' else 'event' end
        ),

        marked as materialized (
            select population.*, anchored.report_key is not null as has_anchor
            from population
            left join (
                select report_key from drug_cases
                union all
                select report_key from event_cases where not {{ has_drug }}
            ) as anchored on population.report_key = anchored.report_key
            {#- A report with both the drug and its comparator counts for the drug. #}
            where given_versus_drug is null or anchored.report_key is not null
                or population.report_key in (select versus.report_key from versus_drug_cases as versus)
        ),

        strata as materialized (
            select dataset, stratum_key, count(*) as n_reports, count(*) filter (where has_anchor) as n_anchored
            from marked
            group by dataset, stratum_key
        ),

        others as (
            select report_key, event_key as other_key from event_cases where {{ has_drug }}
            union all
            select report_key, event_key from {{ ref('core_case_events') }} where given_event is null
            union all
            select items.report_key, items.drug_key from {{ ref('core_case_drugs') }} as items
            where not {{ has_drug }} and {{ pvmart.is_given_exposure() }}
        ),

        tallies as (
            select
                marked.dataset,
                others.other_key,
                count(*) filter (where marked.has_anchor) as n_both,
                count(*) as n_other,
                sum(strata.n_anchored / strata.n_reports) as expected_adjusted
            from others
            inner join marked on others.report_key = marked.report_key
            inner join strata on {{ pvmart.same_columns('marked', 'strata', ['dataset', 'stratum_key']) }}
            group by marked.dataset, others.other_key
            having count(*) filter (where marked.has_anchor) > 0 or ({{ has_drug }} and given_event is not null)
            union all
            {#- A pair that is asked for by name has its row even if no report has the event. #}
            select dataset, concept_key, 0, 0, 0 from chosen where argument = 'event' and {{ has_drug }}
        ),

        counts as (
            select
                anchors.dataset,
                case when {{ has_drug }} then anchors.concept_key else tallies.other_key end as drug_key,
                case when {{ has_drug }} then tallies.other_key else anchors.concept_key end as event_key,
                tallies.n_both,
                case when {{ has_drug }} then totals.n_anchored else tallies.n_other end as n_drug,
                case when {{ has_drug }} then tallies.n_other else totals.n_anchored end as n_event,
                totals.n_total,
                tallies.expected_adjusted
            from (
                select * from tallies
                qualify row_number() over (partition by other_key order by n_other desc) = 1
            ) as tallies
            inner join anchors on tallies.dataset = anchors.dataset
            inner join (
                select dataset, cast(sum(n_anchored) as bigint) as n_anchored, cast(sum(n_reports) as bigint) as n_total
                from strata
                group by dataset
            ) as totals on anchors.dataset = totals.dataset
            {#- With no report of another drug, there is nothing to compare the drug with. #}
            where given_versus_drug is null or totals.n_total > totals.n_anchored
        ),

        named as (
            select
                counts.*, drugs.label as drug, events.label as event, events.description,
                stored.ebgm, stored.ebgm_lower, stored.ebgm_upper
            from counts
            inner join {{ ref('core_concepts') }} as drugs on counts.drug_key = drugs.concept_key
            inner join {{ ref('core_concepts') }} as events on counts.event_key = events.concept_key
            {#- EBGM's prior was fitted to the whole dataset, and holds for no other population. #}
            left join (
                select * from (
                    select * from {{ ref('int_pair_scores') }} union all select * from {{ ref('int_group_scores') }}
                ) as scores
                where not {{ pvmart.is_restricted() }} and given_versus_drug is null
                    and case when {{ has_drug }} then scores.drug_key else scores.event_key end
                        in (select anchors.concept_key from anchors)
            ) as stored on {{ pvmart.same_columns('counts', 'stored', ['drug_key', 'event_key']) }}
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
            select 'These restrictions leave no report that has versus_drug and not the drug.'
            where given_versus_drug is not null and exists (select 1 from population)
                and not exists (select 1 from marked where not marked.has_anchor)
            union all
            {{ pvmart.restriction_faults() }}
        )

        select * from ({{ pvmart.signal_columns('adjusted', ['dataset', 'drug', 'event']) }})
        union all by name
        select cast(null as varchar) as dataset where not {{ pvmart.none_of('faults') }}
        order by dataset, ic_adjusted_lower desc, drug, event
    {%- endcall -%}
{%- endmacro %}
