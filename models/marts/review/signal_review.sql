{%- set threshold = var('ic_threshold') | float -%}

with

concepts as (select * from {{ ref('core_concepts') }}),

members as (select * from {{ ref('core_concept_members') }}),

entries as (select * from {{ ref('stg_definitions__watchlist') }}),

labels as (
    select
        label_name as drug_name,
        event as event_name
    from {{ ref('label_events') }}
),

marked_terms as (
    select
        'designated' as mark,
        'designated medical events' as typed
    union all
    select
        'important' as mark,
        event as typed
    from {{ ref('stg_review__labels') }}
    where kind = 'important'
    union all
    select
        'no reaction' as mark,
        term as typed
    from {{ ref('non_reactions') }}
),

names as (
    {{ pair_names('entries') }}
    union
    {{ pair_names('labels') }}
    union
    select
        'event' as side,
        typed
    from marked_terms
),

meanings as ({{ meanings_of('names') }}),

-- A name stands for its concept, and a group's name also for each member.
meant_events as (
    select
        meanings.typed,
        meanings.dataset,
        members.member_key as event_key
    from meanings
    inner join members on meanings.concept_key = members.concept_key
    where meanings.side = 'event'
    union
    select
        typed,
        dataset,
        concept_key as event_key
    from meanings
    where side = 'event'
),

marks as (
    select
        meant_events.event_key,
        bool_or(marked_terms.mark = 'designated') as is_designated,
        bool_or(marked_terms.mark = 'important') as is_important,
        bool_or(marked_terms.mark = 'no reaction') as is_no_reaction
    from marked_terms
    inner join meant_events on marked_terms.typed = meant_events.typed
    group by meant_events.event_key
),

named_labels as ({{ with_meaning('labels', 'drug_name', 'drug') }}),

compositions as (
    select
        concept_key,
        level,
        split_part(name, ' [', 1) as name,
        name like '% [product]%' as is_brand,
        bit_xor(member_key) as ingredient_set
    from members
    where level = 'product' or concept_key in (select named_labels.drug_key from named_labels)
    group by all
),

-- A product or route takes its own label or a generic one, and never another brand's.
labelled_drugs as (
    select
        dataset,
        drug_key,
        event_name
    from named_labels
    union all
    select
        named_labels.dataset,
        narrowed.concept_key as drug_key,
        named_labels.event_name
    from named_labels
    inner join compositions as whole on named_labels.drug_key = whole.concept_key
    inner join compositions as narrowed on whole.ingredient_set = narrowed.ingredient_set
    left join compositions as brands
        on named_labels.drug_name = brands.name and brands.is_brand
        and named_labels.drug_name != whole.name
    where narrowed.level = 'product' and whole.level != 'product'
        and (named_labels.drug_name = narrowed.name or brands.name is null)
),

labelled_pairs as (
    select distinct
        labelled_drugs.drug_key,
        meant_events.event_key
    from labelled_drugs
    inner join meant_events
        on labelled_drugs.event_name = meant_events.typed
        and labelled_drugs.dataset = meant_events.dataset
),

decisions as (
    select
        decisions.*,
        drugs.concept_key as drug_key,
        events.concept_key as event_key
    from {{ ref('signal_decisions') }} as decisions
    {% for side in ['drug', 'event'] %}
        inner join {{ ref('core_concept_aliases') }} as {{ side }}s
            on decisions.dataset = {{ side }}s.dataset and decisions.{{ side }} = {{ side }}s.alias
            and {{ side }}s.side = '{{ side }}'
    {% endfor %}
    where decisions.is_current
),

watched_drugs as ({{ with_meaning('entries', 'drug_name', 'drug') }}),

watched_events as (
    select * from ({{ with_meaning('entries', 'event_name', 'event') }}) as lines
    where drug_name is null
),

-- The pairs to review besides every term of each watched drug.
asked_pairs as (
    select
        drug_key,
        event_key
    from ({{ with_meaning('watched_drugs', 'event_name', 'event', has_dataset=true) }}) as named
    union
    select
        drug_key,
        event_key
    from decisions
    union
    select
        scores.drug_key,
        scores.event_key
    from {{ ref('int_pair_scores') }} as scores
    left join marks on scores.event_key = marks.event_key
    where not exists (select 1 from entries) and left(scores.dataset, 4) != 'ehr_'
        and (scores.ic_lower > {{ threshold }} or marks.is_designated)
    {% for scores in ['int_pair_scores', 'int_group_scores'] %}
        union
        select
            scores.drug_key,
            scores.event_key
        from {{ ref(scores) }} as scores
        inner join concepts on scores.drug_key = concepts.concept_key
        where concepts.level = 'reported'
            and scores.event_key in (select watched_events.event_key from watched_events)
    {% endfor %}
),

asked_drugs as (
    select drug_key from asked_pairs
    union
    select drug_key from watched_drugs
),

asked_groups as (
    select concept_key as event_key from concepts
    where level != 'reported' and concept_key in (select asked_pairs.event_key from asked_pairs)
),

arrived as ({{ arrived_reports() }}),

-- A mistyped date in the future must not become the period under review.
periods as (
    select
        dataset,
        max(arrived_by) as data_through,
        {{ review_start('max(arrived_by)') }} as review_since
    from arrived
    where received_date <= current_date
    group by dataset
),

reports as (
    select
        arrived.dataset,
        arrived.report_key,
        arrived.is_fatal,
        coalesce(arrived.arrived_by >= periods.review_since, false) as is_new
    from arrived
    left join periods on arrived.dataset = periods.dataset
),

drug_cases as (
    select
        cases.drug_key,
        reports.*
    from ({{ cases_with('asked_drugs', 'drug', 'items.is_counted') }}) as cases
    inner join reports on cases.report_key = reports.report_key
),

event_cases as (
    select
        event_key,
        report_key
    from {{ ref('core_case_events') }}
    union all
    {{ cases_with('asked_groups', 'event') }}
),

{% for count, key, rows in [
    ('n_total', 'dataset', 'reports'),
    ('n_drug', 'drug_key', 'drug_cases'),
    ('n_event', 'event_key',
        'event_cases inner join reports on event_cases.report_key = reports.report_key')
] %}
    {{ count }}_margins as (
        select
            {{ key }},
            count(*) as n_now,
            count(*) filter (where not {{ 'reports.' if count == 'n_event' }}is_new) as n_before
        from {{ rows }}
        group by {{ key }}
    ),
{% endfor %}

together as (
    select
        drug_cases.dataset,
        drug_cases.drug_key,
        event_cases.event_key,
        count(*) as n_both,
        count(*) filter (where drug_cases.is_fatal) as n_fatal,
        count(*) filter (where drug_cases.is_new) as n_new,
        count(*) filter (where drug_cases.is_new and drug_cases.is_fatal) as n_new_fatal
    from drug_cases
    inner join event_cases on drug_cases.report_key = event_cases.report_key
    left join asked_pairs
        on drug_cases.drug_key = asked_pairs.drug_key
        and event_cases.event_key = asked_pairs.event_key
    where asked_pairs.drug_key is not null
        or (
            drug_cases.drug_key in (select watched_drugs.drug_key from watched_drugs)
            and event_cases.event_key not in (select asked_groups.event_key from asked_groups)
        )
    group by drug_cases.dataset, drug_cases.drug_key, event_cases.event_key
),

expected as (
    select
        together.*,
        together.n_both - together.n_new as previous_n_both,
        cast(drugs.n_now as double) * events.n_now / totals.n_now as expected,
        case
            when together.n_both > together.n_new
                then cast(drugs.n_before as double) * events.n_before / totals.n_before
        end as previous_expected
    from together
    inner join n_drug_margins as drugs on together.drug_key = drugs.drug_key
    inner join n_event_margins as events on together.event_key = events.event_key
    inner join n_total_margins as totals on together.dataset = totals.dataset
),

scored_now as ({{ with_ic_limits('expected', 'ic', 'n_both', 'expected') }}),

scored as (
    {{ with_ic_limits('scored_now', 'previous_ic', 'previous_n_both', 'previous_expected') }}
),

ingredients as ({{ members_of('asked_drugs', 'drug') }}),

stated_uses as (
    select distinct
        ingredients.concept_key as drug_key,
        uses.report_key,
        uses.indication_key as event_key
    from {{ ref('core_case_drug_uses') }} as uses
    inner join ingredients on uses.drug_key = ingredients.member_key
    where uses.indication is not null
        and uses.report_key in (select reports.report_key from reports)
),

-- An indication is one that reporters give at least three times, and in a tenth of all they give.
indications as (
    select
        drug_key,
        event_key
    from (
        select
            drug_key,
            event_key,
            count(*) as n_uses,
            sum(count(*)) over (partition by drug_key) as n_all_uses
        from stated_uses
        group by drug_key, event_key
    ) as shares
    where n_uses >= 3 and 10 * n_uses >= n_all_uses
),

facts as (
    select
        scored.*,
        drugs.label as drug,
        events.label as event,
        periods.review_since,
        periods.data_through,
        net.ic_net_lower,
        rivals.label as explained_by,
        decisions.status,
        decisions.decided_on,
        decisions.reviewer,
        decisions.comment,
        decisions.n_both_at_decision,
        decisions.n_since_decision,
        decisions.n_fatal_since_decision,
        scored.ic_lower > {{ threshold }} as is_signal,
        coalesce(scored.previous_ic_lower > {{ threshold }}, false) as was_signal,
        coalesce({{ is_net_signal('net.ic_net_lower') }} or net.rival_key is null, true)
            as is_own_signal,
        case
            when scored.drug_key in (select labelled_drugs.drug_key from labelled_drugs)
                then labelled_pairs.drug_key is not null
        end as is_labelled,
        coalesce(marks.is_designated, false) as is_designated,
        case
            when 'important' in (select marked_terms.mark from marked_terms)
                then coalesce(marks.is_important, false)
        end as is_important,
        marks.is_no_reaction is not true as is_reaction,
        indications.drug_key is not null as is_indication,
        coalesce(decisions.status in ('refuted', 'known'), false) as is_closed
    from scored
    inner join concepts as drugs on scored.drug_key = drugs.concept_key
    inner join concepts as events on scored.event_key = events.concept_key
    left join periods on scored.dataset = periods.dataset
    left join marks on scored.event_key = marks.event_key
    {% for table, name in [
        (ref('int_net_scores'), 'net'), ('decisions', 'decisions'),
        ('labelled_pairs', 'labelled_pairs'), ('indications', 'indications')
    ] %}
        left join {{ table }}{{ ' as net' if name == 'net' }}
            on {{ same_columns('scored', name, ['drug_key', 'event_key']) }}
    {% endfor %}
    left join concepts as rivals on net.rival_key = rivals.concept_key
),

judged as (
    select
        *,
        is_signal and not was_signal as is_new_signal,
        is_signal and was_signal and n_new > 0 and ic_lower > previous_ic_lower as is_stronger,
        is_labelled is not true and is_reaction and not is_indication as is_unexpected,
        is_closed and (
            n_fatal_since_decision > 0 or n_since_decision >= greatest(
                {{ whole_number_var('review_return_cases', 1) }},
                {{ number_var('review_return_share', 0, 100) }} * n_both_at_decision
            )
        ) as has_returned
    from facts
),

tiers as (
    select
        *,
        {{ review_tier() }} as tier,
        {{ review_reason() }} as reason
    from judged
)

select
    dataset,
    drug,
    event,
    row_number() over (
        partition by dataset order by tier asc, round(ic_lower, 9) desc, drug asc, event asc
    ) as priority,
    tier,
    reason,
    n_both,
    n_fatal,
    n_new,
    n_new_fatal,
    ic_lower,
    previous_n_both,
    previous_ic_lower,
    is_signal,
    is_new_signal,
    is_stronger,
    ic_net_lower,
    explained_by,
    is_labelled,
    is_designated,
    is_important,
    is_indication,
    is_reaction,
    status,
    decided_on,
    reviewer,
    comment,
    n_since_decision,
    n_fatal_since_decision,
    has_returned,
    review_since,
    data_through
from tiers
